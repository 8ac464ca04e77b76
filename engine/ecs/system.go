package ecs

import (
	"fmt"
	"math"
	"slices"
	"sync"
	"time"

	"rengine/internal/storage"
)

// System is one step of World.Update, for programs that use this package
// without an engine.App. An App has its own, parallel schedule.
type System interface {
	Update(*World, time.Duration) error
}

// SystemFunc is a function as a System.
type SystemFunc func(*World, time.Duration) error

// Update calls the function.
func (f SystemFunc) Update(world *World, delta time.Duration) error { return f(world, delta) }

// SystemID identifies one registration of a system. Zero is none.
type SystemID uint64

type registration struct {
	id     SystemID
	system System
}

type systemList struct {
	updating     sync.Mutex
	mutex        sync.Mutex
	systems      []registration // never changed in place, so that an update can keep its copy
	last         SystemID
	stopWatching func() bool
}

func (w *World) systems() *systemList { return storage.Extension[systemList](w.core()) }

func (l *systemList) current() []registration {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.systems
}

// AddSystem puts a system at the end of the update order.
func (w *World) AddSystem(system System) (SystemID, error) {
	list := w.systems()
	list.mutex.Lock()
	defer list.mutex.Unlock()
	function, isFunction := system.(SystemFunc)
	switch {
	case system == nil || isFunction && function == nil:
		return 0, ErrNilSystem
	case w.Closed():
		return 0, ErrWorldClosed
	case list.last == math.MaxUint64:
		return 0, ErrSystemIDExhausted
	}
	list.last++
	list.systems = append(slices.Clip(list.systems), registration{list.last, system})
	return list.last, nil
}

// RemoveSystem takes a system out from the next update on, and reports whether it was there.
func (w *World) RemoveSystem(id SystemID) bool {
	list := w.systems()
	list.mutex.Lock()
	defer list.mutex.Unlock()
	before := len(list.systems)
	list.systems = slices.DeleteFunc(slices.Clone(list.systems), func(r registration) bool { return r.id == id })
	return len(list.systems) < before
}

// Systems returns the systems' IDs in update order.
func (w *World) Systems() []SystemID {
	var ids []SystemID
	for _, r := range w.systems().current() {
		ids = append(ids, r.id)
	}
	return ids
}

// Update runs the systems one after another, up to the first error. Calls from several goroutines take turns.
func (w *World) Update(delta time.Duration) error {
	list := w.systems()
	list.updating.Lock()
	defer list.updating.Unlock()
	if w.Closed() {
		return ErrWorldClosed
	}
	for _, r := range list.current() {
		if err := r.system.Update(w, delta); err != nil {
			return fmt.Errorf("ecs: system %d: %w", r.id, err)
		}
	}
	return nil
}
