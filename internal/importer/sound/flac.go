package sound

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/mewkiz/flac"
)

func (r *recording) readFLAC(data []byte) error {
	// The library would parse whatever block came first, and allocate as that says.
	if len(data) < 5 || data[4]&0x7f != 0 {
		return errors.New("the FLAC header is cut short or damaged")
	}
	stream, err := flac.New(bytes.NewReader(data))
	if err != nil {
		return fmt.Errorf("the FLAC header is cut short or damaged: %w", err)
	}
	info := stream.Info
	if err := r.start(int(info.SampleRate), int(info.NChannels)); err != nil {
		return err
	}
	stated := int(info.NSamples) // zero if it is not known
	if err := r.room(stated); err != nil {
		return err
	}
	scale := 1 / float32(uint64(1)<<(info.BitsPerSample-1))
	for stated == 0 || r.Len() < stated {
		frame, err := stream.Next()
		if err == nil {
			if frame.BitsPerSample == 0 {
				frame.BitsPerSample = info.BitsPerSample
			}
			err = frame.Parse()
		}
		if err != nil || len(frame.Subframes) != len(r.Channels) || frame.BitsPerSample != info.BitsPerSample {
			r.damage = flacDamage(err, stated)
			return nil
		}
		if err := r.room(int(frame.BlockSize)); err != nil {
			return err
		}
		for c, subframe := range frame.Subframes {
			for _, sample := range subframe.Samples[:frame.BlockSize] {
				r.Channels[c] = append(r.Channels[c], float32(sample)*scale)
			}
		}
	}
	return nil
}

func flacDamage(err error, stated int) string {
	switch {
	case errors.Is(err, io.EOF) && stated == 0:
		return ""
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return cutShort
	case err == nil:
		return "the FLAC file changes its format"
	}
	return fmt.Sprintf("the FLAC file is damaged (%v)", err)
}
