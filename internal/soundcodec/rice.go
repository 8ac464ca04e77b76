package soundcodec

import (
	"encoding/binary"
	"math/bits"
)

// A band's step is 2^(index/stepsPerOctave + finestOctave). Index 0 is a silent band.
const (
	stepCount      = 48
	stepsPerOctave = 2
	finestOctave   = -17

	// A value whose high part reaches longestRun is written out in escapeBits.
	longestRun = 14
	escapeBits = 26
)

// A riceState picks the number of low bits of a Rice code from the values just before.
type riceState uint32

// freshRice expects values of about 4.
const freshRice riceState = 16

func (s riceState) lowBits() uint { return uint(bits.Len32(uint32(s+1) >> 3)) }

func (s *riceState) learn(value uint32) { *s += riceState(value) - (*s+2)>>2 }

type bitWriter struct {
	data  []byte
	bits  uint64
	count uint
}

func (w *bitWriter) write(value uint32, count uint) {
	w.bits |= uint64(value) << w.count
	for w.count += count; w.count >= 8; w.count -= 8 {
		w.data, w.bits = append(w.data, byte(w.bits)), w.bits>>8
	}
}

func (w *bitWriter) align() { w.write(0, -w.count%8) }

func (w *bitWriter) rice(state *riceState, signed int32) {
	value, low := uint32(signed<<1^signed>>31), state.lowBits()
	if run := uint(value >> low); run < longestRun {
		w.write(1<<run, run+1)
		w.write(value&(1<<low-1), low)
	} else {
		w.write(1<<longestRun, longestRun+1)
		w.write(value, escapeBits)
	}
	state.learn(value)
}

// A bitReader reads zeros past the end of its data.
type bitReader struct {
	data []byte
	at   uint // in bits
}

// peek returns at least the next 56 bits.
func (r *bitReader) peek() uint64 {
	rest := r.data[min(r.at/8, uint(len(r.data))):]
	if len(rest) >= 8 {
		return binary.LittleEndian.Uint64(rest) >> (r.at % 8)
	}
	var last [8]byte
	copy(last[:], rest)
	return binary.LittleEndian.Uint64(last[:]) >> (r.at % 8)
}

func (r *bitReader) rice(state *riceState) int32 {
	next, low := r.peek(), state.lowBits()
	run := uint(bits.TrailingZeros64(next | 1<<longestRun))
	high := uint32(run) << low
	if run == longestRun {
		high, low = 0, escapeBits
	}
	value := (high | uint32(next>>(run+1))&(1<<low-1)) & (1<<escapeBits - 1)
	r.at += run + 1 + low
	state.learn(value)
	return int32(value>>1) ^ -int32(value&1)
}
