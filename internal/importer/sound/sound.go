// Package sound reads WAV, MP3, FLAC and Ogg Vorbis files into samples that
// package soundcodec can cook. It tells them apart by content, whatever they are named.
package sound

import (
	"bytes"
	"errors"
	"fmt"
	"math"

	"rengine/internal/soundcodec"
)

const (
	maxChannels = 8
	maxRate     = 384000
	// maxSamples bounds what a file may decode to, in all its channels: 1 GiB.
	maxSamples = 1 << 28
)

// ErrStatic is the error for Ogg Vorbis in a program that cannot open the system's library.
var ErrStatic = errors.New("on this system a build without cgo cannot read Ogg Vorbis; save the sound as FLAC")

// Warner hears of what is wrong with a file that can be used all the same.
type Warner interface {
	Warn(format string, args ...any)
}

// A recording is a file's samples as they are read.
type recording struct {
	soundcodec.PCM
	speakers uint32 // a WAV channel mask; zero for the usual order
	// damage says why the samples stop early.
	damage string
}

// Import returns a file's sound in one or two channels at no more than 48 kHz.
// Of a damaged file it keeps what comes before the damage, and warns.
func Import(data []byte, to Warner) (soundcodec.PCM, error) {
	r := new(recording)
	if err := r.read(data); err != nil {
		return soundcodec.PCM{}, err
	}
	if r.Len() == 0 && r.damage != "" {
		return soundcodec.PCM{}, errors.New(r.damage + " before its first sample")
	} else if r.Len() == 0 {
		return soundcodec.PCM{}, errors.New("the sound has no samples")
	}
	if err := r.checkLevels(to); err != nil {
		return soundcodec.PCM{}, err
	}
	if r.damage != "" {
		to.Warn("%s; only its first %.2f seconds are used", r.damage, float64(r.Len())/float64(r.Rate))
		r.fadeEnd()
	}
	if len(r.Channels) > 2 {
		to.Warn("its %d channels are mixed down to stereo", len(r.Channels))
	}
	r.mixDown()
	r.slowDown()
	return r.PCM, nil
}

func (r *recording) read(data []byte) (err error) {
	defer func() {
		if cause := recover(); cause != nil { // the MP3 and FLAC libraries trust their input
			r.damage, err = fmt.Sprintf("the file is damaged (%v)", cause), nil
		}
	}()
	data = skipID3(data)
	switch start := string(data[:min(len(data), 4)]); {
	case len(data) == 0:
		return errors.New("the file holds no sound")
	case start == "RIFF" || start == "RF64":
		return r.readWAV(data)
	case start == "fLaC":
		return r.readFLAC(data)
	case start == "OggS":
		return r.readVorbis(data)
	case bytes.HasPrefix(data, []byte("version https://git-lfs")):
		return errors.New("this is a Git LFS pointer and not the sound; run git lfs pull")
	}
	return r.readMP3(data)
}

// skipID3 drops the tags that any format may have in front.
func skipID3(data []byte) []byte {
	const headerSize = 10
	for len(data) >= headerSize && string(data[:3]) == "ID3" {
		size := headerSize + (int(data[6]&127)<<21 | int(data[7]&127)<<14 | int(data[8]&127)<<7 | int(data[9]&127))
		data = data[min(size, len(data)):]
	}
	return data
}

func (r *recording) start(rate, channels int) error {
	if rate < soundcodec.MinRate || rate > maxRate {
		return fmt.Errorf("the sound has %d samples a second; it must have %d to %d", rate, soundcodec.MinRate, maxRate)
	}
	if channels < 1 || channels > maxChannels {
		return fmt.Errorf("the sound has %d channels; it must have 1 to %d", channels, maxChannels)
	}
	r.Rate, r.Channels = rate, make([][]float32, channels)
	return nil
}

// room says why the sound cannot have so many more samples in each channel.
func (r *recording) room(more int) error {
	if length := r.Len() + more; length > soundcodec.MaxSeconds*r.Rate {
		return fmt.Errorf("the sound is longer than %d minutes; cut it into parts", soundcodec.MaxSeconds/60)
	} else if length*len(r.Channels) > maxSamples {
		return fmt.Errorf("the sound has more than %d samples; save it in stereo at 48 kHz, or cut it into parts", maxSamples)
	}
	return nil
}

// trim keeps the samples from first up to end.
func (r *recording) trim(first, end int) {
	end = max(min(end, r.Len()), 0)
	for c, channel := range r.Channels {
		r.Channels[c] = channel[min(first, end):end]
	}
}

// checkLevels silences samples that are not numbers, and refuses a file that would be a burst of noise.
func (r *recording) checkLevels(to Warner) error {
	wild := 0
	for _, channel := range r.Channels {
		for i, sample := range channel {
			if !(math.Abs(float64(sample)) <= soundcodec.MaxLevel) {
				channel[i] = 0
				wild++
			}
		}
	}
	const problem = "%d samples are far past full scale or are not numbers"
	if wild*100 > r.Len()*len(r.Channels) {
		return fmt.Errorf(problem+"; save the sound with samples from -1 to 1", wild)
	} else if wild > 0 {
		to.Warn(problem+", and are silenced", wild)
	}
	return nil
}

// fadeEnd keeps a sound that was cut off from ending in a click.
func (r *recording) fadeEnd() {
	length := min(r.Rate/100, r.Len())
	for _, channel := range r.Channels {
		for i := range length {
			channel[len(channel)-1-i] *= float32(i) / float32(length)
		}
	}
}
