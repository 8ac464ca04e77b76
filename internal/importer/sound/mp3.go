package sound

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/hajimehoshi/go-mp3"
)

// The library takes any bytes for frames, and decodes them as noise. So the frames
// are found here first, and it is given only those that follow each other properly.

// decoderDelay is how many samples every MP3 decoder is late by.
const decoderDelay = 529

// An mp3Header is the first four bytes of a frame.
type mp3Header uint32

func mp3HeaderAt(data []byte) mp3Header {
	if len(data) < 4 {
		return 0
	}
	return mp3Header(binary.BigEndian.Uint32(data))
}

func (h mp3Header) version() int { return int(h >> 19 & 3) } // 3 is MPEG-1, 2 is MPEG-2, and 0 is 2.5
func (h mp3Header) mono() bool   { return h>>6&3 == 3 }

func (h mp3Header) rate() int {
	return [4]int{44100, 48000, 32000}[h>>10&3] * [4]int{1, 0, 2, 4}[h.version()] / 4
}

func (h mp3Header) samples() int { return 576 << (h.version() & 1) }

// size is 0 unless this begins a frame of layer III.
func (h mp3Header) size() int {
	kilobits := [2][16]int{
		{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},
		{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320},
	}[h.version()&1][h>>12&15]
	if h>>21 != 0x7ff || h>>17&3 != 1 || h.rate() == 0 || kilobits == 0 {
		return 0
	}
	return h.samples()*125*kilobits/h.rate() + int(h>>9&1)
}

// mp3Frames returns the run of whole frames at the start of data, and their number.
func mp3Frames(data []byte, most int) (frames []byte, count int) {
	first, end := mp3HeaderAt(data), 0
	for h := first; count < most && h.size() > 0 && h.rate() == first.rate() && end+h.size() <= len(data); h = mp3HeaderAt(data[end:]) {
		end, count = end+h.size(), count+1
	}
	return data[:end], count
}

// findMP3 passes over the padding or rubbish that some programs leave in front. It returns nil if no frames follow.
func findMP3(data []byte) []byte {
	const furthest, convincing = 64 << 10, 4
	for at := range min(len(data), furthest) {
		if frames, count := mp3Frames(data[at:], convincing); count == convincing || count > 0 && at == 0 && len(frames) == len(data) {
			return data[at:]
		}
	}
	return nil
}

func (r *recording) readMP3(data []byte) error {
	if data = findMP3(data); data == nil {
		return errors.New("this is not a WAV, MP3, FLAC or Ogg Vorbis sound, or its beginning is damaged")
	}
	first := mp3HeaderAt(data)
	if first.version() == 0 {
		return fmt.Errorf("MP3 at %d Hz (MPEG 2.5) cannot be read; save the sound at 16 kHz or more", first.rate())
	}
	frames, count := mp3Frames(data, len(data))
	rest := data[len(frames):]
	stated, delay, padding := 0, 0, 0
	if tag := xingTag(frames[:first.size()]); tag != nil {
		stated, delay, padding = readXing(tag)
		frames, count = frames[first.size():], count-1
	}
	if findMP3(rest) != nil {
		r.damage = "the MP3 file is damaged"
		count-- // the damage began inside the last frame
	} else if count < stated || mp3HeaderAt(rest).size() > 0 {
		r.damage = cutShort
	}
	if err := errors.Join(r.start(first.rate(), 2), r.room(count*first.samples())); err != nil {
		return err
	}
	if first.mono() {
		r.Channels = r.Channels[:1]
	}
	// Without what the encoder added at each end, a loop has no gap.
	defer r.trim(delay, count*first.samples()-padding)
	return r.decodeMP3(frames)
}

func (r *recording) decodeMP3(frames []byte) error {
	decoder, err := mp3.NewDecoder(bytes.NewBuffer(frames)) // given something that seeks, it reads it twice
	var buffer [4 * 576]byte                                // always two channels of 16 bits
	for err == nil {
		var size int
		size, err = io.ReadFull(decoder, buffer[:])
		for at := 0; at+4 <= size; at += 4 {
			for c := range r.Channels {
				r.Channels[c] = append(r.Channels[c], float32(int16(little.Uint16(buffer[at+2*c:])))/(1<<15))
			}
		}
	}
	if !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		r.damage = fmt.Sprintf("the MP3 file is damaged (%v)", err)
	}
	return nil
}

// xingTag returns what follows the mark of a first frame that describes the file and holds no sound, or nil.
func xingTag(frame []byte) []byte {
	for _, mark := range []string{"Xing", "Info"} {
		if at := bytes.Index(frame[:min(len(frame), 42)], []byte(mark)); at >= 0 && len(frame) >= at+12 {
			return frame[at+4:]
		}
	}
	return nil
}

// readXing returns the number of frames, and the samples at the start and the end that are not the sound's. Each may be zero.
func readXing(tag []byte) (frames, delay, padding int) {
	flags, at := binary.BigEndian.Uint32(tag), 4
	if flags&1 != 0 {
		frames = int(binary.BigEndian.Uint32(tag[at:]))
	}
	for bit, size := range []int{4, 4, 100, 4} {
		at += size * int(flags>>bit&1)
	}
	if encoder := tag[min(at, len(tag)):]; len(encoder) >= 24 && encoder[0] == 'L' { // LAME, Lavc or Lavf
		both := int(encoder[21])<<16 | int(encoder[22])<<8 | int(encoder[23])
		return frames, both>>12 + decoderDelay, max(both&0xfff-decoderDelay, 0)
	}
	return frames, 0, 0
}
