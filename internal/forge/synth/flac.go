package synth

import (
	"bytes"
	"slices"

	"github.com/mewkiz/flac"
	"github.com/mewkiz/flac/frame"
	"github.com/mewkiz/flac/meta"

	"rengine/engine/fmath"
)

const blockSize = 1024

// FLAC returns the track in mono at 16 bits, with its largest sample at its peak.
func (t *Track) FLAC() ([]byte, error) {
	scale := t.peak * 32767 / max(slices.Max(t.samples), -slices.Min(t.samples), 1e-9)
	var file bytes.Buffer
	encoder, err := flac.NewEncoder(&file, &meta.StreamInfo{
		BlockSizeMin: blockSize, BlockSizeMax: blockSize, SampleRate: uint32(fmath.ToInt(t.rate)), NChannels: 1, BitsPerSample: 16, NSamples: uint64(len(t.samples)),
	})
	if err != nil {
		return nil, err
	}
	for block := range slices.Chunk(t.samples, blockSize) {
		channel := &frame.Subframe{SubHeader: frame.SubHeader{Pred: frame.PredVerbatim}, NSamples: len(block)}
		for _, sample := range block {
			channel.Samples = append(channel.Samples, int32(fmath.ToInt(fmath.Round(sample*scale))))
		}
		header := frame.Header{HasFixedBlockSize: true, BlockSize: uint16(len(block)), SampleRate: uint32(fmath.ToInt(t.rate)), Channels: frame.ChannelsMono, BitsPerSample: 16}
		if err := encoder.WriteFrame(&frame.Frame{Header: header, Subframes: []*frame.Subframe{channel}}); err != nil {
			return nil, err
		}
	}
	err = encoder.Close()
	return file.Bytes(), err
}
