// Package typeset turns text into placed glyphs, and glyphs into coverage in an atlas: shaping,
// right-to-left order, line breaking and font fallback. It knows nothing of the world or the GPU.
package typeset

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomono"
)

// MaxFontSize is the largest font file, in bytes.
const MaxFontSize = 64 << 20

// A Font is a parsed font file. Any goroutine may use it.
type Font struct{ parsed *font.Font }

// The built-in fonts are parsed on first use. With their type written out, a player that
// checks scripts against this package need not read the fonts' megabytes of source.
var (
	Regular func() *Font = builtin(gomedium.TTF)
	Bold    func() *Font = builtin(gobold.TTF)
	Mono    func() *Font = builtin(gomono.TTF)
)

func builtin(data []byte) func() *Font {
	return sync.OnceValue(func() *Font {
		parsed, err := Parse(data)
		if err != nil {
			panic("typeset: a built-in font is broken: " + err.Error())
		}
		return parsed
	})
}

// Parse reads a TrueType or OpenType font, or the first of a collection.
func Parse(data []byte) (result *Font, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			result, err = nil, fmt.Errorf("the font is damaged: %v", cause)
		}
	}()
	if err := checkTables(data); err != nil {
		return nil, err
	}
	loaders, err := opentype.NewLoaders(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("the font is damaged: %w", err)
	}
	parsed, err := font.NewFont(loaders[0])
	if err != nil {
		return nil, fmt.Errorf("the font is damaged: %w", err)
	}
	if _, ok := font.NewFace(parsed).GlyphDataOutline(0); !ok {
		return nil, errors.New("the font has no outlines that can be read; bitmap and colour fonts are not supported")
	}
	return &Font{parsed}, nil
}

// checkTables refuses a file whose tables lie beyond its end. The library would pass over
// those that it can do without, and would first allocate whatever length they claim.
func checkTables(data []byte) error {
	const header, record = 12, 16
	cutOff := errors.New("the font is cut off; copy or download it again")
	switch {
	case len(data) > MaxFontSize:
		return fmt.Errorf("the font has %d bytes, and the limit is %d", len(data), MaxFontSize)
	case len(data) < header+record:
		return cutOff
	}
	directory := data
	switch string(data[:4]) {
	case "ttcf":
		count, first := binary.BigEndian.Uint32(data[8:]), uint64(binary.BigEndian.Uint32(data[12:]))
		if count == 0 || first+header > uint64(len(data)) {
			return cutOff
		}
		directory = data[first:]
	case "\x00\x01\x00\x00", "OTTO", "true":
	case "wOFF", "wOF2":
		return errors.New("this is a web font; convert it to .ttf or .otf")
	default:
		return errors.New("this is not a TrueType or OpenType font")
	}
	tables := int(binary.BigEndian.Uint16(directory[4:]))
	if len(directory) < header+tables*record {
		return cutOff
	}
	for i := range tables {
		entry := directory[header+i*record:]
		if uint64(binary.BigEndian.Uint32(entry[8:]))+uint64(binary.BigEndian.Uint32(entry[12:])) > uint64(len(data)) {
			return cutOff
		}
	}
	return nil
}
