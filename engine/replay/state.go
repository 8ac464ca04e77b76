package replay

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"io"
)

// packer deflates keyframes. It keeps the compressor, whose tables are large.
type packer struct{ deflater *flate.Writer }

func (p *packer) appendKeyframe(b, state []byte) []byte {
	// None of these calls can fail: the level is valid, and the output is memory.
	out := bytes.NewBuffer(binary.AppendUvarint(b, uint64(len(state))))
	if p.deflater == nil {
		p.deflater, _ = flate.NewWriter(out, flate.BestSpeed)
	}
	p.deflater.Reset(out)
	_, _ = p.deflater.Write(state)
	_ = p.deflater.Close()
	return out.Bytes()
}

// unpackKeyframe allocates as the data comes, and not by the size that the file claims.
func unpackKeyframe(packed []byte) ([]byte, bool) {
	size, n := binary.Uvarint(packed)
	if n <= 0 || size > maxStateSize {
		return nil, false
	}
	state, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(packed[n:])), int64(size)+1))
	return state, err == nil && uint64(len(state)) == size
}

// appendDelta appends the new length, and then pairs of a count of bytes to keep and a block to write.
func appendDelta(b, before, after []byte) []byte {
	const worthSkipping = 3 // a pair costs two bytes
	b = binary.AppendUvarint(b, uint64(len(after)))
	for at := 0; ; {
		start := at + commonPrefix(before[min(at, len(before)):], after[at:])
		if start == len(after) {
			return b
		}
		end := start + 1
		for i := end; i < len(after) && i-end < worthSkipping; i++ {
			if i >= len(before) || before[i] != after[i] {
				end = i + 1
			}
		}
		b = appendBlock(binary.AppendUvarint(b, uint64(start-at)), after[start:end])
		at = end
	}
}

func commonPrefix(a, b []byte) int {
	n, limit := 0, min(len(a), len(b))
	for n+8 <= limit && binary.LittleEndian.Uint64(a[n:]) == binary.LittleEndian.Uint64(b[n:]) {
		n += 8
	}
	for n < limit && a[n] == b[n] {
		n++
	}
	return n
}

// applyDelta changes state in place where it can.
func applyDelta(state, delta []byte) ([]byte, bool) {
	size, n := binary.Uvarint(delta)
	if n <= 0 || size > uint64(len(state)+len(delta)) { // what is new must be in the delta
		return nil, false
	}
	state = append(state, make([]byte, max(int(size)-len(state), 0))...)[:size]
	rest := state
	for delta = delta[n:]; len(delta) > 0; {
		keep, n := binary.Uvarint(delta)
		if n <= 0 || keep > uint64(len(rest)) {
			return nil, false
		}
		block, after, ok := cutBlock(delta[n:])
		if !ok || copy(rest[keep:], block) < len(block) {
			return nil, false
		}
		rest, delta = rest[int(keep)+len(block):], after
	}
	return state, true
}
