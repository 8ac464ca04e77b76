package replay

import (
	"bytes"
	"slices"
	"testing"
)

var Parse = parse

// Reseal rewrites data as a recording that was never closed, with right checksums.
func Reseal(data []byte) []byte {
	sealed, checksum := appendHeader(nil, 0), uint32(0)
	for data = data[min(len(data), headerSize):]; len(data) > 0; {
		payload, rest, ok := cutBlock(data[1:])
		if !ok {
			break
		}
		sealed, checksum = appendRecord(sealed, data[0], payload, checksum)
		data = rest[min(len(rest), 4):]
	}
	return sealed
}

func UnpackLast(r *Replay) error {
	if !r.hasWorld(r.Last()) {
		return nil
	}
	_, err := r.snapshot(r.Last())
	return err
}

func FuzzDelta(f *testing.F) {
	f.Add([]byte("the same start, and another end"), []byte("the same start; and one more, longer, end"))
	f.Add([]byte("shrinks to less"), []byte("shrunk"))
	f.Add([]byte{}, []byte{0, 0, 0, 0, 0})
	f.Add([]byte{1, 2, 3}, []byte{})
	f.Fuzz(func(t *testing.T, before, after []byte) {
		if got, ok := applyDelta(slices.Clone(before), appendDelta(nil, before, after)); !ok || !bytes.Equal(got, after) {
			t.Errorf("got %q, want %q", got, after)
		}
		if got, _ := applyDelta(slices.Clone(before), after); len(got) > len(before)+len(after) {
			t.Errorf("%d bytes of delta made %d bytes", len(after), len(got))
		}
	})
}
