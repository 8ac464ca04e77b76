package net

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/engine/scene"
	"rengine/plugins/net/internal/codec"
	"rengine/plugins/net/internal/delta"
)

// survey reads the replicated part of the world once for each snapshot, so that all clients share that work.
type survey struct {
	app        *engine.App
	replicated *ecs.Store[Replicated]
	owners     *ecs.Store[Owner]
	members    *ecs.Store[scene.Member] // these two are nil without the scene plugin
	instances  *ecs.Store[scene.Instance]
	globals    *ecs.DynamicStore

	resources subject
	entities  []engine.Entity // ascending
	subjects  []*subject      // one for each
	spare     []*subject
	packed    []byte // scratch
}

// subject is one entity as the latest survey found it, or with no entity the resources.
type subject struct {
	entity   engine.Entity
	owner    Owner
	priority float32
	origin   []int64 // with the parent as an entity
	values   []*value
	// placed is the Transform in world space, for a client that cannot see the parent.
	placed *value
	// shared is its state for everybody but the owner, once made. One that refers to other entities has none.
	shared *delta.State
	warned bool
}

// value is a component that has not changed since it was read.
type value struct {
	*stateType
	packed []byte
	flats  [codec.Views]codec.Flat
}

func (v *value) flat(view codec.View) codec.Flat {
	if v.flats[view].Lanes == nil {
		v.flats[view] = v.Flatten(v.packed, view)
	}
	return v.flats[view]
}

func newSurvey(app *engine.App) *survey {
	s := &survey{app: app}
	s.replicated, _ = ecs.GetStore[Replicated](app.World())
	s.owners, _ = ecs.GetStore[Owner](app.World())
	s.members, _ = ecs.GetStore[scene.Member](app.World())
	s.instances, _ = ecs.GetStore[scene.Instance](app.World())
	s.globals, _ = ecs.GetDynamicStore(app.World(), "engine.GlobalTransform")
	return s
}

func (s *survey) update(c *catalog) {
	known, subjects := s.subjects, s.spare[:0]
	s.entities = s.replicated.Entities()
	for _, e := range s.entities {
		for len(known) > 0 && known[0].entity < e {
			known = known[1:]
		}
		if len(known) > 0 && known[0].entity == e {
			subjects = append(subjects, known[0])
		} else {
			subjects = append(subjects, &subject{entity: e})
		}
		s.readEntity(subjects[len(subjects)-1], c)
	}
	clear(s.subjects)
	s.subjects, s.spare = subjects, s.subjects
	s.readValues(&s.resources, c)
}

func (s *survey) readEntity(sub *subject, c *catalog) {
	replicated, _ := s.replicated.Read(sub.entity)
	sub.priority = cmp.Or(max(replicated.Priority, 0), 1)
	sub.owner, _ = s.owners.Read(sub.entity)
	if origin := s.originOf(sub.entity); !slices.Equal(origin[:], sub.origin) {
		sub.origin, sub.shared = slices.Clone(origin[:]), nil
	}
	if sub.placed = nil; sub.origin[parentLane] != 0 && s.globals.Has(sub.entity) {
		packed, _ := s.globals.AppendPacked(nil, sub.entity) // it is there
		sub.placed = &value{stateType: c.transform, packed: packed}
	}
	s.readValues(sub, c)
}

func (s *survey) originOf(e engine.Entity) (origin [originLanes]int64) {
	if origin[parentLane] = int64(s.app.World().Parent(e)); s.members == nil {
		return origin
	}
	instance, isInstance := s.instances.Read(e)
	if member, _ := s.members.Read(e); !isInstance && member.Key != 0 {
		instance, _ = s.instances.Read(member.Instance)
		origin[keyLane] = int64(member.Key)
	}
	if origin[sceneLane] = int64(instance.Scene.ID); instance.Prefab {
		origin[prefabLane] = 1
	}
	return origin
}

func (s *survey) readValues(sub *subject, c *catalog) {
	count := 0
	for _, t := range c.states {
		var has bool
		if (t.store == nil) != (sub.entity == 0) {
			continue
		} else if s.packed, has = t.appendPacked(s.packed[:0], sub.entity); !has {
			continue
		}
		if count == len(sub.values) {
			sub.values = append(sub.values, nil)
		}
		if old := sub.values[count]; old == nil || old.stateType != t || !bytes.Equal(old.packed, s.packed) {
			sub.values[count], sub.shared = &value{stateType: t, packed: slices.Clone(s.packed)}, nil
		}
		count++
	}
	if count < len(sub.values) {
		sub.values, sub.shared = sub.values[:count], nil
	}
}

// stateOf returns a subject as one client gets it, or nil if it is too large. ID gives that client's ID of an entity, or zero.
func (s *survey) stateOf(sub *subject, view codec.View, id func(engine.Entity) int64) *delta.State {
	if view == codec.Public && sub.shared != nil {
		return sub.shared
	}
	parts, shareable, orphan := make([]delta.Part, 0, len(sub.values)+1), view == codec.Public, false
	if origin := sub.origin; origin != nil {
		if origin[parentLane] != 0 {
			origin = slices.Clone(origin)
			origin[parentLane] = id(engine.Entity(origin[parentLane]))
			shareable, orphan = false, origin[parentLane] == 0
		}
		parts = append(parts, delta.Part{Kind: originKind, Lanes: origin})
	}
	for _, v := range sub.values {
		if orphan && sub.placed != nil && v.stateType == sub.placed.stateType {
			v = sub.placed
		}
		if v.Travels(view) {
			flat := v.flat(view)
			parts, shareable = append(parts, delta.Part{Kind: v.kind(view), Lanes: withIDs(flat, id)}), shareable && len(flat.Marks) == 0
		}
	}
	state := delta.NewState(parts)
	if state.Size > delta.MaxLanes {
		s.warnOfSize(sub, state.Size)
		return nil
	}
	if shareable {
		sub.shared = state
	}
	return state
}

// withIDs returns the lanes with each entity replaced by its ID.
func withIDs(flat codec.Flat, id func(engine.Entity) int64) []int64 {
	if len(flat.Marks) == 0 {
		return flat.Lanes
	}
	lanes := slices.Clone(flat.Lanes)
	for _, mark := range flat.Marks {
		if mark.Role != codec.To {
			lanes[mark.Lane] = id(engine.Entity(lanes[mark.Lane]))
		}
	}
	return lanes
}

func (s *survey) warnOfSize(sub *subject, size int) {
	if what := fmt.Sprint("entity ", sub.entity); !sub.warned {
		if sub.warned = true; sub.entity == 0 {
			what = "the tagged resources"
		}
		s.app.Log().Error(fmt.Sprintf("clients do not get %s: %d numbers and characters are over the limit of %d; split them among entities", what, size, delta.MaxLanes))
	}
}
