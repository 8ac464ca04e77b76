package nav

import (
	"cmp"
	"fmt"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/nav/internal/solid"
)

// Zone makes the ground in a box round its entity dear to cross, or forbidden: a swamp, a fire, a tower
// that is no static collider. The box is scaled with the entity but not turned,
// and is rounded to 1/16 m. Moving it rebuilds tiles.
type Zone struct {
	// Size is the box's whole width, height and depth.
	Size fmath.Vec3 `rengine:"default=4 4 4"`
	// Cost is how many metres of plain ground one metre of it is worth, from 1 to 30. It changes no speed.
	Cost float32 `rengine:"default=4,min=1,max=30"`
	// Blocked keeps agents from walking in. They can still be pushed in.
	Blocked bool
}

// zone is a Zone as the tiles have it.
type zone struct {
	box  fmath.AABB
	cost uint8
}

type zoneColumns = engine.Columns[struct {
	Entities []engine.Entity
	Zones    []Zone
}]

// followZones marks the tiles of the zones that differ from the last tick's.
func (s *simulation) followZones(all zoneColumns) {
	if len(s.layers) == 0 {
		s.source.zones = nil
		return
	}
	known, count := s.source.zones, 0
	for run := range all.All() {
		for i, entity := range run.Entities {
			now := s.readZone(entity, &run.Zones[i])
			switch {
			case count == len(known):
				known = append(known, now)
				s.mark(now.box)
			case known[count] != now:
				s.mark(known[count].box)
				s.mark(now.box)
				known[count] = now
			}
			count++
		}
	}
	for _, gone := range known[count:] {
		s.mark(gone.box)
	}
	s.source.zones = known[:count]
}

func (s *simulation) readZone(entity engine.Entity, z *Zone) zone {
	if !within(z.Size, mostDistance) || z.Cost != 0 && !between(z.Cost, 1, mostCost) {
		s.refuse(entity, fmt.Errorf("a Zone has the Size %v and the Cost %v; the most are %d and %d, and the least Cost is 1", z.Size, z.Cost, mostDistance, mostCost),
			"both are set to their defaults")
		z.Size, z.Cost = fmath.Vec3{}, 0
	}
	place := s.worldPose(entity)
	read := zone{fmath.AABBAround(place.Position, cmp.Or(z.Size, fmath.V3(4, 4, 4)).Mul(place.Scale).Abs()), packCost(cmp.Or(z.Cost, 4))}
	if !within(read.box.Min, mostValue) || !within(read.box.Max, mostValue) {
		return zone{}
	}
	read.box = fmath.AABB{Min: snapped(read.box.Min), Max: snapped(read.box.Max)}
	if z.Blocked {
		read.cost = solid.Blocked
	}
	return read
}

// snapped rounds to sixteenths of a metre, so that a zone on a body that trembles does not rebuild its tiles in every tick.
func snapped(v fmath.Vec3) fmath.Vec3 {
	const steps = 16
	v = v.Scale(steps)
	return fmath.V3(fmath.Round(v.X), fmath.Round(v.Y), fmath.Round(v.Z)).Scale(1.0 / steps)
}

// worldPose is this tick's, where a GlobalTransform is the last one's.
func (s *simulation) worldPose(entity engine.Entity) engine.Transform {
	pose := engine.At(fmath.Vec3{})
	for ; entity != 0; entity = s.tick.Parent(entity) {
		if own, ok := s.transforms.Read(entity); ok {
			pose = own.Mul(pose)
		}
	}
	return pose
}
