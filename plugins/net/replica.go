package net

import (
	"errors"
	"fmt"
	"slices"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/ecs"
	"rengine/engine/scene"
	"rengine/plugins/net/internal/codec"
	"rengine/plugins/net/internal/delta"
)

// auditTicks is the ticks in which every entity that has had no news is compared with what was written to it.
const auditTicks = 30

// replica owns the entities of a client's world that stand for the server's.
type replica struct {
	*peer
	world      *ecs.World
	replicated *ecs.Store[Replicated]
	places     *ecs.Store[engine.Transform]

	resources *replicaEntity
	byID      map[uint32]*replicaEntity
	byEntity  map[engine.Entity]*replicaEntity
	predicted []*replicaEntity
	moment    float64 // the last that was shown
	// missed is set when resolve meets an ID that has no entity yet.
	missed           bool
	packed, expanded []byte // scratch
}

// replicaEntity is one of them, or with no entity the resources.
type replicaEntity struct {
	id      uint32
	entity  engine.Entity
	origin  [originLanes]int64
	history *delta.History
	// shown is the state that was last written, or nil if the entity's components are not to be relied on.
	shown      *delta.State
	written    []written
	unresolved bool // it refers to an entity that has not arrived
	predicted  bool
	motion
}

func newReplica(p *peer) *replica {
	r := &replica{peer: p, world: p.app.World(), resources: &replicaEntity{id: resourcesID}}
	r.byID, r.byEntity = map[uint32]*replicaEntity{resourcesID: r.resources}, map[engine.Entity]*replicaEntity{}
	r.replicated, _ = ecs.GetStore[Replicated](r.world)
	r.places, _ = ecs.GetStore[engine.Transform](r.world)
	return r
}

func (r *replica) idOf(e engine.Entity) int64 {
	if known := r.byEntity[e]; known != nil {
		return int64(known.id)
	}
	return 0
}

func (r *replica) resolve(id int64, _ codec.Role) engine.Entity {
	if known := r.byID[uint32(id)]; known != nil {
		return known.entity
	}
	r.missed = true
	return 0
}

// keepOnly destroys all replicated entities but some, which are written afresh when they next arrive.
func (r *replica) keepOnly(ids []uint32) {
	kept := map[uint32]bool{resourcesID: true}
	for _, id := range ids {
		kept[id] = true
	}
	for _, e := range r.replicated.Entities() {
		if known := r.byEntity[e]; known != nil && !kept[known.id] {
			r.destroy(known)
		}
	}
	r.destroyStrays()
	for e, known := range r.byEntity {
		if !r.replicated.Has(e) {
			r.destroy(known)
		}
	}
	r.distrust()
}

func (r *replica) distrust() {
	for _, known := range r.byID {
		known.shown, known.written, known.motion = nil, nil, motion{}
	}
	r.predicted = nil
}

// destroyStrays destroys the replicated entities that the server did not send: those of offline play, and those in a scene that was just copied.
func (r *replica) destroyStrays() {
	instances, hasScenes := ecs.GetStore[scene.Instance](r.world)
	for _, e := range r.replicated.Entities() {
		if r.byEntity[e] != nil {
			continue
		}
		if hasScenes {
			if instance, has := instances.Read(e); has && !instance.Prefab { // a level, whose entities are not its children
				_ = scene.Remove(r.world, e) // it fails only in a closed world
			}
		}
		r.world.DestroyEntity(e)
	}
}

func (r *replica) destroy(e *replicaEntity) {
	for _, child := range r.world.Children(e.entity) {
		if r.byEntity[child] != nil {
			_ = r.world.SetParent(child, 0) // it goes when the server says so; both exist
		}
	}
	if e.origin[sceneLane] != 0 && e.origin[keyLane] == 0 && e.origin[prefabLane] == 0 {
		_ = scene.Remove(r.world, e.entity) // it fails only in a closed world
	}
	r.world.DestroyEntity(e.entity)
	delete(r.byID, e.id)
	delete(r.byEntity, e.entity)
}

// isPredicted reports whether the server sends a state for prediction.
func (r *replica) isPredicted(state *delta.State) bool {
	if state == nil || len(state.Parts) < 2 {
		return false
	}
	_, view := r.catalog.typeOf(state.Parts[1].Kind)
	return view == codec.Exact
}

// create makes the entities that exist by a tick. They are all made before any is written, so that they can refer to each other.
func (r *replica) create(receiver *delta.Receiver, tick uint64) error {
	if r.replicated.Len() != len(r.byEntity) {
		return fmt.Errorf("the replica has %d replicated entities, and the server sent %d", r.replicated.Len(), len(r.byEntity))
	}
	copied := false
	for _, history := range receiver.Histories {
		version := history.Latest()
		if !r.isPredicted(version.State) {
			version, _ = history.Around(tick)
		}
		if version.State == nil || history.ID == resourcesID {
			continue
		}
		origin, _ := version.State.Lanes(originKind)
		if len(origin) != originLanes {
			return errors.New("an entity arrives without its origin")
		}
		if known := r.byID[history.ID]; known != nil && slices.Equal(known.origin[sceneLane:], origin[sceneLane:]) {
			continue
		} else if known != nil {
			r.destroy(known)
		}
		if err := r.make(history.ID, [originLanes]int64(origin)); err != nil {
			return err
		}
		copied = copied || origin[sceneLane] != 0
	}
	if copied {
		r.destroyStrays()
	}
	return nil
}

func (r *replica) make(id uint32, origin [originLanes]int64) (err error) {
	e := &replicaEntity{id: id, origin: origin}
	if _, hasScenes := ecs.GetStore[scene.Instance](r.world); origin[sceneLane] != 0 && hasScenes {
		instance := scene.Instance{Scene: asset.Handle[scene.Scene]{ID: ecs.AssetID(origin[sceneLane])}, Prefab: origin[prefabLane] != 0}
		e.entity, err = scene.Copy(r.world, instance, uint64(origin[keyLane]))
	} else {
		e.entity, err = r.world.CreateEntity()
	}
	if err != nil {
		return err
	}
	r.byID[id], r.byEntity[e.entity] = e, e
	_, err = r.replicated.Add(e.entity)
	return err
}

// update brings the entities that are not predicted to a moment. It fails if it finds one other than it left it.
func (r *replica) update(receiver *delta.Receiver, moment float64, now uint64) error {
	r.predicted = r.predicted[:0]
	for _, history := range receiver.Histories {
		e := r.byID[history.ID]
		if e == nil {
			continue
		}
		e.history = history
		current, next := history.Around(uint64(moment))
		switch latest := history.Latest(); {
		case r.isPredicted(latest.State) && e.entity != 0:
			e.predicted, r.predicted = true, append(r.predicted, e)
		case current.Sequence == 0, e.predicted && latest.State == nil && next.Sequence != 0:
			// Its first state is still ahead. Or it was ahead itself, and stays where it got to until it goes.
		case current.State != nil:
			if err := r.follow(e, current, next, moment, (now+uint64(e.id))%auditTicks == 0); err != nil {
				return err
			}
		case e.entity != 0:
			r.destroy(e)
		}
	}
	r.moment = moment
	return nil
}

func (r *replica) follow(e *replicaEntity, current, next delta.Version, moment float64, auditDue bool) error {
	if e.predicted {
		e.predicted, e.shown, e.motion = false, nil, motion{}
	}
	news := !delta.Same(current.State, e.shown) || e.unresolved
	if e.shown != nil && (news || auditDue) {
		if err := r.audit(e); err != nil {
			return err
		}
	}
	if news {
		if err := r.write(e, current.State, false); err != nil {
			return err
		}
	}
	return r.move(e, current, next, moment)
}
