package pack

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"
	"github.com/zeebo/xxh3"

	"rengine/engine/ecs"
	"rengine/internal/assetstore"
	"rengine/internal/flat"
)

// File is a cooked file in the form in which a pack stores it.
type File struct {
	ids    []ecs.AssetID
	cooked assetstore.Cooked // Data is as stored
	size   int
	method uint32
}

var encoder = sync.OnceValue(func() *zstd.Encoder {
	e, _ := zstd.NewWriter(nil, zstd.WithEncoderCRC(false)) // fails only for a bad option
	return e
})

// Prepare compresses a large file if that saves a third of pixels, or two thirds
// of other data, which loads several times faster as it is. The file is found by
// each of ids. Prepare is safe for concurrent use.
func Prepare(cooked assetstore.Cooked, ids ...ecs.AssetID) File {
	const smallest = 64 << 10
	file := File{ids: ids, cooked: cooked, size: len(cooked.Data)}
	if file.size < smallest {
		return file
	}
	method, data, most := uint32(compressed), cooked.Data, file.size/3
	if probe := sample(data); len(encoder().EncodeAll(difference(probe), nil)) < len(encoder().EncodeAll(probe, nil)) {
		method, data, most = differenced, difference(data), file.size/3*2
	}
	if data = encoder().EncodeAll(data, nil); len(data) <= most {
		file.method, file.cooked.Data = method, data
	}
	return file
}

// sample returns pieces from all over data, by which to choose a method.
func sample(data []byte) []byte {
	const pieces, piece = 16, 16 << 10
	if len(data) <= pieces*piece {
		return data
	}
	var out []byte
	for i := range pieces {
		out = append(out, data[i*(len(data)/pieces)&^3:][:piece]...)
	}
	return out
}

func difference(data []byte) []byte {
	out := slices.Clone(data)
	for i := 4; i < len(data)&^3; i++ {
		out[i] -= data[i-4]
	}
	return out
}

// Write returns the pack of files. The same files, in any order, give the same bytes.
func Write(files []File) ([]byte, error) {
	files = slices.SortedFunc(slices.Values(files), func(a, b File) int { return cmp.Compare(a.cooked.Path, b.cooked.Path) })
	var index index
	var stored [][]byte
	size, starts := 0, map[xxh3.Uint128]int{}
	for _, file := range files {
		data := file.cooked.Data
		content := xxh3.Hash128(data)
		if _, twin := starts[content]; !twin {
			starts[content], stored = size, append(stored, data)
			size += (len(data) + 7) &^ 7
		}
		if size > MaxSize || file.size > MaxSize {
			return nil, fmt.Errorf("%s takes the cooked assets past %d MB, which is all that one executable can hold", file.cooked.Path, int(MaxSize/1e6))
		}
		e := entry{
			Checksum: xxh3.Hash(data), Size: uint32(file.size), Method: file.method,
			Stored:     span{uint32(starts[content]), uint32(len(data))},
			Path:       add(&index.Text, []byte(file.cooked.Path)),
			Kind:       add(&index.Text, []byte(file.cooked.Kind)),
			References: add(&index.References, file.cooked.References),
		}
		for _, e.ID = range file.ids {
			index.Entries = append(index.Entries, e)
		}
	}
	slices.SortFunc(index.Entries, func(a, b entry) int { return cmp.Compare(a.ID, b.ID) })

	encoded := pad(flat.Encode(&index))
	out := append(make([]byte, 0, headerSize+len(encoded)+size), magic...)
	out = binary.LittleEndian.AppendUint32(out, version)
	out = binary.LittleEndian.AppendUint64(out, uint64(len(encoded)))
	out = binary.LittleEndian.AppendUint64(out, xxh3.Hash(encoded))
	out = append(out, encoded...)
	for _, data := range stored {
		out = pad(append(out, data...))
	}
	return out, nil
}

func pad(data []byte) []byte { return append(data, make([]byte, -len(data)&7)...) }

func add[T any](all *[]T, items []T) span {
	*all = append(*all, items...)
	return span{uint32(len(*all) - len(items)), uint32(len(items))}
}
