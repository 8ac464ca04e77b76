// Package wire reads and writes the little-endian values that the engine's
// binary formats are made of. It owns no format itself.
package wire

import (
	"encoding/binary"
	"errors"
)

// ErrTruncated says that data ends before a value in it does.
var ErrTruncated = errors.New("the data ends too soon")

// AppendUint32 appends four bytes.
func AppendUint32(b []byte, value uint32) []byte { return binary.LittleEndian.AppendUint32(b, value) }

// AppendUint64 appends eight bytes.
func AppendUint64(b []byte, value uint64) []byte { return binary.LittleEndian.AppendUint64(b, value) }

// AppendCount appends a length as four bytes.
func AppendCount(b []byte, count int) []byte { return AppendUint32(b, uint32(count)) }

// AppendText appends a length and the bytes of text.
func AppendText(b []byte, text string) []byte { return append(AppendCount(b, len(text)), text...) }

// Reader consumes bytes. After the first failure all reads give zero, so a caller checks Err once.
type Reader struct {
	Data []byte // what is left
	Err  error
}

// Fail records err, unless there is an earlier failure.
func (r *Reader) Fail(err error) {
	if r.Err == nil && err != nil {
		r.Data, r.Err = nil, err
	}
}

// Bytes returns the next size bytes without copying them, or nil if there are fewer.
func (r *Reader) Bytes(size int) []byte {
	if size < 0 || size > len(r.Data) {
		r.Fail(ErrTruncated)
		return nil
	}
	taken := r.Data[:size:size]
	r.Data = r.Data[size:]
	return taken
}

// Byte reads one byte.
func (r *Reader) Byte() byte {
	if b := r.Bytes(1); b != nil {
		return b[0]
	}
	return 0
}

// Uint32 reads four bytes.
func (r *Reader) Uint32() uint32 {
	if b := r.Bytes(4); b != nil {
		return binary.LittleEndian.Uint32(b)
	}
	return 0
}

// Uint64 reads eight bytes.
func (r *Reader) Uint64() uint64 {
	if b := r.Bytes(8); b != nil {
		return binary.LittleEndian.Uint64(b)
	}
	return 0
}

// Count reads the length of a list whose items take at least itemSize bytes.
// It fails if they cannot all be there, so the result is safe to allocate for.
func (r *Reader) Count(itemSize int) int {
	count := int(r.Uint32())
	if count*itemSize > len(r.Data) {
		r.Fail(ErrTruncated)
		return 0
	}
	return count
}

// Text reads what AppendText wrote.
func (r *Reader) Text() string { return string(r.Bytes(r.Count(1))) }
