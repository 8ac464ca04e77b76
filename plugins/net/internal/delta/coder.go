package delta

import "math/bits"

// This file is a binary range coder. Each decision has a chance that adapts within one packet,
// so what most entities share, such as not having changed, costs a small part of a bit.

const (
	chanceBits = 12
	even       = 1 << (chanceBits - 1)
	leastSpan  = 1 << 24
	// longestUnary is the longest bit length of a number that has chances of its own.
	longestUnary = 14
)

// chance is how likely a decision is to be false, above a count of those seen. Its zero value is even.
type chance uint16

func (c chance) ofFalse() uint32 { return uint32(c>>4) ^ even }

// paces makes a chance move quickly at first, since a packet is short.
var paces = [16]uint8{2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4, 5}

func (c *chance) learn(bit bool) {
	value, seen := c.ofFalse(), uint32(*c&15)
	if bit {
		value -= value >> paces[seen]
	} else {
		value += (1<<chanceBits - value) >> paces[seen]
	}
	*c = chance((value^even)<<4 | min(seen+1, 15))
}

// numberModel holds the chances for the bit length of a number.
type numberModel [longestUnary]chance

type encoder struct {
	out     []byte
	low     uint64
	span    uint32
	held    byte // the last byte, which a carry may still change
	waiting int  // that byte, and the 0xff bytes after it
}

// newEncoder starts a stream in buffer. Its first byte is always zero, so finish leaves that out.
func newEncoder(buffer []byte) encoder { return encoder{out: buffer[:0], span: 1<<32 - 1, waiting: 1} }

func (e *encoder) shift() {
	if uint32(e.low) < 0xff000000 || e.low>>32 != 0 {
		for carry := byte(e.low >> 32); e.waiting > 0; e.waiting-- {
			e.out, e.held = append(e.out, e.held+carry), 0xff
		}
		e.held = byte(e.low >> 24)
	}
	e.waiting++
	e.low, e.span = e.low&0xffffff<<8, e.span<<8
}

func (e *encoder) bit(c *chance, bit bool) bool {
	if bound := e.span >> chanceBits * c.ofFalse(); bit {
		e.low, e.span = e.low+uint64(bound), e.span-bound
	} else {
		e.span = bound
	}
	for c.learn(bit); e.span < leastSpan; {
		e.shift()
	}
	return bit
}

// plain writes the low count bits of value at even chances.
func (e *encoder) plain(value uint64, count int) {
	for count > 0 {
		width := min(count, 8)
		count -= width
		e.span >>= width
		for e.low += value >> count & (1<<width - 1) * uint64(e.span); e.span < leastSpan; {
			e.shift()
		}
	}
}

func (e *encoder) unsigned(m *numberModel, value uint64) {
	length := bits.Len64(value)
	for i := 0; i < longestUnary && e.bit(&m[i], length > i); i++ {
	}
	if length >= longestUnary {
		e.plain(uint64(length-longestUnary), 6)
	}
	e.plain(value, length-1)
}

func (e *encoder) signed(m *numberModel, value int64) { e.unsigned(m, uint64(value<<1^value>>63)) }

// size returns the bits written so far.
func (e *encoder) size() int { return 8*(len(e.out)+e.waiting) + bits.LeadingZeros32(e.span) }

func (e *encoder) finish() []byte {
	for range 5 {
		e.shift()
	}
	return e.out[1:]
}

type decoder struct {
	data       []byte
	code, span uint32
	overrun    bool // it read past the end, so all that it gives is void
}

func newDecoder(data []byte) decoder {
	d := decoder{data: data}
	for range 4 {
		d.shift()
	}
	d.span = 1<<32 - 1
	return d
}

func (d *decoder) shift() {
	d.code, d.span = d.code<<8, d.span<<8
	if len(d.data) == 0 {
		d.overrun = true
		return
	}
	d.code, d.data = d.code|uint32(d.data[0]), d.data[1:]
}

func (d *decoder) bit(c *chance) bool {
	bound := d.span >> chanceBits * c.ofFalse()
	bit := d.code >= bound
	if bit {
		d.code, d.span = d.code-bound, d.span-bound
	} else {
		d.span = bound
	}
	for c.learn(bit); d.span < leastSpan; {
		d.shift()
	}
	return bit
}

func (d *decoder) plain(count int) (value uint64) {
	for count > 0 {
		width := min(count, 8)
		count -= width
		d.span >>= width
		digit := min(d.code/d.span, 1<<width-1)
		value = value<<width | uint64(digit)
		for d.code -= digit * d.span; d.span < leastSpan; {
			d.shift()
		}
	}
	return value
}

func (d *decoder) unsigned(m *numberModel) uint64 {
	length := 0
	for length < longestUnary && d.bit(&m[length]) {
		length++
	}
	if length == longestUnary {
		length = min(length+int(d.plain(6)), 64)
	}
	if length == 0 {
		return 0
	}
	return 1<<(length-1) | d.plain(length-1)
}

func (d *decoder) signed(m *numberModel) int64 {
	value := d.unsigned(m)
	return int64(value>>1) ^ -int64(value&1)
}
