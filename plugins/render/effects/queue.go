package effects

import (
	"rengine/engine"
	"rengine/engine/fmath"
)

// Queue is the presentation resource that starts effects which need no entity, as in answer to an event.
type Queue struct {
	bursts []burst
	stamps []stamp
	jolts  []jolt
	// refused counts what came past mostQueued.
	refused int
}

type burst struct {
	emitter Emitter
	place   engine.Transform
}

func push[T any](q *Queue, list *[]T, item T) {
	if len(*list) < mostQueued {
		*list = append(*list, item)
	} else {
		q.refused++
	}
}

// Burst throws out an emitter's Count of particles from a place, about a direction. The zero direction is up.
func (q *Queue) Burst(emitter Emitter, position, direction fmath.Vec3) {
	place := engine.At(position)
	if direction.Length() > 0 {
		place.Rotation = fmath.QuatBetween(fmath.Up(), direction.Normalize())
	}
	push(q, &q.bursts, burst{emitter, place})
}

// Stamp leaves a decal at a place. It lies there for a number of seconds and fades in the last
// quarter of them. With 0 seconds it stays until newer stamps take its room.
func (q *Queue) Stamp(decal Decal, place engine.Transform, seconds float32) {
	push(q, &q.stamps, stamp{decal: decal, place: place, life: positiveOr(seconds, 0)})
}

// Shake jolts the cameras: 0.3 is a knock, and 1, the most, is an explosion that takes a second to settle.
// Jolts add up. Called in every frame with strength times twice Frame.Delta, it rumbles at that strength.
func (q *Queue) Shake(strength float32) { push(q, &q.jolts, jolt{strength: within(strength, 0, 1)}) }

// ShakeAt is a Shake that weakens with a camera's distance from a place, to nothing at reach metres.
func (q *Queue) ShakeAt(strength float32, position fmath.Vec3, reach float32) {
	if reach > 0 {
		push(q, &q.jolts, jolt{within(strength, 0, 1), position, reach})
	}
}

func emptyQueue(f *engine.Frame, q *Queue) {
	if queued := len(q.bursts) + len(q.stamps) + len(q.jolts); queued > 0 {
		f.Budget("effects queued", max(len(q.bursts), len(q.stamps), len(q.jolts))+q.refused, mostQueued)
		clear(q.bursts)
		*q = Queue{bursts: q.bursts[:0], stamps: q.stamps[:0], jolts: q.jolts[:0]}
	}
}
