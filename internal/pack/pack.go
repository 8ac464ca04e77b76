// Package pack owns the one file that carries a release's cooked assets.
//
// A pack is a header, an index sorted by ID, and the assets. Opening one checks
// the index and reads nothing else; an asset is checked when it is read, and is used
// where it lies unless it is compressed. The package links no importer.
package pack

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"
	"github.com/zeebo/xxh3"

	"rengine/engine/ecs"
	"rengine/internal/assetid"
	"rengine/internal/assetstore"
	"rengine/internal/flat"
)

const (
	magic      = "RPAK"
	version    = 1
	headerSize = 24 // magic, version, size of the index, its checksum

	// MaxSize is the size of the largest pack, and of the largest asset in one.
	// The Go linker embeds no more.
	MaxSize = 2e9
)

// How an asset is stored.
const (
	plain = iota
	compressed
	differenced // each byte less the one four before it, which suits pixels; then compressed
)

type index struct {
	Entries    []entry
	Text       []byte
	References []ecs.AssetID
}

type entry struct {
	ID         ecs.AssetID
	Checksum   uint64 // of the stored bytes
	Stored     span   // in what follows the index
	Path, Kind span   // in Text
	References span
	Size       uint32 // once expanded
	Method     uint32
}

type span struct{ Start, Length uint32 }

func within[T any](s span, all []T) bool { return uint64(s.Start)+uint64(s.Length) <= uint64(len(all)) }

func cut[T any](s span, all []T) []T { return all[s.Start:][:s.Length:s.Length] }

// Pack is an open pack, and an asset.Source.
type Pack struct {
	index *index
	body  []byte
}

var errDamaged = errors.New("the game's asset pack is damaged; install or build the game again")

// Open reads the index of a pack. The result shares memory with data, which must not change.
func Open(data []byte) (*Pack, error) {
	if len(data) < headerSize || string(data[:4]) != magic {
		return nil, errors.New("the game's data is not an asset pack")
	}
	if found := binary.LittleEndian.Uint32(data[4:]); found != version {
		return nil, fmt.Errorf("the asset pack has version %d, but this engine reads version %d; build the game again", found, version)
	}
	size, sum, rest := binary.LittleEndian.Uint64(data[8:]), binary.LittleEndian.Uint64(data[16:]), data[headerSize:]
	if size > uint64(len(rest)) || xxh3.Hash(rest[:size]) != sum {
		return nil, errDamaged
	}
	index, err := flat.Decode[index](rest[:size])
	if err != nil {
		return nil, errDamaged
	}
	return &Pack{index, rest[size:]}, nil
}

// Read returns one cooked file.
func (p *Pack) Read(id ecs.AssetID) (assetstore.Cooked, error) {
	at, found := slices.BinarySearchFunc(p.index.Entries, id, func(e entry, id ecs.AssetID) int { return cmp.Compare(e.ID, id) })
	if !found {
		return assetstore.Cooked{}, fmt.Errorf("%s: no such asset in this game", assetid.Describe(id))
	}
	e, text := p.index.Entries[at], p.index.Text
	if !within(e.Path, text) || !within(e.Kind, text) || !within(e.References, p.index.References) {
		return assetstore.Cooked{}, fmt.Errorf("%s: %w", assetid.Describe(id), errDamaged)
	}
	cooked := assetstore.Cooked{Path: string(cut(e.Path, text)), Kind: string(cut(e.Kind, text)), References: cut(e.References, p.index.References)}
	if id == assetid.OfFile(cooked.Path) {
		assetid.Of(cooked.Path) // so that later messages can name it
	}
	var ok bool
	if cooked.Data, ok = p.expand(e); !ok {
		return assetstore.Cooked{}, fmt.Errorf("%s: %w", cooked.Path, errDamaged)
	}
	return cooked, nil
}

// Sizes returns how many bytes each file takes, by its path. Files with one content count it once.
func (p *Pack) Sizes() map[string]int {
	sizes, counted := map[string]int{}, map[span]bool{}
	for _, e := range p.index.Entries {
		if within(e.Path, p.index.Text) && !counted[e.Stored] {
			sizes[string(cut(e.Path, p.index.Text))], counted[e.Stored] = int(e.Stored.Length), true
		}
	}
	return sizes
}

var decoder = sync.OnceValue(func() *zstd.Decoder {
	d, _ := zstd.NewReader(nil, zstd.WithDecodeAllCapLimit(true)) // fails only for a bad option
	return d
})

func (p *Pack) expand(e entry) (data []byte, ok bool) {
	if !within(e.Stored, p.body) {
		return nil, false
	}
	stored := cut(e.Stored, p.body)
	if xxh3.Hash(stored) != e.Checksum || e.Size > MaxSize {
		return nil, false
	}
	if e.Method == plain {
		return stored, true
	}
	data, err := decoder().DecodeAll(stored, make([]byte, 0, e.Size))
	if e.Method == differenced {
		accumulate(data)
	}
	return data, err == nil && len(data) == int(e.Size)
}

// accumulate undoes difference, four bytes at a time.
func accumulate(data []byte) {
	const high = 0x80808080
	var sum uint32
	for ; len(data) >= 4; data = data[4:] {
		step := binary.LittleEndian.Uint32(data)
		sum = (sum&^high + step&^high) ^ (sum^step)&high
		binary.LittleEndian.PutUint32(data, sum)
	}
}
