package audio

import (
	"fmt"

	"rengine/engine/fmath"
	"rengine/internal/soundcodec"
	"rengine/plugins/audio/internal/mix"
)

// Sound is the asset of a WAV, MP3, FLAC or Ogg Vorbis file. One of up to ten
// seconds is decoded as it loads. A longer one stays compressed, and is decoded as it plays.
type Sound struct {
	clip *mix.Clip
}

// NewSound makes a sound for asset.Set or asset.Add, from one or two channels of samples
// between -1 and 1, which it keeps. The rate is from 4,000 to 48,000 samples a second.
func NewSound(rate int, channels ...[]float32) (*Sound, error) {
	clip := mix.Raw(soundcodec.PCM{Rate: rate, Channels: channels})
	if err := clip.Check(); err != nil {
		return nil, err
	}
	for c, channel := range channels {
		if len(channel) != clip.Length {
			return nil, fmt.Errorf("the sound's channels have %d and %d samples; give them one length", clip.Length, len(channel))
		}
		for i, sample := range channel {
			if !(fmath.Abs(sample) <= soundcodec.MaxLevel) {
				return nil, fmt.Errorf("sample %d of channel %d is %v; keep samples between -1 and 1", i, c, sample)
			}
		}
	}
	return &Sound{clip}, nil
}

// Seconds returns how long the sound lasts.
func (s *Sound) Seconds() float32 {
	if s.clip == nil {
		return 0
	}
	return s.clip.Seconds()
}

// Peaks cuts the sound into count equal parts and returns the largest sample of each, as for a waveform.
// It decodes all of a long sound.
func (s *Sound) Peaks(count int) []float32 {
	peaks := make([]float32, max(count, 0))
	if s.clip == nil || count <= 0 {
		return peaks
	}
	s.clip.Prepare()
	decoder := new(soundcodec.Decoder)
	for at := 0; at < s.clip.Length; {
		run := s.clip.Run(at, decoder)
		for _, channel := range run {
			for i, sample := range channel {
				peak := &peaks[(at+i)*count/s.clip.Length]
				*peak = max(*peak, fmath.Abs(sample))
			}
		}
		at += len(run[0])
	}
	return peaks
}

func (s *stage) load(data []byte) (*Sound, error) {
	cooked, err := soundcodec.Parse(data)
	if err != nil {
		return nil, err
	}
	clip := mix.Cooked(cooked)
	if s.output.Load() != nil {
		clip.Prepare()
	}
	return &Sound{clip}, nil
}
