package net

import (
	"fmt"
	"math"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/internal/wire"
	"rengine/plugins/net/internal/delta"
)

// fastestGlide is the metres in a tick, 120 a second, beyond which a move is shown as a teleport.
const fastestGlide = 2

// motion takes an entity from one snapshot's place to the next.
type motion struct {
	// from is where it was at the moment since, and to where it is heading.
	from, to waypoint
	since    float64
	// placed is the Transform that was last written, if from is set.
	placed engine.Transform
}

type waypoint struct {
	sequence uint64
	place    engine.Transform
}

func (r *replica) move(e *replicaEntity, current, next delta.Version, moment float64) error {
	m, was := &e.motion, e.motion
	if !r.catalog.transform.in(current.State) {
		*m = motion{}
		return nil
	}
	if m.from.sequence != current.Sequence {
		if err := r.locate(&m.from, m.to, current); err != nil {
			return err
		}
		m.since = max(float64(current.Tick), r.moment)
	}
	place := m.from.place
	if r.catalog.transform.in(next.State) && sameParent(current.State, next.State) {
		if err := r.locate(&m.to, m.to, next); err != nil {
			return err
		}
		place = glide(place, m.to.place, moment-m.since, float64(next.Tick)-m.since)
	} else {
		m.since = moment // it rests, so it sets off from here and now
	}
	if was.from.sequence != 0 && place == was.placed {
		return nil
	}
	return r.put(e, place, was)
}

func (r *replica) put(e *replicaEntity, place engine.Transform, was motion) error {
	at, has := r.places.Get(e.entity)
	if was.from.sequence != 0 && (!has || *at != was.placed) {
		return misplaced(e)
	}
	if was.from.sequence == 0 || place.Position.Distance(was.placed.Position) > fastestGlide {
		var err error
		if at, err = r.places.Set(e.entity, place); err != nil { // at once, so that no frame shows it on the way
			return err
		}
	} else {
		*at = place
	}
	e.placed = *at
	return nil
}

func (r *replica) auditPlace(e *replicaEntity) error {
	if at, _ := r.places.Read(e.entity); e.from.sequence != 0 && at != e.placed {
		return misplaced(e)
	}
	return nil
}

func misplaced(e *replicaEntity) error {
	return fmt.Errorf("%s%s differs from what the server sent", transformName, e.of())
}

// locate sets a waypoint to a version's place, which it takes from known if that has it.
func (r *replica) locate(point *waypoint, known waypoint, version delta.Version) (err error) {
	if known.sequence == version.Sequence {
		*point = known
		return nil
	}
	lanes, view, _ := r.catalog.transform.lanesIn(version.State)
	if r.expanded, err = r.catalog.transform.Expand(r.expanded[:0], lanes, view, nil, nil); err == nil {
		*point = waypoint{version.Sequence, unpackPlace(r.expanded)}
	}
	return err
}

func sameParent(a, b *delta.State) bool {
	first, _ := a.Lanes(originKind)
	second, _ := b.Lanes(originKind)
	return len(first) == originLanes && len(second) == originLanes && first[parentLane] == second[parentLane]
}

// glide returns the place after elapsed of the ticks that the way takes.
func glide(from, to engine.Transform, elapsed, ticks float64) engine.Transform {
	if from == to || elapsed <= 0 || float64(from.Position.Distance(to.Position)) > fastestGlide*ticks {
		return from
	}
	share := float32(elapsed / ticks)
	return engine.Transform{Position: from.Position.Lerp(to.Position, share), Rotation: from.Rotation.Nlerp(to.Rotation, share), Scale: from.Scale.Lerp(to.Scale, share)}
}

func unpackPlace(packed []byte) engine.Transform {
	reader := wire.Reader{Data: packed}
	next := func() float32 { return math.Float32frombits(reader.Uint32()) }
	return engine.Transform{
		Position: fmath.V3(next(), next(), next()),
		Rotation: fmath.Quat{X: next(), Y: next(), Z: next(), W: next()},
		Scale:    fmath.V3(next(), next(), next()),
	}
}

func (r *replica) position(e engine.Entity) fmath.Vec3 {
	at, _ := r.places.Read(e)
	return at.Position
}
