//go:build (linux && !static && (amd64 || cgo)) || darwin || windows

package sound

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"runtime"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"
)

// vorbisFile is room for an OggVorbis_File, which takes about a quarter of it.
type vorbisFile [512]uint64

// vorbisInfo is the start of a vorbis_info. The rate is a C long, of which this is the low half.
type vorbisInfo struct {
	_, channels int32
	rate        uint32
}

type vorbisLibrary struct {
	open  func(path string, file *vorbisFile) int32
	info  func(file *vorbisFile, link int32) *vorbisInfo
	read  func(file *vorbisFile, channels **[maxChannels]*float32, most int32, link *int32) int32
	clear func(file *vorbisFile) int32
}

var vorbisNames = map[string][]string{
	"linux":   {"libvorbisfile.so.3"},
	"darwin":  {"libvorbisfile.3.dylib", "/opt/homebrew/lib/libvorbisfile.3.dylib", "/usr/local/lib/libvorbisfile.3.dylib"},
	"windows": {"libvorbisfile-3.dll", "libvorbisfile.dll", "vorbisfile.dll"},
}

var systemVorbis = sync.OnceValues(func() (*vorbisLibrary, error) { return loadVorbis(vorbisNames[runtime.GOOS]) })

func loadVorbis(names []string) (*vorbisLibrary, error) {
	for _, name := range names {
		if handle, err := openLibrary(name); err == nil {
			v := new(vorbisLibrary)
			purego.RegisterLibFunc(&v.open, handle, "ov_fopen")
			purego.RegisterLibFunc(&v.info, handle, "ov_info")
			purego.RegisterLibFunc(&v.read, handle, "ov_read_float")
			purego.RegisterLibFunc(&v.clear, handle, "ov_clear")
			return v, nil
		}
	}
	return nil, fmt.Errorf("reading Ogg Vorbis needs %s (sudo apt install libvorbisfile3, or brew install libvorbis); or save the sound as FLAC", names[0])
}

// wavOrder is which Vorbis channel is each one of the usual order.
var wavOrder = [maxChannels + 1][]int{
	{}, {0}, {0, 1}, {0, 2, 1}, {0, 1, 2, 3}, {0, 2, 1, 3, 4}, {0, 2, 1, 5, 3, 4}, {0, 2, 1, 6, 5, 3, 4}, {0, 2, 1, 7, 5, 6, 3, 4},
}

func (r *recording) readVorbis(data []byte) error {
	if start := data[:min(len(data), 128)]; bytes.Contains(start, []byte("OpusHead")) {
		return errors.New("the Ogg file holds Opus; save it as Ogg Vorbis or FLAC")
	}
	library, err := systemVorbis()
	if err != nil {
		return err
	}
	// The library's way to read memory takes a struct by value, which cannot be passed on every system.
	copied, err := os.CreateTemp("", "rengine-*.ogg")
	if err != nil {
		return err
	}
	defer os.Remove(copied.Name())
	if _, err := copied.Write(data); errors.Join(err, copied.Close()) != nil {
		return fmt.Errorf("cannot write %s", copied.Name())
	}
	file := new(vorbisFile)
	var pinner runtime.Pinner
	pinner.Pin(file)
	defer pinner.Unpin()
	if code := library.open(copied.Name(), file); code != 0 {
		return fmt.Errorf("the Ogg file does not hold Vorbis, or is cut short or damaged in its header (libvorbisfile error %d)", code)
	}
	defer library.clear(file)
	if !oggIsWhole(data) {
		r.damage = cutShort
	}
	return r.decodeVorbis(library, file)
}

func (r *recording) decodeVorbis(library *vorbisLibrary, file *vorbisFile) error {
	format := *library.info(file, -1)
	if err := r.start(int(format.rate), int(format.channels)); err != nil {
		return err
	}
	var channels *[maxChannels]*float32
	var link int32
	for {
		count := int(library.read(file, &channels, 4096, &link))
		if count < 0 {
			r.damage = "the Ogg file is damaged"
		} else if count > 0 && *library.info(file, link) != format {
			r.damage, count = "the Ogg file changes its rate or channels", 0
		}
		if err := r.room(count); count <= 0 || err != nil {
			return err
		}
		for c, from := range wavOrder[format.channels] {
			r.Channels[c] = append(r.Channels[c], unsafe.Slice(channels[from], count)...)
		}
	}
}

// oggIsWhole reports whether the last whole page ends its stream. The library stops without a word where it does not.
func oggIsWhole(data []byte) (ended bool) {
	const headerSize, endFlag = 27, 4
	for len(data) >= headerSize && string(data[:4]) == "OggS" {
		size := headerSize + int(data[headerSize-1])
		for _, part := range data[headerSize:min(size, len(data))] {
			size += int(part)
		}
		if size > len(data) {
			return false
		}
		ended, data = data[5]&endFlag != 0, data[size:]
	}
	return ended
}
