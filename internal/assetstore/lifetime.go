package assetstore

import (
	"fmt"

	"rengine/engine/ecs"
	"rengine/internal/assetid"
)

const (
	// IdleFrames is how long a file that nothing retains outlives its last use.
	IdleFrames  = 600
	sweepFrames = 60
)

// Retain counts a reference, and starts loading the asset if it is new.
func (s *Store) Retain(id ecs.AssetID) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if e := s.use(id); e != nil {
		e.count++
	}
}

// Release drops a reference. An asset from Add or Set goes with its last one.
func (s *Store) Release(id ecs.AssetID) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	e := s.entries[assetid.File(id)]
	if e == nil || e.count == 0 {
		return
	}
	e.usedAt = s.frame
	if e.count--; e.count == 0 && e.made {
		s.unload(e)
	}
}

// Add publishes a value under a new ID, with one reference.
func (s *Store) Add(value any) (ecs.AssetID, error) {
	s.mutex.Lock()
	if len(s.free) == 0 && len(s.slots) < assetid.MaxSlots {
		s.free, s.slots = append(s.free, uint32(len(s.slots))), append(s.slots, 0)
	}
	if len(s.free) == 0 {
		s.mutex.Unlock()
		return 0, fmt.Errorf("there are already %d run-time assets; release some", assetid.MaxSlots)
	}
	slot := s.free[len(s.free)-1]
	s.free = s.free[:len(s.free)-1]
	id := assetid.Runtime(slot, s.slots[slot])
	s.mutex.Unlock()

	err := s.types.Prepare(id, value)

	s.mutex.Lock()
	defer s.mutex.Unlock()
	if err != nil {
		s.free = append(s.free, slot)
		return 0, err
	}
	s.entries[id] = &entry{id: id, value: value, references: s.types.References(value), revision: s.latest.Add(1), count: 1, made: true}
	return id, nil
}

// Set publishes a value under id, in place of whatever was there. The first Set of a path counts a reference.
func (s *Store) Set(id ecs.AssetID, value any) error {
	if id == 0 || id != assetid.File(id) {
		return fmt.Errorf("%s cannot be set: it is not a whole asset", assetid.Describe(id))
	}
	if err := s.types.Prepare(id, value); err != nil {
		return fmt.Errorf("%s: %w", assetid.Describe(id), err)
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	e := s.entries[id]
	if e == nil {
		if _, _, stale := assetid.Slot(id); stale {
			return fmt.Errorf("%s has been released", assetid.Describe(id))
		}
		e = &entry{id: id}
		s.entries[id] = e
	}
	if !e.made {
		e.made = true
		e.count++
	}
	s.forgive(id)
	e.value, e.err, e.load, e.references, e.revision = value, nil, nil, s.types.References(value), s.latest.Add(1)
	return nil
}

func (s *Store) unload(e *entry) {
	delete(s.entries, e.id)
	s.forgive(e.id)
	s.latest.Add(1)
	if slot, generation, ok := assetid.Slot(e.id); ok && generation < assetid.MaxGeneration {
		s.slots[slot]++
		s.free = append(s.free, slot)
	}
}

// sweep unloads the files that are neither retained, nor lately used, nor
// referred to by one that is. Marking lets files that refer to each other go too.
// A failed file holds no memory and stays, so that it is not reported again.
func (s *Store) sweep() {
	for _, e := range s.entries {
		if e.count > 0 || e.load != nil || e.value == nil || s.frame-e.usedAt < IdleFrames {
			s.mark(e)
		}
	}
	for _, e := range s.entries {
		if e.markedAt != s.frame {
			s.unload(e)
		}
	}
}

func (s *Store) mark(e *entry) {
	if e == nil || e.markedAt == s.frame {
		return
	}
	e.markedAt = s.frame
	for _, id := range e.references {
		s.mark(s.entries[assetid.File(id)])
	}
}
