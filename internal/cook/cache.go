package cook

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/zeebo/xxh3"

	"rengine/engine/ecs"
	"rengine/internal/atomicfile"
	"rengine/internal/flat"
)

// MaxFileSize is the size of the largest file that is read, in bytes.
const MaxFileSize = 512 << 20

// result is a cooked file as the cache keeps it.
type result struct {
	Kind, Key string
	Record    record
	Data      []byte
}

func (f *Folder) cachePath(name string) string {
	return filepath.Join(f.root, ".rengine", "cache", "assets", name)
}

func (f *Folder) readCache(id ecs.AssetID) *result {
	r := readChecked[result](f.cachePath(fmt.Sprintf("%016x", uint64(id))))
	if r == nil || len(r.Record.Inputs) == 0 {
		return nil
	}
	return r
}

func (f *Folder) writeCache(id ecs.AssetID, r *result) {
	if writeChecked(f.cachePath(fmt.Sprintf("%016x", uint64(id))), r) != nil {
		f.sayOnce(slog.LevelWarn, "cannot write to "+f.cachePath("")+", so assets are cooked anew on every run")
	}
}

// readChecked returns nil for a file that is missing, damaged or of another version.
func readChecked[T any](file string) *T {
	data, err := os.ReadFile(file)
	if err != nil || len(data) < 8 || binary.LittleEndian.Uint64(data) != xxh3.Hash(data[8:]) {
		return nil
	}
	value, _ := flat.Decode[T](data[8:])
	return value
}

// writeChecked does not wait for the disk: after a power cut the checksum fails and the file is made again.
func writeChecked[T any](file string, value *T) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		return err
	}
	temp, err := os.CreateTemp(filepath.Dir(file), atomicfile.TempPattern)
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	data := flat.Encode(value)
	_, sumErr := temp.Write(binary.LittleEndian.AppendUint64(nil, xxh3.Hash(data)))
	_, dataErr := temp.Write(data)
	if err := errors.Join(sumErr, dataErr, temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), file)
}

// fresh reports whether every question about a file still has the same answer.
func (f *Folder) fresh(inputs []input) bool {
	for _, in := range inputs {
		found, _ := f.find(in.ID, in.Name)
		if found != in.Found || in.Hash != 0 && f.hashOf(found) != in.Hash {
			return false
		}
	}
	return true
}

func (f *Folder) readInput(id ecs.AssetID, name string) (input, []byte, error) {
	found, err := f.find(id, name)
	in := input{ID: id, Name: name, Found: found}
	if err != nil {
		return in, nil, err
	}
	if draft, ok := f.draft(found); ok {
		in.Hash = draft.hash
		return in, draft.data, nil
	}
	data, err := readFile(f.onDisk(found))
	if err != nil {
		in.Hash = unreadable
		return in, nil, fmt.Errorf("%s: %w", found, err)
	}
	in.Hash = contentHash(data)
	return in, data, nil
}

// unreadable is the hash of a file that could not be read.
const unreadable = 1

func contentHash(data []byte) uint64 { return max(xxh3.Hash(data), unreadable+1) }

func readFile(file string) ([]byte, error) {
	info, err := os.Stat(file)
	switch {
	case err != nil:
		return nil, errors.Unwrap(err)
	case !info.Mode().IsRegular():
		return nil, errors.New("this is not an ordinary file")
	case info.Size() > MaxFileSize:
		return nil, fmt.Errorf("the file has %d MiB, and the limit is %d MiB", info.Size()>>20, MaxFileSize>>20)
	}
	opened, err := os.Open(file)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer opened.Close()
	data := make([]byte, info.Size())
	count, err := io.ReadFull(opened, data)
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		err = nil // it is being saved, and will be read again
	}
	return data[:count], err
}
