package schema

import "strconv"

// Entity identifies an entity in one world. Zero is never an entity.
//
// A value never recurs: a reused slot has a new generation. Simulation and
// presentation entities are numbered apart.
type Entity uint64

const (
	presentationBit = 1 << 63
	// MaxGeneration is the last generation of a slot, after which the slot is retired.
	MaxGeneration = 1<<31 - 1
)

// MakeEntity builds an ID from its parts.
func MakeEntity(index, generation uint32, presentation bool) Entity {
	entity := Entity(generation)<<32 | Entity(index)
	if presentation {
		entity |= presentationBit
	}
	return entity
}

// Index returns the slot of e.
func Index(e Entity) uint32 { return uint32(e) }

// Generation returns how often the slot of e was used before.
func Generation(e Entity) uint32 { return uint32(e>>32) & MaxGeneration }

// Slot returns a small number that no other living entity of the same side has, by which a plugin can index a slice.
// It is reused after the entity is destroyed, so keep the entity beside it.
func (e Entity) Slot() int { return int(Index(e)) }

// Presentation reports whether e exists only to be shown, outside the simulation.
func (e Entity) Presentation() bool { return e&presentationBit != 0 }

// String gives the slot, then "v" and the generation if the slot was reused.
// Presentation entities start with "p".
func (e Entity) String() string {
	text := strconv.FormatUint(uint64(Index(e)), 10)
	if generation := Generation(e); generation > 0 {
		text += "v" + strconv.FormatUint(uint64(generation), 10)
	}
	if e.Presentation() {
		return "p" + text
	}
	return text
}

// AssetID is the identity of an asset, the same on every machine and in every run. Zero is no asset.
type AssetID uint64
