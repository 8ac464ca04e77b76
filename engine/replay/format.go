package replay

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
)

// A file is a header and then records, all little-endian:
//
//	header  magic, version (4 bytes), length of the file (8; 0 until it is closed), checksum (4)
//	record  kind (1), size (varint), payload, checksum (4)
//
// Each record's CRC-32C continues that of the record before, so none can be dropped or moved.
// The first record is a beginRecord. The first step is the world before any recorded tick,
// and is a keyframe; each later step is one tick on.
const (
	magic      = "RREPLAY\n"
	version    = 1
	headerSize = len(magic) + 4 + 8 + 4
)

// The kinds of record. The payload of a step is the hash (8), the input (a sized block: a zero
// and then engine.Input's bytes, or empty if those are as before), and whatever the kind adds.
const (
	beginRecord = iota + 1 // seed (8), first tick (8), identity
	editRecord             // nothing: the game was edited before the next tick
	bareStep               // adds nothing
	keyStep                // adds the size of the snapshot (varint) and the snapshot, deflated
	deltaStep              // adds the changes to the snapshot of the step before
	failRecord             // the input block of a tick that began and never ended; only ever the last record
)

// The limits of the format.
const (
	// MaxFileSize is the most bytes that a replay may have. A recording stops there.
	MaxFileSize = 1 << 30
	// maxStateSize is the most bytes that a keyframe may unpack to.
	maxStateSize = 1 << 30
	// maxSteps is 77 hours, and bounds the index that reading builds.
	maxSteps = 1 << 24
)

// The causes for which a file is refused.
var (
	ErrNotReplay = errors.New("not a replay")
	ErrVersion   = errors.New("recorded by a newer rengine")
	ErrTruncated = errors.New("the replay is truncated")
	ErrCorrupt   = errors.New("the replay is corrupt")
	ErrTooLarge  = errors.New("the replay is too large")
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func appendHeader(b []byte, length int64) []byte {
	start := len(b)
	b = binary.LittleEndian.AppendUint32(append(b, magic...), version)
	b = binary.LittleEndian.AppendUint64(b, uint64(length))
	return binary.LittleEndian.AppendUint32(b, crc32.Checksum(b[start:], castagnoli))
}

// appendRecord returns the checksum that the next record continues.
func appendRecord(b []byte, kind byte, payload []byte, checksum uint32) ([]byte, uint32) {
	start := len(b)
	b = appendBlock(append(b, kind), payload)
	checksum = crc32.Update(checksum, castagnoli, b[start:])
	return binary.LittleEndian.AppendUint32(b, checksum), checksum
}

func appendBlock(b, block []byte) []byte {
	return append(binary.AppendUvarint(b, uint64(len(block))), block...)
}

func cutBlock(b []byte) (block, rest []byte, ok bool) {
	size, n := binary.Uvarint(b)
	if n <= 0 || size > uint64(len(b)-n) {
		return nil, nil, false
	}
	return b[n : n+int(size)], b[n+int(size):], true
}

func appendIdentity(b []byte, identity Identity) []byte {
	return appendBlock(appendBlock(b, []byte(identity.Code)), []byte(identity.Content))
}

func parseIdentity(b []byte) (Identity, bool) {
	code, b, hasCode := cutBlock(b)
	content, b, hasContent := cutBlock(b)
	return Identity{string(code), string(content)}, hasCode && hasContent && len(b) == 0
}
