package main

import (
	"rengine/engine/fmath"
	"rengine/internal/forge/lowpoly"
)

// creep is a digger 1.3 m tall, under a hood of its team's paint.
func creep(side team) *lowpoly.Model {
	f := newFigure(side, fmath.V2(0.16, 0.36), fmath.V2(0.34, 0.74))
	s := f.solid
	f.boots(0.16, 0.18, iron, iron)
	f.On(f.body)
	s.Loft(at(0, 0, 0), 0.59, slice(0.85, 0.44, 0.4, side.deep), slice(0.3, 0.64, 0.56, side.deep))
	f.On(f.head)
	s.Loft(at(0, 0, 0), 0.59, slice(1.3, 0, 0, side.paint), slice(1.12, 0.54, 0.54, side.paint), slice(0.92, 0.8, 0.8, iron), slice(0.9, 0.5, 0.5, iron), slice(0.72, 0.46, 0.46, iron))
	block(f.lit, at(0, 0.82, -0.24), 0.26, 0.07, 0.05, side.light)
	for i, x := range sides {
		f.On(f.arms[i])
		block(s, at(0.38*x, 0.56, 0), 0.15, 0.38, 0.17, iron)
	}
	pick := at(0.39, 0.42, 0).Mul(turned(-65, 0, 0))
	block(s, pick.Mul(at(0, 0.25, 0)), 0.06, 0.7, 0.06, leather)
	gem(s, pick.Mul(at(0, 0.58, 0)).Mul(turned(90, 0, 0)), 0.16, 0.22, 0.34, ivory, ivory)
	return f.animated()
}

// building is a model with a crystal that turns and hovers, and drops when it falls.
type building struct {
	*lowpoly.Model
	solid, lit     *lowpoly.Surface
	crystal, crown lowpoly.Bone
}

func newBuilding(side team, crystal float32) building {
	m := &lowpoly.Model{}
	return building{m, m.Surface("solid", 0.85, fmath.Color{}), m.Surface("lit", 0.25, fmath.Hex(side.paint).Lerp(fmath.RGB(0, 0, 0), 0.15)),
		m.Bone("crystal", lowpoly.Root, v3(0, crystal, 0)), m.Bone("crown", lowpoly.Root, v3(0, crystal, 0))}
}

// animated takes how far the building sinks when it falls.
func (b building) animated(sinks float32) *lowpoly.Model {
	b.Clip("idle", 4, func(share float32, poses []lowpoly.Pose) {
		poses[b.crystal] = lowpoly.Pose{Turn: v3(0, 180*share, 0), Move: v3(0, wave(share, 0.14), 0)}
		poses[b.crown].Turn.Y = -90 * share
	})
	b.Clip("fall", 1.6, func(share float32, poses []lowpoly.Pose) {
		poses[lowpoly.Root] = lowpoly.Pose{Turn: v3(keys(share, 0, -2, 5, 13), 0, keys(share, 0, 2, -3, 9)), Move: v3(0, -sinks*share*share, 0)}
		poses[b.crystal] = lowpoly.Pose{Turn: v3(keys(share, 0, 10, 65), 0, 0), Move: v3(0, keys(share, 0, 0.2, -0.9), 0)}
		poses[b.crown].Move.Y = keys(share, 0, -3)
	})
	return b.Model
}

// tower is 7 m tall, with a radius of 1.6. Its footing goes below the origin, for uneven ground.
func tower(side team) *lowpoly.Model {
	b := newBuilding(side, 6.2)
	s := b.solid
	s.Loft(at(0, 0, 0), 0.59, slice(5.1, 2.5, 2.5, side.deep), slice(5.1, 3, 3, side.paint), slice(4.5, 3, 3, oldStone), slice(4, 1.9, 1.9, stone), slice(1.3, 2.3, 2.3, side.paint),
		slice(0.9, 2.5, 2.5, oldStone), slice(0.6, 3.1, 3.1, oldStone), slice(-0.4, 3.2, 3.2, oldStone))
	for i := range 4 {
		face, corner := turned(0, 90*float32(i), 0), turned(0, 45+float32(90*float32(i)), 0)
		s.Loft(face.Mul(at(0, 0, 1.2)), 0.1, slice(4.3, 0.72, 0.1, side.paint), slice(2.5, 0.72, 0.1, side.paint), slice(2, 0, 0.1, side.paint))
		s.Loft(corner.Mul(at(0, 0, 1.25)), 0.2, slice(2.2, 0.4, 0.1, stone), slice(1.2, 0.55, 0.6, stone), slice(-0.4, 0.6, 0.8, stone))
		s.Loft(corner.Mul(at(0, 5, 1.25)), 0.2, slice(1, 0.4, 0.3, stone), slice(0.6, 0.75, 0.5, stone), slice(0, 0.8, 0.55, stone))
	}
	b.On(b.crystal)
	gem(b.lit, at(0, 6.1, 0), 1.3, 1, 0.8, side.light, side.paint)
	return b.animated(4.2)
}

// core is a crystal 7 m tall in a cradle with a radius of 2.5.
func core(side team) *lowpoly.Model {
	b := newBuilding(side, 4)
	s := b.solid
	s.Loft(at(0, 0, 0), 0.59, slice(1.1, 2.4, 2.4, side.deep), slice(1.1, 3.2, 3.2, stone), slice(0.6, 3.6, 3.6, side.paint), slice(0.55, 4.5, 4.5, oldStone),
		slice(0.3, 5, 5, oldStone), slice(-0.4, 5, 5, oldStone))
	for i := range 4 {
		claw := turned(0, 45+float32(90*float32(i)), 0).Mul(at(0, 0.3, 1.75)).Mul(turned(16, 0, 0))
		s.Loft(claw, 0.3, slice(2.1, 0.7, 0.6, stone), slice(0, 1.1, 0.9, stone))
		s.Loft(claw.Mul(at(0, 2, 0)).Mul(turned(-32, 0, 0)), 0.3, slice(1.5, 0, 0, brass), slice(0.45, 0.6, 0.5, side.paint), slice(0, 0.78, 0.7, side.paint))
		b.On(b.crown)
		gem(b.lit, turned(0, 90*float32(i), 0).Mul(at(0, 5, 2.1)), 0.5, 0.6, 0.6, side.light, side.paint)
		b.On(lowpoly.Root)
	}
	b.On(b.crystal)
	b.lit.Loft(at(0, 0, 0), 0.7, slice(7, 0, 0, side.light), slice(5.2, 2.3, 2.3, side.paint), slice(3.3, 2, 2, side.deep), slice(1.4, 0, 0, side.deep))
	return b.animated(2.4)
}
