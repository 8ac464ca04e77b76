package net

import (
	"fmt"
	"slices"

	"rengine/engine"
	"rengine/plugins/net/internal/codec"
	"rengine/plugins/net/internal/delta"
)

// written is a component as the replica left it.
type written struct {
	*stateType
	view   codec.View
	packed []byte
}

// write gives an entity a state. It leaves alone the components that have not changed, and unless the entity is predicted, its place.
func (r *replica) write(e *replicaEntity, state *delta.State, predicted bool) error {
	if e.entity != 0 && !r.world.EntityExists(e.entity) {
		return fmt.Errorf("entity %v was destroyed here, and not on the server", e.entity)
	}
	all := predicted || e.unresolved
	r.missed = false
	for _, part := range state.Parts {
		t, view := r.catalog.typeOf(part.Kind)
		before, had := e.shown.Lanes(part.Kind)
		var err error
		switch {
		case had && !all && slices.Equal(before, part.Lanes):
		case part.Kind == originKind && e.entity != 0 && len(part.Lanes) == originLanes:
			r.setParent(e, part.Lanes[parentLane])
		case t == nil || (t.store == nil) != (e.entity == 0):
			err = fmt.Errorf("a snapshot has a part of the unknown kind %d", part.Kind)
		case t != r.catalog.transform || predicted:
			err = r.writePart(e, t, view, part.Lanes)
		}
		if err != nil {
			return err
		}
	}
	r.removeRest(e, state)
	e.shown, e.unresolved = state, r.missed
	return nil
}

func (r *replica) setParent(e *replicaEntity, id int64) {
	var parent engine.Entity
	if id != 0 {
		parent = r.resolve(id, codec.Reference)
	}
	if r.world.Parent(e.entity) == parent {
		return
	}
	// Two entities that trade places may make a cycle until both have arrived.
	e.motion, r.missed = motion{}, r.world.SetParent(e.entity, parent) != nil || r.missed
}

func (r *replica) writePart(e *replicaEntity, t *stateType, view codec.View, lanes []int64) (err error) {
	had := t.store == nil || t.store.Has(e.entity)
	if !had {
		if _, err := t.store.Add(e.entity); err != nil {
			return err
		}
	}
	r.packed, _ = t.appendPacked(r.packed[:0], e.entity)
	if r.expanded, err = t.Expand(r.expanded[:0], lanes, view, r.packed, r.resolve); err != nil {
		return err
	}
	if slices.Equal(r.packed, r.expanded) { // so that it does not count as changed
		r.remember(e, t, view)
		return nil
	}
	if t == r.catalog.transform && e.shown == nil {
		_, err = r.places.Set(e.entity, unpackPlace(r.expanded)) // at once, with no glide from the origin
	} else {
		err = t.setPacked(e.entity, r.expanded)
	}
	r.remember(e, t, view)
	return err
}

func (r *replica) remember(e *replicaEntity, t *stateType, view codec.View) {
	if t == r.catalog.transform || t.store != nil && t.store.Presentation() { // presentation may do as it likes with its own
		return
	}
	i := slices.IndexFunc(e.written, func(w written) bool { return w.stateType == t })
	if i < 0 {
		i, e.written = len(e.written), append(e.written, written{stateType: t})
	}
	e.written[i].view, e.written[i].packed = view, append(e.written[i].packed[:0], r.expanded...)
}

// removeRest takes away the components that the server's entity lacks, and that it would have sent.
func (r *replica) removeRest(e *replicaEntity, state *delta.State) {
	sameKinds := func(a, b delta.Part) bool { return a.Kind == b.Kind }
	if e.entity == 0 || e.shown != nil && slices.EqualFunc(e.shown.Parts, state.Parts, sameKinds) {
		return
	}
	for _, t := range r.catalog.states {
		if t.store != nil && !t.in(state) && (t.Travels(codec.Public) || t.in(e.shown)) {
			t.store.Remove(e.entity)
			e.written = slices.DeleteFunc(e.written, func(w written) bool { return w.stateType == t })
		}
	}
}

// lanesIn returns the type's part of a state, in whichever view it has.
func (t *stateType) lanesIn(state *delta.State) (lanes []int64, view codec.View, found bool) {
	for view := range codec.View(codec.Views) {
		if lanes, found := state.Lanes(t.kind(view)); found {
			return lanes, view, true
		}
	}
	return nil, 0, false
}

func (t *stateType) in(state *delta.State) bool {
	_, _, found := t.lanesIn(state)
	return found
}

// audit names the first field of an entity that something other than the network has changed.
func (r *replica) audit(e *replicaEntity) error {
	for _, w := range e.written {
		var has bool
		if r.packed, has = w.appendPacked(r.packed[:0], e.entity); !has {
			return fmt.Errorf("%s%s was removed here, and not on the server", w.Name, e.of())
		}
		if field := w.Difference(w.packed, r.packed, w.view); field != "" {
			return fmt.Errorf("%s.%s%s differs from what the server sent", w.Name, field, e.of())
		}
	}
	return r.auditPlace(e)
}

// read returns a predicted entity's state as the server would send it.
func (r *replica) read(e *replicaEntity) *delta.State {
	parts := slices.Clone(e.shown.Parts)
	for i, part := range parts {
		if t, view := r.catalog.typeOf(part.Kind); t != nil && !t.store.Presentation() {
			var has bool
			if r.packed, has = t.appendPacked(r.packed[:0], e.entity); has {
				parts[i].Lanes = withIDs(t.Flatten(r.packed, view), r.idOf)
			}
		}
	}
	return delta.NewState(parts)
}

// of continues the name of a component in a report.
func (e *replicaEntity) of() string {
	if e.entity == 0 {
		return ""
	}
	return fmt.Sprintf(" of entity %v", e.entity)
}
