package sound

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
)

// WAV is read here because go-audio/wav takes floats for integers, and ignores the extensible header.

const (
	wavInteger    = 1
	wavFloat      = 3
	wavExtensible = 0xfffe

	cutShort = "the file is cut short"
)

var (
	little = binary.LittleEndian

	wavEncodings = map[uint16]string{2: "ADPCM", 6: "A-law", 7: "mu-law", 0x11: "IMA ADPCM", 0x31: "GSM", 0x55: "MP3"}
)

func (r *recording) readWAV(data []byte) error {
	if len(data) < 12 {
		return errors.New(cutShort + " in its header")
	} else if string(data[8:12]) != "WAVE" {
		return fmt.Errorf("this is a RIFF file of the kind %q, and not a WAV sound", data[8:12])
	}
	if endingsConverted(data) {
		return errors.New("the WAV file is damaged: its line endings were converted as if it were text; get it anew, and mark it as binary in .gitattributes")
	}
	format, samples := r.wavChunks(data)
	if len(format) < 16 || samples == nil {
		return errors.New("the WAV file is cut short or damaged: it lacks its fmt or data chunk")
	}
	encoding, channels, frameSize := little.Uint16(format), int(little.Uint16(format[2:])), int(little.Uint16(format[12:]))
	if encoding == wavExtensible && len(format) >= 26 {
		r.speakers, encoding = little.Uint32(format[20:]), little.Uint16(format[24:])
	}
	if err := r.start(int(little.Uint32(format[4:])), channels); err != nil {
		return err
	}
	size, bits := frameSize/channels, int(little.Uint16(format[14:]))
	decode, err := wavDecoder(encoding, size)
	if err != nil {
		return err
	} else if frameSize != size*channels || bits > 8*size || bits <= 8*(size-2) {
		return fmt.Errorf("the WAV header is damaged: %d channels of %d bits do not take %d bytes", channels, bits, frameSize)
	}
	length := len(samples) / frameSize
	if err := r.room(length); err != nil {
		return err
	}
	for c := range r.Channels {
		r.Channels[c] = make([]float32, length)
		for i := range length {
			r.Channels[c][i] = decode(samples[i*frameSize+c*size:])
		}
	}
	return nil
}

// endingsConverted reports whether LF became CRLF in a file, or CRLF became LF. Either shifts
// the samples, which makes loud noise, and leaves the file another size than its header says.
func endingsConverted(data []byte) bool {
	const beyondChance = 16
	extra := len(data) - 8 - int(little.Uint32(data[4:]))
	if extra == 0 {
		return false
	}
	feeds, pairs := bytes.Count(data, []byte("\n")), bytes.Count(data, []byte("\r\n"))
	if extra > 0 {
		return pairs == feeds && extra <= pairs
	}
	// A file that was cut short still has the pairs that chance gave it.
	return pairs == 0 && -extra <= feeds && feeds*bytes.Count(data, []byte("\r")) >= beyondChance*len(data)
}

// wavChunks returns the first fmt and data chunks, or nil.
func (r *recording) wavChunks(data []byte) (format, samples []byte) {
	// A program that writes to a pipe cannot go back to fill in the sizes.
	unfinished := []int{math.MaxUint32, math.MaxInt32, 0x7ffff000}
	var longSize []byte // of an RF64 file's data
	for rest := data[12:]; len(rest) >= 8 && (format == nil || samples == nil); {
		name, size := string(rest[:4]), int(little.Uint32(rest[4:]))
		rest = rest[8:]
		switch {
		case name != "data":
		case size == math.MaxUint32 && len(longSize) >= 16:
			size = int(little.Uint32(longSize[8:]))
		case slices.Contains(unfinished, size) || size == 0 && int(little.Uint32(data[4:])) < len(data)-8:
			size = len(rest)
		}
		body := rest[:min(size, len(rest))]
		switch name {
		case "ds64":
			longSize = body
		case "fmt ":
			format = body
		case "data":
			if samples = body; size > len(rest) {
				r.damage = cutShort
			}
		}
		rest = rest[min(size+size%2, len(rest)):]
	}
	return format, samples
}

// wavDecoder returns what reads a sample of so many bytes.
func wavDecoder(encoding uint16, size int) (func([]byte) float32, error) {
	switch {
	case encoding == wavFloat && size == 4:
		return func(b []byte) float32 { return math.Float32frombits(little.Uint32(b)) }, nil
	case encoding == wavFloat && size == 8:
		return func(b []byte) float32 { return float32(math.Float64frombits(little.Uint64(b))) }, nil
	case encoding == wavInteger && size == 1:
		return func(b []byte) float32 { return float32(int(b[0])-128) / 128 }, nil
	case encoding == wavInteger && size >= 2 && size <= 4:
		return func(b []byte) float32 {
			var value uint32
			for _, part := range b[:size] {
				value = value>>8 | uint32(part)<<24
			}
			return float32(int32(value)) / (1 << 31)
		}, nil
	}
	name, known := wavEncodings[encoding]
	if !known {
		name = fmt.Sprintf("format %#x with %d bytes a sample", encoding, size)
	}
	return nil, fmt.Errorf("the WAV file holds %s; save it as PCM of 8 to 32 bits, or as floats", name)
}
