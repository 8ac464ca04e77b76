package replay

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"os"

	"rengine/engine"
	"rengine/internal/atomicfile"
)

// keyframeTicks is the distance between keyframes. They fall on its multiples, so that any two recordings share them.
const keyframeTicks = 10 * engine.TickRate

// Options sets up a recording. The zero value works.
type Options struct {
	Identity Identity
	// Detail is how many bytes a tick, on average, may go to the changes between keyframes, which
	// let a comparison name the field in the very tick that differs. Once they are spent, or
	// where the world is over 256 times as large, ticks keep only their input and hash until the
	// next keyframe. Zero means 4096, and a negative number keeps no changes.
	Detail int
}

// Recorder writes each tick to a file as it ends, so a crash loses none that was complete.
//
// If the game is put back to an earlier tick of the same run, the recording forgets what came
// after and goes on. If it is put anywhere else, or the file cannot grow, the recording
// stops with a warning in the log, stays valid, and lets the game run on.
type Recorder struct {
	app    *engine.App
	path   string
	file   *os.File // nil once stopped
	detail int
	err    error // why it stopped early

	first uint64
	marks []mark // marks[i] is tick first+i
	tail  mark   // the end of the file

	edited, editPending bool
	inTick              bool   // one has begun, and not ended
	restored            bool   // since the last tick
	allowance           int    // bytes of changes left until the next keyframe
	state, input        []byte // the last that were written
	needKeyframe        bool
	packer              packer

	spareState, spareInput, payload, record []byte
}

// mark is what it takes to go on from the end of a record.
type mark struct {
	hash     uint64
	offset   uint32
	checksum uint32
}

// Record starts recording a started app into a new file at path. It replaces an earlier replay
// there, but no other kind of file. Closing the app closes the recorder.
func Record(app *engine.App, path string, options Options) (*Recorder, error) {
	if err := checkReplaceable(path); err != nil {
		return nil, err
	}
	r := &Recorder{app: app, path: path, detail: min(cmp.Or(options.Detail, 4096), MaxFileSize), first: app.Tick(), needKeyframe: true}
	begin := binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, app.Seed()), r.first)
	start := r.appendRecord(appendHeader(nil, 0), beginRecord, appendIdentity(begin, options.Identity))
	start = r.appendStep(start)
	if len(start) > MaxFileSize {
		return nil, fmt.Errorf("%s: %w: the world alone is over %d MiB", path, ErrTooLarge, MaxFileSize>>20)
	}
	err := atomicfile.Write(path, start, 0o644)
	if err == nil {
		r.file, err = os.OpenFile(path, os.O_WRONLY, 0)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot record: %w", err)
	}
	r.wrote(len(start))
	app.BeforeTick(r.guarded(r.followJump))
	app.AfterTick(r.guarded(r.writeTick))
	app.AfterRestore(func() error { r.restored, r.inTick = true, false; return nil })
	app.OnShutdown(r.Close)
	return r, nil
}

func checkReplaceable(path string) error {
	info, err := os.Stat(path)
	if err != nil || info.Mode().IsRegular() && info.Size() == 0 {
		return nil // if the path is unusable, writing will say why
	}
	if info.Mode().IsRegular() {
		file, err := os.Open(path)
		if err != nil {
			return fmt.Errorf("cannot record: %w", err)
		}
		defer file.Close()
		start := make([]byte, len(magic))
		if n, _ := file.Read(start); string(start[:n]) == magic {
			return nil
		}
	}
	return fmt.Errorf("cannot record to %s: it exists and is not a replay; choose another name", path)
}

// Edited notes that the code or the content changed in the running game, so that a comparison
// can say why the ticks that follow may differ.
func (r *Recorder) Edited() { r.edited, r.editPending = true, true }

// Close finishes the file. It returns why the recording stopped early, if it did.
// A second call does nothing.
func (r *Recorder) Close() error {
	failure := r.writeFailure()
	err := errors.Join(r.err, failure, r.finish())
	*r = Recorder{} // the app's hooks keep it, and a game may record many times
	return err
}

// writeFailure keeps the input of a tick in which a system failed. Without it the replay of a
// crash would stop just short of the crash.
func (r *Recorder) writeFailure() error {
	if r.file == nil || !r.inTick {
		return nil
	}
	input, _ := r.app.LastInput().AppendBinary([]byte{0}) // it cannot fail
	record := r.appendRecord(nil, failRecord, input)
	if int(r.tail.offset)+len(record) > MaxFileSize {
		return nil
	}
	if _, err := r.file.WriteAt(record, int64(r.tail.offset)); err != nil {
		return err
	}
	r.tail.offset += uint32(len(record))
	return nil
}

func (r *Recorder) finish() error {
	if r.file == nil {
		return nil
	}
	file, size := r.file, int64(r.tail.offset)
	r.file = nil
	// The ticks reach the disk before the header that vouches for them.
	err := errors.Join(file.Truncate(size), file.Sync())
	if err == nil {
		_, err = file.WriteAt(appendHeader(nil, size), 0)
	}
	return errors.Join(err, file.Close())
}

func (r *Recorder) last() uint64 { return r.first + uint64(len(r.marks)) - 1 }

// guarded makes a hook that ends the recording, and not the game, when work fails.
func (r *Recorder) guarded(work func() error) func() error {
	return func() error {
		if r.file == nil {
			return nil
		}
		if err := work(); err != nil {
			r.err = errors.Join(fmt.Errorf("%s holds only the ticks up to %d: %w", r.path, r.last(), err), r.finish())
			r.app.Log().Warn("the recording has stopped: " + r.err.Error())
		}
		return nil
	}
}

// followJump deals with what happened to the world since the last tick.
func (r *Recorder) followJump() error {
	tick := r.app.Tick()
	if tick < r.first || tick > r.last() {
		return fmt.Errorf("the game jumped to tick %d", tick)
	}
	recorded := r.marks[tick-r.first]
	if recorded.hash != r.app.Hash() && !r.edited {
		if r.restored {
			return fmt.Errorf("the game jumped to tick %d of another run", tick)
		}
		r.Edited() // only a reload changes the hash between ticks
	}
	r.restored, r.inTick = false, true
	if tick == r.last() {
		return nil
	}
	r.marks, r.tail = r.marks[:tick-r.first+1], recorded
	r.needKeyframe, r.editPending, r.input = true, r.edited, r.input[:0]
	return r.file.Truncate(int64(recorded.offset))
}

func (r *Recorder) writeTick() error {
	r.record, r.inTick = r.record[:0], false
	if r.editPending {
		r.record, r.editPending = r.appendRecord(r.record, editRecord, nil), false
	}
	r.record = r.appendStep(r.record)
	if int(r.tail.offset)+len(r.record) > MaxFileSize || len(r.marks) == maxSteps {
		return fmt.Errorf("%w: the limits are %d MiB and %d ticks", ErrTooLarge, MaxFileSize>>20, maxSteps)
	}
	if _, err := r.file.WriteAt(r.record, int64(r.tail.offset)); err != nil {
		return err
	}
	r.wrote(len(r.record))
	return nil
}

func (r *Recorder) wrote(size int) {
	r.tail.offset, r.tail.hash = r.tail.offset+uint32(size), r.app.Hash()
	r.marks = append(r.marks, r.tail)
}

func (r *Recorder) appendRecord(b []byte, kind byte, payload []byte) []byte {
	b, r.tail.checksum = appendRecord(b, kind, payload, r.tail.checksum)
	return b
}

func (r *Recorder) appendStep(b []byte) []byte {
	r.payload = binary.LittleEndian.AppendUint64(r.payload[:0], r.app.Hash())
	input, _ := r.app.LastInput().AppendBinary(append(r.spareInput[:0], 0)) // it cannot fail
	if bytes.Equal(input, r.input) {
		r.payload = appendBlock(r.payload, nil)
	} else {
		r.payload = appendBlock(r.payload, input)
	}
	r.input, r.spareInput = input, r.input
	kind := r.addWorld()
	return r.appendRecord(b, kind, r.payload)
}

// addWorld adds to the payload what the budget allows, and returns the kind of step that this makes.
func (r *Recorder) addWorld() byte {
	keyframe := r.needKeyframe || r.app.Tick()%keyframeTicks == 0
	if !keyframe && (r.allowance <= 0 || len(r.state) > 256*r.detail) {
		return bareStep
	}
	before := r.state
	r.state, r.spareState = r.app.AppendSnapshot(r.spareState[:0]), before
	if keyframe {
		r.payload, r.needKeyframe, r.allowance = r.packer.appendKeyframe(r.payload, r.state), false, 0
		if r.tail.offset < MaxFileSize/2 { // the rest is kept for inputs and keyframes
			r.allowance = r.detail * keyframeTicks
		}
		return keyStep
	}
	size := len(r.payload)
	r.payload = appendDelta(r.payload, before, r.state)
	r.allowance -= len(r.payload) - size
	return deltaStep
}
