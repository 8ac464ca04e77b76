package snapshot

import (
	"rengine/engine/asset"
	"rengine/engine/fmath"
)

// Effects is what is drawn over a camera's scene, against its depth.
type Effects struct {
	Decals []Decal // the lowest first
	// DecalTextures has an entry for each decal.
	DecalTextures []Ref[asset.Texture]
	// Spared lists the instances on which no decal falls.
	Spared  []uint32
	Ribbons []Ribbon
	Clouds  []Cloud // one for each texture
	// Swings has an entry for each of the first cameras. Only the picture shakes, so that aiming is steady.
	Swings []Swing
}

// Empty reports whether there is nothing to draw.
func (e *Effects) Empty() bool { return len(e.Decals)+len(e.Ribbons)+len(e.Clouds) == 0 }

// Swing is how far a camera is shaken: aside, in halves of its view's height, and about its axis, in radians.
type Swing struct{ Right, Up, Roll float32 }

// Shake returns the camera of an index as it is drawn. It is turned, which shows as much from afar
// as from near. One without perspective slides.
func (e *Effects) Shake(index int, c Camera) Camera {
	if index >= len(e.Swings) || e.Swings[index] == (Swing{}) {
		return c
	}
	swing := e.Swings[index]
	if aside := c.Right.Scale(swing.Right).Add(c.Up.Scale(swing.Up)).Scale(c.HalfHeight); c.Orthographic {
		c.Eye = c.Eye.Add(aside)
	} else {
		c.Forward = c.Forward.Add(aside).Normalize()
	}
	c.Right = c.Forward.Cross(c.Up.Add(c.Right.Scale(swing.Roll))).Normalize()
	c.Up = c.Right.Cross(c.Forward)
	return c
}

// Finish says how an effect takes light. shaders/effect.glsl has the same numbers.
type Finish float32

// The finishes.
const (
	Lit Finish = iota
	Unlit
	Additive
)

// Cloud is particles that can be drawn in one call.
type Cloud struct {
	Texture   Ref[asset.Texture]
	Particles []Particle
}

// Particle is laid out as shaders/particle.vert reads it.
type Particle struct {
	Position fmath.Vec3
	Radius   float32
	Streak   fmath.Vec3 // how far it is drawn out behind itself
	Angle    float32
	Color    fmath.Vec4
	// Sprite is a drawn shape or, below zero, the number of frames along a side of the texture.
	Sprite float32
	Seed   float32 // for a texture, the frame
	Glow   float32
	Finish Finish // plus Level, if it lies level
}

// Level is added to the Finish of a particle that lies level.
const Level Finish = 4

// Ribbon is one stretch of a trail, laid out as shaders/ribbon.vert reads it.
type Ribbon struct {
	Ends   [2]RibbonEnd
	Glow   float32
	Finish Finish
	_      [2]float32
}

// RibbonEnd is a line across a trail.
type RibbonEnd struct {
	Position fmath.Vec3
	Radius   float32
	Along    fmath.Vec3
	Color    fmath.Vec4
}

// Decal is laid out as shaders/decal.vert reads it.
type Decal struct {
	Center   fmath.Vec3
	Shape    float32
	Rotation fmath.Quat
	Half     fmath.Vec3
	Seed     float32
	Color    fmath.Vec4
	// Border is in metres, and HalfArc in radians.
	Border, Fill, HalfArc, Hole float32
	Embers                      fmath.Vec3
	Heat                        float32 // from 1 down to 0, as the embers cool
	Glow                        float32
	Finish                      Finish
	_                           [2]float32
}
