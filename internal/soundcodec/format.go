// Package soundcodec owns the cooked form of a sound: a transform codec whose
// frames stand alone, so that a stream can start anywhere. It reads no other format and plays nothing.
//
// The layout, little-endian:
//
//	"RSND", version, rate, channels, flags, length in samples   4 bytes each
//	the size of each frame                                      2 bytes each
//	the frames
//	xxh3 of all that                                            8 bytes
//
// A frame holds, for each channel and band, a step size and then the band's MDCT coefficients in
// steps, as Rice codes. Block n of the sound is the overlap of frames n and n+1.
package soundcodec

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/zeebo/xxh3"

	"rengine/internal/wire"
)

const (
	// Kind is the name under which sounds are cooked and loaded.
	Kind = "sound"
	// Version is that of the layout.
	Version = 1
	// Block is the number of samples of each channel that are decoded together.
	Block = 512

	// MinRate and MaxRate bound a cooked sound's samples a second.
	MinRate, MaxRate = 4000, 48000
	// MaxSeconds is the length of the longest sound.
	MaxSeconds = 30 * 60
	// MaxLevel is the largest sample that is kept, where 1 is full scale.
	MaxLevel = 4

	magic       = "RSND"
	midSideFlag = 1
)

// bandEdges part the coefficients into bands that widen with frequency, as those of the ear do.
var bandEdges = [...]int{0, 4, 8, 12, 16, 24, 32, 40, 48, 64, 80, 96, 120, 144, 176, 208, 256, 304, 352, 400, 448, Block}

const bandCount = len(bandEdges) - 1

// PCM is a sound as plain samples from -1 to 1. Its channels have one length.
type PCM struct {
	Rate     int
	Channels [][]float32
}

// Len returns the number of samples in each channel.
func (p PCM) Len() int {
	if len(p.Channels) == 0 {
		return 0
	}
	return len(p.Channels[0])
}

// Header describes a sound.
type Header struct {
	Rate, Channels int
	Length         int // samples in each channel
}

// Check says which limit a sound is past.
func (h Header) Check() error {
	switch {
	case h.Rate < MinRate || h.Rate > MaxRate:
		return fmt.Errorf("the sound has %d samples a second; it must have %d to %d", h.Rate, MinRate, MaxRate)
	case h.Channels < 1 || h.Channels > 2:
		return fmt.Errorf("the sound has %d channels; it must have 1 or 2", h.Channels)
	case h.Length < 1:
		return errors.New("the sound has no samples")
	case h.Length > MaxSeconds*h.Rate:
		return fmt.Errorf("the sound is longer than %d minutes; cut it into parts", MaxSeconds/60)
	}
	return nil
}

// Seconds returns how long the sound lasts.
func (h Header) Seconds() float32 { return float32(float64(h.Length) / float64(h.Rate)) }

func (h Header) frameCount() int { return (h.Length+Block-1)/Block + 1 }

// Sound is a cooked sound. It never changes, so any number of decoders may read it at once.
type Sound struct {
	Header
	midSide bool
	starts  []uint32 // of each frame in frames, and the end of the last
	frames  []byte
}

// Parse checks a cooked sound, and keeps data.
func Parse(data []byte) (*Sound, error) {
	const checksumSize = 8
	r := wire.Reader{Data: data[:max(len(data)-checksumSize, 0)]}
	body := r.Data
	if string(r.Bytes(len(magic))) != magic {
		return nil, errors.New("this is not a cooked sound")
	}
	if version := r.Uint32(); version != Version {
		return nil, fmt.Errorf("the cooked sound has version %d, and this program reads version %d", version, Version)
	}
	if xxh3.Hash(body) != binary.LittleEndian.Uint64(data[len(body):]) {
		return nil, errors.New("the cooked sound is damaged: its checksum is wrong")
	}
	s := &Sound{Header: Header{Rate: int(r.Uint32()), Channels: int(r.Uint32())}}
	s.midSide = r.Uint32()&midSideFlag != 0 && s.Channels == 2
	s.Length = int(r.Uint32())
	if r.Fail(s.Check()); r.Err != nil {
		return nil, r.Err
	}
	sizes := r.Bytes(2 * s.frameCount())
	s.starts = make([]uint32, 1, len(sizes)/2+1)
	total := 0
	for i := 0; i < len(sizes); i += 2 {
		total += int(binary.LittleEndian.Uint16(sizes[i:]))
		s.starts = append(s.starts, uint32(total))
	}
	if s.frames = r.Bytes(total); r.Err != nil {
		return nil, fmt.Errorf("the cooked sound is damaged: %w", r.Err)
	}
	return s, nil
}

func assemble(h Header, midSide bool, sizes, frames []byte) []byte {
	data := []byte(magic)
	flags := 0
	if midSide {
		flags = midSideFlag
	}
	for _, value := range []int{Version, h.Rate, h.Channels, flags, h.Length} {
		data = wire.AppendCount(data, value)
	}
	data = append(append(data, sizes...), frames...)
	return wire.AppendUint64(data, xxh3.Hash(data))
}
