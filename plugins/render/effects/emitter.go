package effects

import (
	"rengine/engine/asset"
	"rengine/engine/fmath"
)

// Sprite is the look of a particle that has no texture.
type Sprite uint8

// The sprites.
const (
	Dot  Sprite = iota // soft and round, for light
	Puff               // a billow, for dust, smoke and flame
	Chip               // a hard, faceted fragment
	Ring               // a shock wave
	Star               // a four-pointed glint
)

// Emitter throws out particles about its entity's +Y. They live out their time after the entity has gone.
// Queue.Burst takes one for particles that need no entity.
//
// Size and Color are curves: their values are spread evenly over a particle's life, and blended between. Each may have 16.
type Emitter struct {
	// Rate is how many are born each second, and Count how many at once: at the start, and each time that Disabled is cleared.
	Rate     float32 `rengine:"min=0"`
	Count    int32   `rengine:"min=0"`
	Disabled bool
	// Life is in seconds.
	Life float32 `rengine:"default=1,min=0"`
	// Vary is the share by which each particle's life, speed and size may differ, either way.
	Vary float32 `rengine:"min=0,max=1"`

	// Extent is how far from the entity they are born along each of its axes, in metres.
	Extent fmath.Vec3 `rengine:"min=0"`
	// Speed is in metres a second. Below zero they start a life's journey away, and fly in.
	Speed float32
	// They leave at angles from Hollow to Spread degrees off +Y. Spread 180 is every way; 80 to 90 is a ring on the ground.
	Spread float32 `rengine:"min=0,max=180"`
	Hollow float32 `rengine:"min=0,max=180"`
	// Local carries them along as the entity moves.
	Local bool

	// Gravity is in multiples of the Earth's. Below zero they rise.
	Gravity float32
	// Drag is how fast they take on the Wind's velocity: in 1/Drag seconds they are two thirds of the way.
	Drag float32 `rengine:"min=0"`
	Wind fmath.Vec3
	// Turbulence pushes them about, in metres a second squared.
	Turbulence float32 `rengine:"min=0"`
	// Swirl carries them round the vertical through the entity, in radians a second.
	Swirl float32
	// Spin is the fastest that one turns, either way, in radians a second.
	Spin float32 `rengine:"min=0"`
	// With Bounce above zero they keep that share of their speed on meeting a level plane, Floor metres below the entity.
	Bounce float32 `rengine:"min=0,max=1"`
	Floor  float32

	Sprite Sprite `rengine:"enum=Dot|Puff|Chip|Ring|Star"`
	// Texture takes the place of Sprite. It may be a grid of Frames by Frames pictures, which play once over a life.
	Texture asset.Handle[asset.Texture]
	Frames  int32 `rengine:"min=0,max=16"`
	// Size is the width in metres. With no values it is 0.2.
	Size []float32
	// Color with no values is white, and fades out.
	Color []fmath.Color
	// Glow is how much of its own colour a particle gives off as light. Past about 1, it blooms.
	Glow float32 `rengine:"min=0"`
	// Unlit ones keep their colour in any light. Additive ones are light, and hide nothing.
	Unlit    bool
	Additive bool
	// Stretch draws each out over where it was in the last so many seconds, as for sparks and rain.
	Stretch float32 `rengine:"min=0"`
	// Flat lays them level, where the default is to face the camera.
	Flat bool
}
