// Package assetstore is the untyped core of asset.Server: loading in the
// background, revisions, reference counts and unloading. It knows no asset type
// and no file format.
package assetstore

import (
	"errors"
	"fmt"
	"log/slog"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"rengine/engine/ecs"
	"rengine/internal/assetid"
)

// Cooked is one file in the form that a game loads.
type Cooked struct {
	Path       string        // in the project, for messages
	Kind       string        // selects the decoder
	Data       []byte        // never changed, so a decoder may keep it
	References []ecs.AssetID // other assets that are loaded, and kept, with this one
}

// Source supplies cooked files. Read is called from many goroutines, and its errors name the file.
type Source interface {
	Read(id ecs.AssetID) (Cooked, error)
}

// changing is a Source whose files can change. Changed returns those that have since the last call.
type changing interface {
	Changed() []ecs.AssetID
}

// accepting is a Source that must be told of the extensions which plugins read.
type accepting interface {
	Accept(extension string)
}

// Types is what the store must be told of the built-in asset types.
type Types struct {
	// Builtin makes the asset that has this ID in every game, or returns nil.
	Builtin func(id ecs.AssetID) any
	// Prepare checks and completes a value before it is published under a file's ID.
	Prepare func(id ecs.AssetID, value any) error
	// References lists the assets that a value made at run time names.
	References func(value any) []ecs.AssetID
	// Part finds what id selects in a file's value, as the type of want; nil if there is none.
	Part func(value any, id ecs.AssetID, want any) any
	// Placeholder stands in for a failed asset of the type of want; nil if there is none.
	Placeholder func(want any) any
}

// Store holds the loaded assets. It is safe for concurrent use.
type Store struct {
	types   Types
	log     *slog.Logger
	workers chan struct{} // one token for each load that is running
	running sync.WaitGroup
	latest  atomic.Uint64 // the last revision given out

	mutex    sync.Mutex
	source   Source
	decoders map[string]func([]byte) (any, error)
	entries  map[ecs.AssetID]*entry // by file
	loads    []*load                // not yet published
	problems map[problemKey]error
	slots    []uint32 // the generation of each run-time slot
	free     []uint32
	frame    uint64
	blocking bool
	closed   bool
}

// problemKey tells failures apart, so that each is reported once.
type problemKey struct {
	id   ecs.AssetID
	want reflect.Type // nil if the file itself failed
}

type entry struct {
	id         ecs.AssetID
	value      any   // the last good one
	err        error // of the last load
	revision   uint64
	references []ecs.AssetID
	load       *load // the newest, until it is published
	count      int
	usedAt     uint64 // frame
	markedAt   uint64 // frame of the last sweep that reached it
	made       bool   // by Add or Set, so no source can bring it back
}

// New returns a store that reads from source, which may be nil.
func New(source Source, log *slog.Logger, types Types) *Store {
	if log == nil {
		log = slog.Default()
	}
	return &Store{
		source: source, types: types, log: log,
		workers:  make(chan struct{}, min(runtime.GOMAXPROCS(0), 4)),
		decoders: map[string]func([]byte) (any, error){},
		entries:  map[ecs.AssetID]*entry{},
		problems: map[problemKey]error{},
	}
}

// SetSource changes where later loads read from.
func (s *Store) SetSource(source Source) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.source = source
	for kind := range s.decoders {
		s.announce(kind)
	}
}

func (s *Store) announce(kind string) {
	if source, asks := s.source.(accepting); asks && strings.HasPrefix(kind, ".") {
		source.Accept(kind)
	}
}

// Register sets the decoder of a kind.
func (s *Store) Register(kind string, decode func([]byte) (any, error)) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	kind = strings.ToLower(kind)
	s.decoders[kind] = decode
	s.announce(kind)
}

// Get returns the asset as the pointer type of want, or its placeholder, with its
// revision. It returns nil and zero while the asset loads, and for a stale ID.
func (s *Store) Get(id ecs.AssetID, want any) (any, uint64) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	e := s.use(id)
	if e != nil && s.blocking {
		s.await(e)
	}
	if e == nil || e.revision == 0 {
		return nil, 0
	}
	value, err := s.resolve(e, id, want)
	if err != nil {
		value = s.types.Placeholder(want)
	}
	return value, e.revision
}

// Wait returns the asset as the pointer type of want, once it has loaded.
func (s *Store) Wait(id ecs.AssetID, want any) (any, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	e := s.use(id)
	switch {
	case id == 0:
		return nil, errors.New("the handle names no asset")
	case e == nil:
		return nil, fmt.Errorf("%s has been released", assetid.Describe(id))
	}
	s.await(e)
	return s.resolve(e, id, want)
}

// use finds the entry of an ID, and starts loading it if it is new. It returns nil for a zero or stale ID.
func (s *Store) use(id ecs.AssetID) *entry {
	file := assetid.File(id)
	e := s.entries[file]
	if e == nil {
		if _, _, made := assetid.Slot(id); made || file == 0 {
			return nil
		}
		e = &entry{id: file}
		s.entries[file] = e
		if builtin := s.types.Builtin(file); builtin != nil {
			e.value, e.revision = builtin, s.latest.Add(1)
		} else {
			s.start(e)
		}
	}
	e.usedAt = s.frame
	return e
}

func (s *Store) resolve(e *entry, id ecs.AssetID, want any) (any, error) {
	if e.value == nil {
		return nil, e.err
	}
	if id == e.id && reflect.TypeOf(e.value) == reflect.TypeOf(want) {
		return e.value, nil
	}
	if part := s.types.Part(e.value, id, want); part != nil {
		return part, nil
	}
	key := problemKey{id, reflect.TypeOf(want)}
	if s.problems[key] == nil {
		err := fmt.Errorf("%s is a %s, but is used as a %s", assetid.Describe(id), noun(e.value), noun(want))
		if id != e.id {
			err = fmt.Errorf("%s: this %s has no such %s", assetid.Describe(id), noun(e.value), noun(want))
		}
		s.report(key, err)
	}
	return nil, s.problems[key]
}

func noun(pointer any) string { return strings.ToLower(reflect.TypeOf(pointer).Elem().Name()) }

func (s *Store) report(key problemKey, err error) {
	if old := s.problems[key]; old == nil || old.Error() != err.Error() {
		s.log.Error(err.Error())
	}
	s.problems[key] = err
	s.latest.Add(1)
}

// forgive forgets the failures of a file that has been replaced or unloaded.
func (s *Store) forgive(file ecs.AssetID) {
	for key := range s.problems {
		if assetid.File(key.id) == file {
			delete(s.problems, key)
		}
	}
}

// Problems returns the failures that still stand, in the order of their text.
func (s *Store) Problems() []error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	var problems []error
	for _, err := range s.problems {
		problems = append(problems, err)
	}
	slices.SortFunc(problems, func(a, b error) int { return strings.Compare(a.Error(), b.Error()) })
	return problems
}

// Revision returns the newest revision of any asset.
func (s *Store) Revision() uint64 { return s.latest.Load() }

// Blocking reports what SetBlocking set.
func (s *Store) Blocking() bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.blocking
}

// SetBlocking makes Get wait for an asset that is loading.
func (s *Store) SetBlocking(blocking bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.blocking = blocking
}
