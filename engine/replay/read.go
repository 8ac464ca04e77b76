package replay

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
)

// Open reads the replay at path. One whose recorder never closed it, as after a crash, is
// read up to the cut. One that was closed and has since lost or changed a byte is refused.
func Open(path string) (*Replay, error) {
	replay, err := open(path)
	if err != nil {
		return nil, err
	}
	return replay, nil
}

// Salvage reads as much of a damaged replay as is sound. It fails only if that is nothing.
func Salvage(path string) (*Replay, error) {
	replay, err := open(path)
	if replay == nil {
		return nil, err
	}
	return replay, nil
}

// open may return both an error and the part before it.
func open(path string) (*Replay, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := readAll(file)
	var replay *Replay
	if err == nil {
		replay, err = parse(data)
	}
	if err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return replay, err
}

// readAll looks at the header and the size before it reads the rest.
func readAll(file *os.File) ([]byte, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return nil, fmt.Errorf("%w: it is a folder", ErrNotReplay)
	}
	var data bytes.Buffer
	if _, err := data.ReadFrom(io.LimitReader(file, int64(headerSize))); err != nil {
		return nil, err
	}
	if _, err := parseHeader(data.Bytes()); err != nil {
		return nil, err
	}
	if info.Size() <= MaxFileSize {
		data.Grow(int(info.Size()) + bytes.MinRead)
		if _, err := data.ReadFrom(io.LimitReader(file, MaxFileSize)); err != nil || data.Len() <= MaxFileSize {
			return data.Bytes(), err
		}
	}
	return nil, fmt.Errorf("%w: the limit is %d MiB", ErrTooLarge, MaxFileSize>>20)
}

func parseHeader(data []byte) (length uint64, err error) {
	switch {
	case len(data) == 0:
		return 0, fmt.Errorf("%w: the file is empty", ErrNotReplay)
	case bytes.HasPrefix(data, []byte("RREPLAY\r")):
		return 0, fmt.Errorf("%w: its line endings were converted; copy it as a binary file", ErrCorrupt)
	case !bytes.HasPrefix(data, []byte(magic)[:min(len(data), len(magic))]):
		return 0, fmt.Errorf("%w: make one with --record", ErrNotReplay)
	case len(data) < headerSize:
		return 0, fmt.Errorf("%w: it ends in its header", ErrTruncated)
	}
	// A later version may lay out the rest of its header in another way.
	if found := binary.LittleEndian.Uint32(data[len(magic):]); found > version {
		return 0, fmt.Errorf("%w: its format is version %d, and this one reads up to %d", ErrVersion, found, version)
	}
	length = binary.LittleEndian.Uint64(data[len(magic)+4:])
	if !bytes.Equal(data[:headerSize], appendHeader(nil, int64(length))) {
		return 0, fmt.Errorf("%w: its header fails its checksum", ErrCorrupt)
	}
	return length, nil
}

// errTorn says that the data ends inside a record.
var errTorn = errors.New("a record runs past the end")

func parse(data []byte) (*Replay, error) {
	length, err := parseHeader(data)
	if err != nil {
		return nil, err
	}
	r := &Replay{data: data}
	at, err := r.parseRecords(length > 0)
	place := "before its first tick"
	if len(r.steps) > 0 {
		place = fmt.Sprintf("after tick %d", r.Last())
	}
	switch {
	case uint64(len(data)) < length:
		err = fmt.Errorf("%w: it has %d of its %d bytes, and ends %s", ErrTruncated, len(data), length, place)
	case length > 0 && uint64(len(data)) > length:
		err = fmt.Errorf("%w: it has %d bytes, and was closed with %d", ErrCorrupt, len(data), length)
	case errors.Is(err, ErrTooLarge):
	case err != nil && (length > 0 || !errors.Is(err, errTorn)):
		err = fmt.Errorf("%w at byte %d, %s: %w", ErrCorrupt, at, place, err)
	case len(r.steps) == 0:
		err = fmt.Errorf("%w: it ends %s", ErrTruncated, place)
	default:
		err = nil
	}
	if len(r.steps) == 0 {
		return nil, err
	}
	r.cut, r.damaged = length == 0 && err == nil, err != nil
	return r, err
}

// parseRecords returns where it stopped.
func (r *Replay) parseRecords(closed bool) (int, error) {
	var checksum uint32
	for at := headerSize; at < len(r.data); {
		payload, rest, ok := cutBlock(r.data[at+1:])
		if !ok || len(rest) < 4 {
			return at, errTorn
		}
		end := len(r.data) - len(rest)
		if checksum = crc32.Update(checksum, castagnoli, r.data[at:end]); checksum != binary.LittleEndian.Uint32(rest) {
			// After a power cut, a file may end in zeros where its last writes should be.
			if !closed && len(bytes.TrimLeft(rest[3:], "\x00")) == 0 {
				return at, errTorn
			}
			return at, errors.New("a record fails its checksum")
		}
		if len(r.steps) == maxSteps {
			return at, fmt.Errorf("%w: the limit is %d ticks", ErrTooLarge, maxSteps)
		}
		if kind := r.data[at]; (kind == beginRecord) != (at == headerSize) || r.failed() || !r.addRecord(kind, payload, end) {
			return at, errors.New("a record makes no sense")
		}
		at = end + 4
	}
	return len(r.data), nil
}

// addRecord takes a payload that ends at the offset end.
func (r *Replay) addRecord(kind byte, payload []byte, end int) (ok bool) {
	switch kind {
	case beginRecord:
		if len(payload) < 16 {
			return false
		}
		r.seed, r.first = binary.LittleEndian.Uint64(payload), binary.LittleEndian.Uint64(payload[8:])
		r.identity, ok = parseIdentity(payload[16:])
		return ok && r.first < 1<<63
	case editRecord:
		if ok = len(payload) == 0 && len(r.steps) > 0; ok && r.edited == 0 {
			r.edited = r.Last() + 1
		}
		return ok
	case failRecord:
		if ok = len(payload) > 0 && len(r.steps) > 0; ok {
			r.failing = span{uint32(end - len(payload)), uint32(end)}
		}
		return ok
	case bareStep, keyStep, deltaStep:
		return len(payload) >= 8 && r.addStep(kind, payload, end)
	}
	return false
}

func (r *Replay) addStep(kind byte, payload []byte, end int) bool {
	input, state, ok := cutBlock(payload[8:])
	stateStart := end - len(state)
	next := step{
		kind: kind, hash: binary.LittleEndian.Uint64(payload),
		input: span{uint32(stateStart - len(input)), uint32(stateStart)}, state: span{uint32(stateStart), uint32(end)},
	}
	if len(r.steps) == 0 {
		ok = ok && kind == keyStep
	} else if previous := r.steps[len(r.steps)-1]; kind == deltaStep && previous.kind == bareStep {
		ok = false
	} else if len(input) == 0 {
		next.input = previous.input
	}
	if ok {
		r.steps = append(r.steps, next)
	}
	return ok
}
