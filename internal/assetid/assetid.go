// Package assetid owns the layout of an asset ID and the way a path becomes one.
//
// An ID of a file is 0, 43 bits of the hash of its folded path, then 20 bits
// that select a part of the file. An ID of an asset made at run time is 1, 21
// bits of generation, 22 of slot, then the part.
// IDs are stored in saved games and hashed, so none of this may ever change.
package assetid

import (
	"fmt"
	"path"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/zeebo/xxh3"
	"golang.org/x/text/unicode/norm"

	"rengine/engine/ecs"
)

// PartKind is the type of a part of a model file.
type PartKind uint8

// The kinds of part. Whole stands for the file itself.
const (
	Whole PartKind = iota
	Mesh
	Material
	Texture
)

const (
	indexBits  = 18
	partMask   = 1<<(indexBits+2) - 1
	runtimeBit = 1 << 63

	// MaxParts is how many parts of each kind a file can hold.
	MaxParts = 1 << indexBits
)

var partNames = [...]string{Mesh: "mesh", Material: "material", Texture: "texture"}

// Clean writes a project path in its standard form: forward slashes, no "./", composed accents.
func Clean(name string) string {
	return norm.NFC.String(path.Clean(strings.ReplaceAll(name, `\`, "/")))
}

// Fold gives the one spelling shared by all paths that name the same asset.
func Fold(name string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune { return unicode.ToLower(unicode.ToUpper(r)) }, Clean(name)))
}

// Of returns the ID of a project path, which may end in a part such as "#mesh2".
// The empty path has the zero ID.
func Of(name string) ecs.AssetID {
	if name == "" {
		return 0
	}
	names.RLock()
	id, known := names.ids[name]
	names.RUnlock()
	if known {
		return id
	}
	file, part := Split(name)
	id = OfFile(file)
	remember(name, file, id|part)
	return id | part
}

// OfFile returns the ID of a file, whatever its name ends in.
func OfFile(file string) ecs.AssetID {
	id := ecs.AssetID(xxh3.HashString(Fold(file))) &^ (runtimeBit | partMask)
	return max(id, partMask+1) // zero file bits mean "this file" in cooked data
}

// Split parts a name into its file and the part bits of its ID.
func Split(name string) (file string, part ecs.AssetID) {
	at := strings.LastIndexByte(name, '#')
	if at < 0 {
		return name, 0
	}
	for kind := Mesh; kind <= Texture; kind++ {
		digits, ok := strings.CutPrefix(strings.ToLower(name[at+1:]), partNames[kind])
		if index, err := strconv.ParseUint(digits, 10, indexBits); ok && err == nil {
			return name[:at], Local(kind, int(index))
		}
	}
	return name, 0
}

// Local returns the ID by which a file refers to one of its own parts.
func Local(kind PartKind, index int) ecs.AssetID {
	return ecs.AssetID(kind)<<indexBits | ecs.AssetID(index)
}

// IsLocal reports whether id came from Local.
func IsLocal(id ecs.AssetID) bool { return id != 0 && id <= partMask }

// File strips the part from an ID.
func File(id ecs.AssetID) ecs.AssetID { return id &^ partMask }

// Part returns which part of its file an ID selects.
func Part(id ecs.AssetID) (PartKind, int) {
	return PartKind(id & partMask >> indexBits), int(id & (MaxParts - 1))
}

const (
	slotBits = 22
	// MaxSlots is how many run-time assets can exist at once.
	MaxSlots = 1 << slotBits
	// MaxGeneration is the last generation of a slot, after which it is retired.
	MaxGeneration = 1<<(43-slotBits) - 1
)

// Runtime returns the ID of an asset made at run time.
func Runtime(slot, generation uint32) ecs.AssetID {
	return runtimeBit | (ecs.AssetID(generation)<<slotBits|ecs.AssetID(slot))<<(indexBits+2)
}

// Slot is the inverse of Runtime; ok is false for the ID of a file.
func Slot(id ecs.AssetID) (slot, generation uint32, ok bool) {
	bits := id &^ runtimeBit >> (indexBits + 2)
	return uint32(bits & (MaxSlots - 1)), uint32(bits >> slotBits), id&runtimeBit != 0
}

// names remembers the paths that Of has seen, so that a message about a missing
// asset can name it and a path named in every frame is folded only once. No
// result depends on what it holds.
var names = struct {
	sync.RWMutex
	ids   map[string]ecs.AssetID
	paths map[ecs.AssetID]string
}{ids: map[string]ecs.AssetID{}, paths: map[ecs.AssetID]string{}}

const maxNames = 1 << 18

func remember(name, file string, id ecs.AssetID) {
	names.Lock()
	defer names.Unlock()
	if len(names.ids) >= maxNames {
		return
	}
	names.ids[strings.Clone(name)] = id
	if _, known := names.paths[File(id)]; !known {
		names.paths[File(id)] = strings.Clone(Clean(file))
	}
}

// Name returns a path that this process has turned into id, if there is one.
func Name(id ecs.AssetID) (string, bool) {
	names.RLock()
	name, known := names.paths[File(id)]
	names.RUnlock()
	if kind, index := Part(id); known && kind != Whole {
		name += "#" + partNames[kind] + strconv.Itoa(index)
	}
	return name, known
}

// Describe names an ID for a message.
func Describe(id ecs.AssetID) string {
	if name, known := Name(id); known {
		return name
	}
	if slot, generation, ok := Slot(id); ok {
		return fmt.Sprintf("run-time asset %d (generation %d)", slot, generation)
	}
	return fmt.Sprintf("asset %016x", uint64(id))
}
