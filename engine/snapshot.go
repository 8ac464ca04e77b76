package engine

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"rengine/internal/atomicfile"
	"rengine/internal/storage"
	"rengine/internal/wire"
)

// A snapshot, and so a save game, is:
//
//	"RSNP", version, size of the whole
//	tick, seed, the last tick's input, the names of the simulation's systems
//	the world (see internal/storage), each plugin's own state by name
//	an xxh3 checksum of all before it
const (
	snapshotMagic   = "RSNP"
	snapshotVersion = 1
	snapshotHeader  = 16
	// MaxSnapshotSize is the most bytes that a snapshot or a save may have.
	MaxSnapshotSize = 1 << 30
	maxTick         = 1<<48 - 2 // a stamp holds the tick above 16 bits of position
)

// State is simulation state that a plugin keeps outside components and resources, such as a contact cache.
type State interface {
	// HashState returns a hash of all that affects results. It is called every tick.
	HashState() uint64
	// AppendState appends all that affects results, in a form with a version of its own.
	AppendState(b []byte) []byte
	// PrepareRestore reads what AppendState wrote, or nil if a snapshot lacks the state, and changes
	// nothing. It returns a function that makes the change, and cannot fail. It must not keep data.
	PrepareRestore(data []byte) (restore func(), err error)
}

type namedState struct {
	State
	name  string
	owner storage.Owner
}

// AddState puts a plugin's own state into the hash and into snapshots, under a name such as "physics.contacts".
func (a *App) AddState(name string, state State) {
	i, taken := slices.BinarySearchFunc(a.states, name, func(s namedState, name string) int { return strings.Compare(s.name, name) })
	if taken || state == nil {
		a.Fail(fmt.Errorf("the state %q is nil, or added twice", name))
		return
	}
	a.states = slices.Insert(a.states, i, namedState{state, name, a.plugins.owner()})
}

// Snapshot returns all simulation state, with the presentation components and
// children of simulation entities. It is for use after Start, and panics inside a system.
func (a *App) Snapshot() []byte { return a.AppendSnapshot(nil) }

// AppendSnapshot is Snapshot into a buffer that the caller reuses.
func (a *App) AppendSnapshot(b []byte) []byte {
	start := len(b)
	b = a.appendWorld(b)
	for _, s := range a.states {
		b = appendSized(wire.AppendText(b, s.name), s.AppendState)
	}
	return seal(b, start)
}

// appendWorld appends a snapshot as far as the number of states.
func (a *App) appendWorld(b []byte) []byte {
	if a.busy || a.schedule == nil {
		panic(storage.Misuse("a snapshot is taken after Start and outside systems; use App.Post"))
	}
	b = wire.AppendUint64(wire.AppendUint32(append(b, snapshotMagic...), snapshotVersion), 0)
	b = wire.AppendUint64(wire.AppendUint64(b, a.tick), a.config.Seed)
	b = appendSized(b, a.input.tick.appendActions)
	b = wire.AppendCount(b, len(a.schedule.stages[FixedUpdate].systems))
	for _, s := range a.schedule.stages[FixedUpdate].systems {
		b = wire.AppendText(b, s.Name)
	}
	return wire.AppendCount(a.world.AppendSnapshot(b), len(a.states))
}

// seal gives the snapshot that begins at start its size and checksum.
func seal(b []byte, start int) []byte {
	binary.LittleEndian.PutUint64(b[start+8:], uint64(len(b)-start+8))
	return wire.AppendUint64(b, xxh3.Hash(b[start:]))
}

// appendSized appends a length, and what write appends.
func appendSized(b []byte, write func([]byte) []byte) []byte {
	before := len(b) + 4
	b = write(wire.AppendCount(b, 0))
	binary.LittleEndian.PutUint32(b[before-4:], uint32(len(b)-before))
	return b
}

// snapshot is one that was read and found whole.
type snapshot struct {
	tick, seed uint64
	input      Input // the next tick's presses and releases are reckoned from it
	systems    []string
	image      *storage.Image
	states     map[string][]byte
}

// snapshotBody checks the envelope, and returns what is in it.
func snapshotBody(data []byte) ([]byte, error) {
	r := wire.Reader{Data: data}
	magic, version, size := string(r.Bytes(4)), r.Uint32(), r.Uint64()
	switch {
	case len(data) >= 4 && magic != snapshotMagic:
		return nil, errors.New("it is not a snapshot or a save game")
	case version > snapshotVersion:
		return nil, fmt.Errorf("it has format version %d, and this engine reads up to %d; use a newer build", version, snapshotVersion)
	case size > MaxSnapshotSize || len(data) > MaxSnapshotSize:
		return nil, fmt.Errorf("it is over the limit of %d bytes", MaxSnapshotSize)
	case len(data) < snapshotHeader+8 || uint64(len(data)) < size:
		return nil, fmt.Errorf("it is cut off after %d bytes", len(data))
	}
	end := len(data) - 8
	if uint64(len(data)) != size || version == 0 || binary.LittleEndian.Uint64(data[end:]) != xxh3.Hash(data[:end]) {
		return nil, errors.New("it is corrupt: the checksum does not match")
	}
	return data[snapshotHeader:end], nil
}

func readSnapshot(data []byte) (*snapshot, error) {
	body, err := snapshotBody(data)
	if err != nil {
		return nil, err
	}
	r := &wire.Reader{Data: body}
	s := &snapshot{tick: r.Uint64(), seed: r.Uint64(), states: map[string][]byte{}}
	r.Fail(s.input.UnmarshalBinary(r.Bytes(r.Count(1))))
	for range r.Count(4) {
		s.systems = append(s.systems, r.Text())
	}
	s.image, err = storage.ReadImage(r)
	r.Fail(err)
	for range r.Count(8) {
		name := r.Text()
		s.states[name] = r.Bytes(r.Count(1))
	}
	if len(r.Data) > 0 || s.tick > maxTick || len(s.systems) > maxSystems {
		r.Fail(errors.New("it has bytes left over, or a count out of range"))
	}
	if r.Err != nil {
		return nil, fmt.Errorf("it is corrupt: %w", r.Err)
	}
	return s, nil
}

// Restore replaces the simulation with a snapshot, exactly: stepping on gives the
// original hashes and events. Data from other code is carried by field name, and what
// has no place is logged and kept aside. After an error the world is untouched.
func (a *App) Restore(data []byte) error {
	if a.busy || !a.started {
		return errors.New("a snapshot is restored after Start and outside systems; use App.Post")
	}
	steps, err := a.prepareRestore(data)
	if err != nil {
		return fmt.Errorf("cannot restore the snapshot: %w", err)
	}
	for _, step := range steps {
		step()
	}
	a.broken = nil
	a.transforms.forgetMotion()
	a.rehash()
	return a.callHooks(a.hooks.afterRestore)
}

func (a *App) prepareRestore(data []byte) (steps []func(), err error) {
	s, err := readSnapshot(data)
	if err != nil {
		return nil, err
	}
	restoration, err := a.world.Prepare(s.image)
	if err != nil {
		return nil, err
	}
	steps = append(steps, func() {
		a.tick, a.config.Seed, a.input.tick, a.input.restored = s.tick, s.seed, s.input, true
		for _, note := range restoration.Apply(s.tick) {
			a.Log().Warn(note)
		}
		a.world.MovePositions(a.schedule.positionsFrom(s.systems))
	})
	for _, state := range a.states {
		restore, err := state.PrepareRestore(s.states[state.name])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", state.name, err)
		}
		steps = append(steps, restore)
		delete(s.states, state.name)
	}
	if names := sortedNames(s.states); len(names) > 0 {
		return nil, fmt.Errorf("it holds the state %q of a plugin that this build lacks", names[0])
	}
	return steps, nil
}

// Save writes a snapshot to a file. An earlier file stays whole until the new one is.
func (a *App) Save(path string) error {
	if a.busy || !a.started || a.broken != nil {
		return errors.New("a game is saved between whole ticks, outside systems; use App.Post")
	}
	data := a.Snapshot()
	if _, err := readSnapshot(data); err != nil { // a world past the limits must not replace a good save
		return fmt.Errorf("%s is not written, since it would not load: %w", path, err)
	}
	return atomicfile.Write(path, data, 0o644)
}

// Load restores what Save wrote.
func (a *App) Load(path string) error {
	if info, err := os.Stat(path); err == nil && (info.Size() > MaxSnapshotSize || !info.Mode().IsRegular()) {
		return fmt.Errorf("%s: it is over the limit of %d bytes, or not a file", path, MaxSnapshotSize)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := a.Restore(data); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}
