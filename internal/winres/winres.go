// Package winres writes the icon and the version of a Windows program as an object
// file for the Go linker, so that no resource compiler is needed.
package winres

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"strconv"
	"strings"
	"unicode/utf16"

	"golang.org/x/image/draw"
)

// Program is what Explorer shows of an executable.
type Program struct {
	Name, Publisher string
	// Version is up to four numbers with dots between, and may go on after a "-" or "+".
	Version string
	Icon    image.Image
}

// Resource types, as winuser.h numbers them.
const (
	typeIcon      = 3
	typeIconGroup = 14
	typeVersion   = 16

	language = 0x0409 // US English
	codePage = 1200   // UTF-16
)

// iconGroup is the name under which GLFW looks for its windows' icon. Explorer takes the first of any name.
const iconGroup = "GLFW_ICON"

var le = binary.LittleEndian

// Object returns a COFF file for the processor, "amd64" or "arm64". A name that ends in .syso gets it linked.
func (p Program) Object(arch string) []byte {
	icons, group := p.icons()
	return object(arch, []directory{
		{typeIcon, icons},
		{typeIconGroup, []resource{{name: iconGroup, data: group}}},
		{typeVersion, []resource{{id: 1, data: p.versionInfo()}}},
	})
}

func (p Program) icons() (icons []resource, group []byte) {
	sides := []int{16, 32, 48, 256}
	group = words(nil, 0, 1, uint16(len(sides)))
	for i, side := range sides {
		scaled := image.NewNRGBA(image.Rect(0, 0, side, side))
		draw.CatmullRom.Scale(scaled, scaled.Bounds(), p.Icon, p.Icon.Bounds(), draw.Src, nil)
		var data bytes.Buffer
		_ = png.Encode(&data, withAlpha{scaled}) // a buffer takes all
		icons = append(icons, resource{id: uint32(i + 1), data: data.Bytes()})
		group = words(append(group, byte(side), byte(side), 0, 0), 1, 32) // a side of 256 is written as 0
		group = words(le.AppendUint32(group, uint32(data.Len())), uint16(i+1))
	}
	return icons, group
}

// withAlpha keeps the encoder from dropping the fourth channel, which Windows requires.
type withAlpha struct{ *image.NRGBA }

func (withAlpha) Opaque() bool { return false }

func (p Program) versionInfo() []byte {
	var numbers [4]uint32
	plain, _, _ := strings.Cut(strings.ReplaceAll(p.Version, "+", "-"), "-")
	for i, digits := range strings.SplitN(plain, ".", len(numbers)) {
		number, _ := strconv.ParseUint(digits, 10, 16)
		numbers[i] = uint32(number)
	}
	high, low := numbers[0]<<16|numbers[1], numbers[2]<<16|numbers[3]
	const signature, structure, allFlags, windowsNT, application = 0xfeef04bd, 0x10000, 0x3f, 0x40004, 1
	fixed, _ := binary.Append(nil, le, []uint32{signature, structure, high, low, high, low, allFlags, 0, windowsNT, application, 0, 0, 0})

	var texts [][]byte
	for _, pair := range [][2]string{
		{"CompanyName", p.Publisher}, {"FileDescription", p.Name}, {"FileVersion", p.Version}, {"ProductName", p.Name}, {"ProductVersion", p.Version},
	} {
		const most = 256 // keeps the whole below the 64 KiB that its length can say
		if text := []rune(pair[1]); len(text) > 0 {
			texts = append(texts, block(pair[0], true, wide(string(text[:min(len(text), most)])+"\x00")))
		}
	}
	return block("VS_VERSION_INFO", false, fixed,
		block("StringFileInfo", true, nil, block(fmt.Sprintf("%04X%04X", language, codePage), true, nil, texts...)),
		block("VarFileInfo", true, nil, block("Translation", false, words(nil, language, codePage))))
}

// block is one node of a version resource. The length of a text counts characters, and that of data bytes.
func block(key string, text bool, value []byte, children ...[]byte) []byte {
	b := words(nil, 0, uint16(len(value)), 0)
	if text {
		b = words(nil, 0, uint16(len(value)/2), 1)
	}
	b = append(align(append(b, wide(key+"\x00")...), 4), value...)
	for _, child := range children {
		b = append(align(b, 4), child...)
	}
	le.PutUint16(b, uint16(len(b)))
	return b
}

func words(b []byte, values ...uint16) []byte {
	for _, value := range values {
		b = le.AppendUint16(b, value)
	}
	return b
}

func wide(text string) []byte { return words(nil, utf16.Encode([]rune(text))...) }

func align(b []byte, to int) []byte { return append(b, make([]byte, -len(b)&(to-1))...) }
