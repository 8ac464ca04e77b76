package assetstore

import (
	"fmt"
	"slices"

	"rengine/engine/ecs"
	"rengine/internal/assetid"
)

// load is one reading of a file. Its results are set when done is closed.
type load struct {
	entry      *entry
	done       chan struct{}
	value      any
	references []ecs.AssetID
	err        error
}

// start begins a load that supersedes any that e has under way.
func (s *Store) start(e *entry) {
	l := &load{entry: e, done: make(chan struct{})}
	e.load = l
	s.loads = append(s.loads, l)
	if s.closed {
		l.err = fmt.Errorf("%s: the asset server is closed", assetid.Describe(e.id))
		close(l.done)
		return
	}
	source := s.source
	s.running.Go(func() {
		defer close(l.done)
		s.workers <- struct{}{}
		defer func() { <-s.workers }()
		l.value, l.references, l.err = s.read(source, e.id)
	})
}

func (s *Store) read(source Source, id ecs.AssetID) (any, []ecs.AssetID, error) {
	if source == nil {
		return nil, nil, fmt.Errorf("%s: this program has no project or pack to read assets from", assetid.Describe(id))
	}
	cooked, err := source.Read(id)
	if err != nil {
		return nil, nil, err
	}
	s.mutex.Lock()
	decode := s.decoders[cooked.Kind]
	s.mutex.Unlock()
	if decode == nil {
		return nil, nil, fmt.Errorf("%s: no plugin of this game loads a %s", cooked.Path, cooked.Kind)
	}
	value, err := decode(cooked.Data)
	if err == nil {
		err = s.types.Prepare(id, value)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", cooked.Path, err)
	}
	return value, cooked.References, nil
}

// await returns, with the mutex held again, once e has a first result.
func (s *Store) await(e *entry) {
	for e.revision == 0 {
		s.finish(e.load)
	}
}

func (s *Store) finish(l *load) {
	s.mutex.Unlock()
	<-l.done
	s.mutex.Lock()
	s.publish(l)
}

// publish makes a finished load visible. After a failure the last good value stays.
func (s *Store) publish(l *load) {
	e := l.entry
	if e.load != l {
		return
	}
	reloaded := e.revision != 0
	e.load, e.err = nil, l.err
	if l.err != nil {
		s.report(problemKey{id: e.id}, l.err)
		if e.value == nil {
			e.revision = s.latest.Add(1)
		}
		return
	}
	s.forgive(e.id)
	e.value, e.references, e.revision = l.value, l.references, s.latest.Add(1)
	for _, id := range e.references {
		s.use(id)
	}
	if reloaded {
		s.log.Info("loaded the new " + assetid.Describe(e.id))
	}
}

// Update publishes finished loads, begins to reload changed files and unloads unused ones. Call it once a frame.
func (s *Store) Update() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.reloadChanged()
	for i := 0; i < len(s.loads); i++ { // publishing appends the loads of references
		select {
		case <-s.loads[i].done:
			s.publish(s.loads[i])
		default:
		}
	}
	s.dropPublished()
	if s.frame++; s.frame%sweepFrames == 0 {
		s.sweep()
	}
}

func (s *Store) reloadChanged() {
	source, ok := s.source.(changing)
	if !ok {
		return
	}
	for _, id := range source.Changed() {
		if e := s.entries[id]; e != nil && !e.made {
			s.start(e)
		}
	}
}

func (s *Store) dropPublished() {
	s.loads = slices.DeleteFunc(s.loads, func(l *load) bool { return l.entry.load != l })
}

// Flush waits for every load, and for those that they begin, and publishes them.
func (s *Store) Flush() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.reloadChanged()
	for s.dropPublished(); len(s.loads) > 0; s.dropPublished() {
		for _, l := range slices.Clone(s.loads) {
			s.finish(l)
		}
	}
}

// Loading returns how many files are on their way.
func (s *Store) Loading() int {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.dropPublished()
	return len(s.loads)
}

// Close ends the loads under way, so that even a short run reports its failures, and refuses new ones.
func (s *Store) Close() {
	s.Flush()
	s.mutex.Lock()
	s.closed = true
	s.mutex.Unlock()
	s.running.Wait()
}
