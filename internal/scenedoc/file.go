package scenedoc

import (
	"io"
	"io/fs"
	"os"

	"rengine/internal/atomicfile"
)

// Open reads the scene file at path.
func Open(path string) (*Document, error) {
	data, err := ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, data)
}

// ReadFile returns the bytes of a scene file. It refuses one past MaxBytes without reading it.
func ReadFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > MaxBytes {
		return nil, tooLarge(path)
	}
	return io.ReadAll(io.LimitReader(file, MaxBytes+1))
}

// Save writes the document to path, atomically. A file that is already there keeps its permissions.
func (d *Document) Save(path string) error {
	text := d.String()
	if len(text) > MaxBytes {
		return tooLarge(path)
	}
	permissions := fs.FileMode(0o644)
	if info, err := os.Stat(path); err == nil {
		permissions = info.Mode().Perm()
	}
	return atomicfile.Write(path, []byte(text), permissions)
}
