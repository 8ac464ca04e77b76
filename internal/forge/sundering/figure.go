package main

import (
	"rengine/engine/fmath"
	"rengine/internal/forge/lowpoly"
)

// figure is a model with a body, a head and four limbs. Pairs are left, then right.
type figure struct {
	*lowpoly.Model
	solid, lit *lowpoly.Surface
	body, head lowpoly.Bone
	arms, legs [2]lowpoly.Bone
	hip        float32
	// spinner, unless it is the root, turns once about spin, in degrees, in each loop of a clip.
	spinner lowpoly.Bone
	spin    fmath.Vec3
	floats  bool
}

// newFigure takes the right hip and shoulder.
func newFigure(side team, hip, shoulder fmath.Vec2) *figure {
	f := &figure{Model: &lowpoly.Model{}, hip: hip.Y}
	f.solid, f.lit = f.Surface("solid", 0.7, fmath.Color{}), f.Surface("lit", 0.4, fmath.Hex(side.light))
	f.body = f.Bone("body", lowpoly.Root, v3(0, hip.Y, 0))
	f.head = f.Bone("head", f.body, v3(0, shoulder.Y, 0))
	for i, name := range []string{"left", "right"} {
		f.arms[i] = f.Bone(name+" arm", f.body, v3(sides[i]*shoulder.X, shoulder.Y, 0))
		f.legs[i] = f.Bone(name+" leg", lowpoly.Root, v3(sides[i]*hip.X, hip.Y, 0))
	}
	return f
}

// boots adds both legs.
func (f *figure) boots(apart, width float32, cloth, boot uint32) {
	for i, side := range sides {
		f.On(f.legs[i])
		f.solid.Loft(at(side*apart, 0, 0), 0.4, slice(f.hip, width, width, cloth), slice(0.2, 0.8*width, 0.8*width, cloth))
		f.solid.Loft(at(side*apart, 0, -0.06), 0.3, slice(0.36*f.hip, width, 1.1*width, boot), slice(0, 1.15*width, 1.7*width, boot))
	}
}

// animated adds the clips that the game plays, and returns the model. Those that end are a second long.
func (f *figure) animated() *lowpoly.Model {
	f.Clip("idle", 2.4, f.idle)
	f.Clip("walk", 0.7, f.walk)
	f.Clip("attack", 1, f.attack)
	f.Clip("cast", 1, f.cast)
	f.Clip("fall", 1, f.fall)
	return f.Model
}

func (f *figure) idle(share float32, poses []lowpoly.Pose) {
	poses[f.body].Move.Y = wave(share, 0.03)
	if f.floats {
		poses[f.body].Move.Y = wave(share, 0.1)
	}
	poses[f.head].Turn.Y = wave(share+0.2, 9)
	for i, side := range sides {
		poses[f.arms[i]].Turn.Z = side * (5 + wave(share, 3))
	}
	poses[f.spinner].Turn = f.spin.Scale(share)
}

func (f *figure) walk(share float32, poses []lowpoly.Pose) {
	poses[f.body] = lowpoly.Pose{Turn: v3(-9, wave(share, 9), wave(share, 3)), Move: v3(0, wave(share+share+0.25, 0.05), 0)}
	for i, side := range sides {
		poses[f.legs[i]].Turn.X = wave(share, 44*side)
		poses[f.arms[i]].Turn = v3(wave(share, -24*side), 0, 6*side)
		if f.floats {
			poses[f.body].Turn = v3(-22, 0, wave(share, 4))
			poses[f.arms[i]].Turn = v3(wave(share, 5)-18, 0, 22*side)
		}
	}
	poses[f.spinner].Turn = f.spin.Scale(share)
}

// attack lands its blow at half way, as cast does.
func (f *figure) attack(share float32, poses []lowpoly.Pose) {
	poses[f.body].Turn = v3(keys(share, 0, 6, 10, -20, -14, -5, 0), keys(share, 0, -18, -28, 24, 18, 6, 0), 0)
	poses[f.arms[1]].Turn.X = keys(share, 0, 80, 120, -5, -10, -4, 0)
	poses[f.arms[0]].Turn.X = keys(share, 0, 15, 25, -25, -18, -6, 0)
	poses[f.legs[1]].Turn.X = keys(share, 0, -5, -10, 22, 18, 6, 0)
}

func (f *figure) cast(share float32, poses []lowpoly.Pose) {
	poses[f.body] = lowpoly.Pose{Turn: v3(keys(share, 0, 10, 16, -28, -22, -8, 0), 0, 0), Move: v3(0, keys(share, 0, 0.06, 0.12, -0.18, -0.14, -0.04, 0), 0)}
	for i, side := range sides {
		poses[f.arms[i]].Turn = v3(keys(share, 0, 110, 145, 40, 32, 12, 0), 0, keys(share, 0, 16*side, 22*side, 0, 0, 0, 0))
		poses[f.legs[i]].Turn.X = side * keys(share, 0, 0, 4, 26, 22, 8, 0)
	}
}

func (f *figure) fall(share float32, poses []lowpoly.Pose) {
	poses[lowpoly.Root] = lowpoly.Pose{Turn: v3(keys(share, 0, 14, 88, 78, 86, 86), 0, 0), Move: v3(0, keys(share, 0, 0.25, 0.3, 0.42, 0.3, 0.3), 0)}
	for i, side := range sides {
		poses[f.arms[i]].Turn = v3(keys(share, 0, 60, 20, -10, -10), 0, side*keys(share, 0, 30, 70, 60, 60))
		poses[f.legs[i]].Turn = v3(keys(share, 0, 10, 35, 5, 0), 0, side*keys(share, 0, 14))
	}
}
