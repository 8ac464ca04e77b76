package mix

import (
	"sync"

	"rengine/internal/soundcodec"
)

// residentSeconds is the length up to which a sound is kept decoded. A longer one is decoded as it plays.
const residentSeconds = 10

// Clip is a sound as voices read it.
type Clip struct {
	soundcodec.Header
	cooked  *soundcodec.Sound
	decode  sync.Once
	samples [][]float32 // nil if it is streamed
}

// Cooked returns a clip that has decoded nothing yet.
func Cooked(sound *soundcodec.Sound) *Clip { return &Clip{Header: sound.Header, cooked: sound} }

// Raw returns a clip that keeps pcm.
func Raw(pcm soundcodec.PCM) *Clip {
	return &Clip{Header: soundcodec.Header{Rate: pcm.Rate, Channels: len(pcm.Channels), Length: pcm.Len()}, samples: pcm.Channels}
}

// Streamed reports whether the clip is decoded as it plays.
func (c *Clip) Streamed() bool { return c.cooked != nil && c.Length > residentSeconds*c.Rate }

// Prepare decodes a short clip, once. Call it before giving the clip to a voice.
func (c *Clip) Prepare() {
	c.decode.Do(func() {
		if c.cooked != nil && !c.Streamed() {
			c.samples = c.cooked.Decode().Channels
		}
	})
}

// Run returns, for each channel, the samples from an index on: at least one, and none past the end.
func (c *Clip) Run(from int, decoder *soundcodec.Decoder) (run [2][]float32) {
	if c.samples != nil {
		for i, channel := range c.samples {
			run[i] = channel[from:]
		}
		return run
	}
	index := from / soundcodec.Block
	block, start := decoder.Block(c.cooked, index), index*soundcodec.Block
	for i := range c.Channels {
		run[i] = block[i][from-start : min(soundcodec.Block, c.Length-start)]
	}
	return run
}
