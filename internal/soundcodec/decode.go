package soundcodec

// Decoder reads any part of a sound, fastest from front to back. It never allocates, and its zero value is ready.
type Decoder struct {
	sound   *Sound
	held    int // the block in samples
	samples [2][Block]float32
	// frame is the last one decoded. Its second half belongs to the block after held.
	frame [2][Block]float32
}

// Block returns samples from index*Block on, for each of the sound's channels. They last until the next call.
func (d *Decoder) Block(sound *Sound, index int) *[2][Block]float32 {
	if d.sound == sound && d.held == index {
		return &d.samples
	}
	if d.sound != sound || d.held != index-1 {
		d.sound = sound
		d.readFrame(index)
	}
	for c := range sound.Channels {
		copy(d.samples[c][:half], d.frame[c][half:])
	}
	d.readFrame(index + 1)
	for c := range sound.Channels {
		block := &d.samples[c]
		copy(block[half:], d.frame[c][:half])
		tables().fold(block, -1)
		for i, sample := range block {
			if sample > 2*MaxLevel || sample < -2*MaxLevel { // no encoder made this frame
				block[i] = 0
			}
		}
	}
	if sound.midSide {
		mixMidSide(&d.samples[0], &d.samples[1])
	}
	d.held = index
	return &d.samples
}

func (d *Decoder) readFrame(index int) {
	s, t := d.sound, tables()
	r := bitReader{data: s.frames[s.starts[index]:s.starts[index+1]]}
	if len(r.data) == 0 {
		d.frame = [2][Block]float32{}
		return
	}
	for c := range s.Channels {
		stepState, valueState, step := freshRice, freshRice, int32(0)
		for band := range bandCount {
			values := d.frame[c][bandEdges[band]:bandEdges[band+1]]
			if step += r.rice(&stepState); step <= 0 || step >= stepCount {
				clear(values)
				continue
			}
			size := t.steps[step]
			for i := range values {
				values[i] = float32(r.rice(&valueState)) * size
			}
		}
		t.dct(&d.frame[c])
	}
}

// Decode returns all of the sound's samples.
func (s *Sound) Decode() PCM {
	pcm := PCM{Rate: s.Rate, Channels: make([][]float32, s.Channels)}
	for c := range pcm.Channels {
		pcm.Channels[c] = make([]float32, s.Length)
	}
	decoder := new(Decoder)
	for at := 0; at < s.Length; at += Block {
		block := decoder.Block(s, at/Block)
		for c, channel := range pcm.Channels {
			copy(channel[at:], block[c][:])
		}
	}
	return pcm
}
