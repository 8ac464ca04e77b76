package flat

import (
	"bytes"
	"reflect"
	"testing"
	"unsafe"
)

type padded struct {
	A uint8
	B float32
	C bool
}

type sample struct {
	Name   string
	Points [][3]float32
	Mixed  []padded
	Nested [][]uint16
	Pair   [2]string
	Count  int
}

var example = sample{"é", [][3]float32{{1, 2, 3}, {4, 5, 6}}, []padded{{1, 2, true}, {3, 4, false}}, [][]uint16{{7}, nil, {8, 9}}, [2]string{"a", ""}, -5}

func TestRoundTripAtAnyAlignment(t *testing.T) {
	data := Encode(&example)
	for shift := range 8 {
		got, err := Decode[sample](append(make([]byte, shift, 512), data...)[shift:])
		if err != nil || !reflect.DeepEqual(*got, example) {
			t.Fatalf("shifted by %d: %+v, %v", shift, got, err)
		}
	}
}

func TestNumbersAreNotCopied(t *testing.T) {
	data := Encode(&example)
	got, _ := Decode[sample](data)
	if offset := uintptr(unsafe.Pointer(&got.Points[0])) - uintptr(unsafe.Pointer(&data[0])); offset >= uintptr(len(data)) {
		t.Error("Points does not lie in the data")
	}
}

func TestPaddingIsNotStored(t *testing.T) {
	clean, dirty := []padded{{1, 2, true}}, []padded{{1, 2, true}}
	(*[4]byte)(unsafe.Pointer(&dirty[0]))[1] = 0xff
	if !bytes.Equal(Encode(&clean), Encode(&dirty)) {
		t.Error("equal values gave different bytes")
	}
}

func TestShortOrForeignDataIsRefused(t *testing.T) {
	data := Encode(&example)
	for length := range len(data) {
		if _, err := Decode[sample](data[:length]); err == nil {
			t.Fatalf("%d of %d bytes decoded", length, len(data))
		}
	}
	if _, err := Decode[padded](data); err == nil {
		t.Error("data of another type decoded")
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(Encode(&example))
	f.Fuzz(func(t *testing.T, data []byte) {
		if value, err := Decode[sample](data); err == nil && len(Encode(value)) > len(data) {
			t.Error("the value is larger than its data")
		}
	})
}
