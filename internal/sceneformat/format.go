// Package sceneformat owns the binary form of a cooked scene. It holds no names, no JSON and
// no prefabs, and knows nothing of worlds.
//
// After the magic and the version come the entities' keys and parents, then for each component
// its schema, the entities that have it and their packed values, then a checksum. An entity is
// known by its index. In a value, and as a parent, that index plus one stands for it and zero for none.
package sceneformat

import (
	"github.com/zeebo/xxh3"

	"rengine/internal/schema"
	"rengine/internal/wire"
)

// Kind is the kind of asset that a cooked scene is.
const Kind = "scene"

// Version changes with the format.
const Version = 1

// Limits of one scene, with its prefabs expanded.
const (
	MaxEntities = 1_000_000
	MaxBytes    = 1 << 30
)

const magic = "RSCN"

// Key identifies an entity within its scene, by its path: an ID, or "cart/wheel" for the inside
// of a prefab instance. It is never zero. Keys are hashed and saved, so this may never change.
func Key(path string) uint64 { return max(xxh3.HashString(path), 1) }

// Entities are a scene's entities: those of the simulation in file order, then those of
// presentation. So presentation changes no index that the simulation sees.
type Entities struct {
	Keys    []uint64
	Parents []uint32
	// Simulated is the number of simulation entities.
	Simulated int
}

// Packed is one component of all the entities that have it.
type Packed struct {
	Layout *schema.Layout
	// Rows are the entities' indexes, in ascending order.
	Rows   []uint32
	Values []byte
}

// Encode returns a cooked scene. The components must be in the order of their names.
func Encode(entities Entities, components []Packed) []byte {
	size := 32 + 12*len(entities.Keys)
	for _, c := range components {
		size += 256 + 4*len(c.Rows) + len(c.Values)
	}
	b := wire.AppendUint32(append(make([]byte, 0, size), magic...), Version)
	b = wire.AppendCount(wire.AppendCount(b, len(entities.Keys)), entities.Simulated)
	for i, key := range entities.Keys {
		b = wire.AppendUint32(wire.AppendUint64(b, key), entities.Parents[i])
	}
	b = wire.AppendCount(b, len(components))
	for _, c := range components {
		b = wire.AppendCount(c.Layout.AppendSchema(b), len(c.Rows))
		for _, row := range c.Rows {
			b = wire.AppendUint32(b, row)
		}
		b = append(b, c.Values...)
	}
	return wire.AppendUint64(b, xxh3.Hash(b))
}
