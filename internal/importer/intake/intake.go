// Package intake is what the model importers share: access to the files beside
// a model, the cap on memory, images, and the last steps of a model.
package intake

import (
	"bytes"
	"errors"
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"rengine/engine/asset"
	"rengine/engine/ecs"
	"rengine/internal/assetid"
)

// Files is the part of a cook.Job that an importer uses.
type Files interface {
	Beside(from, relative string) (string, error)
	ReadFile(name string) ([]byte, error)
	IsAsset(found string) bool
	Reference(name string) (ecs.AssetID, error)
	Warn(format string, args ...any)
}

// The cap on the memory that one model may take. All but images must also be in
// proportion to the files, so that a few bytes cannot claim a gigabyte.
const (
	maxMemory     = 1 << 30
	freeMemory    = 32 << 20
	memoryPerByte = 256
)

// Import is one model on its way in.
type Import struct {
	Files
	Path  string
	Model asset.Model

	input, spent, pixels int64 // bytes
	textures             map[string]asset.Handle[asset.Texture]
	contents             map[string][]byte
	images               []*encoded
	unlit                map[int]int
}

// New begins the import of a file of the given size.
func New(files Files, path string, size int) *Import {
	return &Import{
		Files: files, Path: path, input: int64(size),
		textures: map[string]asset.Handle[asset.Texture]{}, contents: map[string][]byte{}, unlit: map[int]int{},
	}
}

// Spend accounts for count things of a size, before they are allocated.
func (im *Import) Spend(count, size int) error {
	im.spent += int64(min(count, maxMemory+1)) * int64(size)
	if im.spent+im.pixels > maxMemory {
		return fmt.Errorf("the model needs more than the limit of %d MiB of memory", maxMemory>>20)
	}
	if limit := freeMemory + im.input*memoryPerByte; im.spent > limit {
		return fmt.Errorf("the model needs more than %d MiB of memory, the limit for files of %d bytes", limit>>20, im.input)
	}
	return nil
}

// Read returns a file that Beside has found. Each is read only once.
func (im *Import) Read(found string) ([]byte, error) {
	if data, known := im.contents[found]; known {
		return data, nil
	}
	data, err := im.ReadFile(found)
	if err != nil {
		return nil, err
	}
	im.contents[found] = data
	im.input += int64(len(data))
	return data, errors.Join(CheckPointer(data), im.Spend(len(data), 1))
}

// TextureFile returns a handle to an image file that Beside has found. An
// image that is an asset itself is shared by all the models that use it.
func (im *Import) TextureFile(found string) (handle asset.Handle[asset.Texture], err error) {
	if handle, known := im.textures[found]; known {
		return handle, nil
	}
	if im.IsAsset(found) {
		handle.ID, err = im.Reference(found)
		return handle, err
	}
	data, err := im.ReadFile(found)
	if err != nil {
		return handle, err
	}
	if handle, err = im.Texture(found, data); err != nil {
		return handle, fmt.Errorf("%s: %w", found, err)
	}
	im.textures[found], im.pixels = handle, im.pixels+int64(len(data))
	return handle, nil
}

// Texture adds an image to the model. Finish decodes it, once all are known to fit, and names it as part if it cannot.
func (im *Import) Texture(part string, data []byte) (handle asset.Handle[asset.Texture], err error) {
	image, err := inspect(data)
	if err != nil {
		return handle, err
	}
	image.part = part
	im.images, im.pixels = append(im.images, image), im.pixels+int64(image.size)
	return asset.Handle[asset.Texture]{ID: assetid.Local(assetid.Texture, len(im.images)-1)}, im.Spend(0, 0)
}

func (im *Import) decodeImages() error {
	for _, image := range im.images {
		texture, err := image.texture()
		if err != nil {
			return fmt.Errorf("%s: %w", image.part, err)
		}
		im.Model.Textures = append(im.Model.Textures, *texture)
	}
	return nil
}

// CheckPointer explains a file that Git LFS has left as a pointer.
func CheckPointer(data []byte) error {
	if bytes.HasPrefix(data, []byte("version https://git-lfs")) {
		return errors.New("this is a Git LFS pointer and not the file itself; run `git lfs pull`")
	}
	return nil
}

// Text returns a text file as UTF-8, however an editor saved it: with a byte
// order mark, as UTF-16, or in the Windows code page for Western Europe.
func Text(data []byte) []byte {
	var decoded []byte
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}) || len(data) > 3 && data[0] != 0 && data[1] == 0 && data[3] == 0:
		decoded, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Bytes(data)
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}):
		decoded, _ = unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder().Bytes(data)
	case !utf8.Valid(data):
		decoded, _ = charmap.Windows1252.NewDecoder().Bytes(bytes.TrimPrefix(data, []byte("\ufeff")))
	default:
		decoded = bytes.TrimPrefix(data, []byte("\ufeff"))
	}
	return bytes.TrimRight(decoded, "\x00\x1a") // padding, and the end mark of DOS
}
