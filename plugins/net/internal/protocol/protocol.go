// Package protocol owns the messages between a server and a client, and their limits. Each is a byte for its
// kind and then varints and sized bytes. There are no checksums, since the transport authenticates every byte.
// The package checks a message's form; whether it may be obeyed is for its callers.
package protocol

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"rengine/internal/wire"
)

// Version changes with any message. It leads Hello, whose start may never change.
const Version = 1

// Message is one of the package's structs, by pointer.
type Message interface {
	kind() byte
	// fields visits each field in order, which both writes and reads the message.
	fields(c *coder)
}

const (
	helloKind = iota + 1
	welcomeKind
	epochKind
	snapshotKind
	eventKind
	terrainKind
	noticeKind
	inputKind
	desyncKind
	readyKind
)

var makers = [...]func() Message{
	helloKind: maker[Hello], welcomeKind: maker[Welcome], epochKind: maker[Epoch], snapshotKind: maker[Snapshot],
	eventKind: maker[Event], terrainKind: maker[Terrain], noticeKind: maker[Notice],
	inputKind: maker[Input], desyncKind: maker[Desync], readyKind: maker[Ready],
}

func maker[T any, P interface {
	*T
	Message
}]() Message {
	return P(new(T))
}

// Encode returns a message's bytes.
func Encode(m Message) []byte {
	c := coder{out: append(make([]byte, 0, 96), m.kind())}
	m.fields(&c)
	return c.out
}

// Decode reads a message, which may keep parts of data.
func Decode(data []byte) (Message, error) {
	c := coder{in: wire.Reader{Data: data}, reading: true}
	kind := int(c.in.Byte())
	if kind >= len(makers) || makers[kind] == nil {
		return nil, fmt.Errorf("a message is of the unknown kind %d", kind)
	}
	m := makers[kind]()
	if m.fields(&c); len(c.in.Data) > 0 {
		c.in.Fail(errors.New("it has bytes left over"))
	}
	if c.in.Err != nil {
		return nil, fmt.Errorf("a message of kind %d is malformed: %w", kind, c.in.Err)
	}
	return m, nil
}

// coder writes fields, or reads into them.
type coder struct {
	reading bool
	in      wire.Reader
	out     []byte
}

// maxTick keeps arithmetic on ticks and counts far from overflow.
const maxTick = 1 << 48

var errRange = errors.New("a number or a length is over its limit")

type integer interface {
	~int | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

func number[T integer](c *coder, value *T, limit uint64) {
	if !c.reading {
		c.out = binary.AppendUvarint(c.out, uint64(*value))
		return
	}
	read, size := binary.Uvarint(c.in.Data)
	if size <= 0 {
		c.in.Fail(wire.ErrTruncated)
	} else if c.in.Bytes(size); read > limit {
		c.in.Fail(errRange)
	} else {
		*value = T(read)
	}
}

func (c *coder) tick(value *uint64) { number(c, value, maxTick) }

func (c *coder) word(value *uint64) { number(c, value, math.MaxUint64) }

func (c *coder) signed(value *int64, limit uint64) {
	folded := uint64(*value<<1 ^ *value>>63)
	if number(c, &folded, 2*limit); c.reading {
		*value = int64(folded>>1) ^ -int64(folded&1)
	}
}

// flags puts up to seven booleans into a byte.
func (c *coder) flags(values ...*bool) {
	var bits uint8
	for i, value := range values {
		if *value {
			bits |= 1 << i
		}
	}
	if number(c, &bits, 1<<len(values)-1); c.reading {
		for i, value := range values {
			*value = bits>>i&1 != 0
		}
	}
}

func (c *coder) bytes(value *[]byte, limit uint64) {
	size := len(*value)
	if number(c, &size, limit); !c.reading {
		c.out = append(c.out, *value...)
	} else if size > 0 {
		*value = c.in.Bytes(size)
	}
}

func (c *coder) text(value *string, limit uint64) {
	data := []byte(*value)
	if c.bytes(&data, limit); c.reading {
		*value = string(data)
	}
}

// list visits each item, which takes at least a byte.
func list[T any](c *coder, items *[]T, limit uint64, each func(*T)) {
	count := len(*items)
	if number(c, &count, limit); c.reading && count > len(c.in.Data) {
		c.in.Fail(wire.ErrTruncated)
	} else if c.reading && count > 0 {
		*items = make([]T, count)
	}
	for i := 0; i < len(*items) && c.in.Err == nil; i++ {
		each(&(*items)[i])
	}
}

// AppendLanes appends the integers of a value.
func AppendLanes(b []byte, lanes []int64) []byte {
	for _, lane := range lanes {
		b = binary.AppendVarint(b, lane)
	}
	return b
}

// Lanes reads what AppendLanes wrote.
func Lanes(data []byte) (lanes []int64, err error) {
	for len(data) > 0 {
		lane, size := binary.Varint(data)
		if size <= 0 {
			return nil, wire.ErrTruncated
		}
		lanes, data = append(lanes, lane), data[size:]
	}
	return lanes, nil
}
