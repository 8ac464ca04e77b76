package render

import (
	"rengine/engine/asset"
	"rengine/engine/fmath"
)

// Sun lights the whole world along its entity's -Z, and casts shadows. One that
// is not rotated, like the one in a scene that has none, is an afternoon sun.
// Of several, the first counts.
type Sun struct {
	Color fmath.Color `rengine:"default=1 0.97 0.9 1"`
	// Intensity is 1 in daylight. At 0 the sun is off, unless every field is zero.
	Intensity float32 `rengine:"default=1,min=0"`
	// ShadowDistance is how far from the camera shadows reach, in metres. Nearer is sharper.
	ShadowDistance float32 `rengine:"default=60,min=0"`
	NoShadow       bool
}

// PointLight shines all around its entity. It casts no shadow. A scene may have hundreds.
type PointLight struct {
	Color fmath.Color `rengine:"default=1 1 1 1"`
	// Intensity is the brightness at 1 m, where daylight is 1. It falls with the
	// square of the distance. At 0 the light is off, unless every field is zero.
	Intensity float32 `rengine:"default=5,min=0"`
	// Range is where the light ends, in metres. A light costs by the area it covers.
	Range float32 `rengine:"default=10,min=0"`
}

// SpotLight is a [PointLight] that shines in a cone about its entity's -Z.
type SpotLight struct {
	Color     fmath.Color `rengine:"default=1 1 1 1"`
	Intensity float32     `rengine:"default=20,min=0"`
	Range     float32     `rengine:"default=20,min=0"`
	// Angle is from the cone's axis to its edge, in degrees.
	Angle float32 `rengine:"default=30,min=0,max=90"`
	// Sharpness runs from 0, which fades all the way from the axis, to 1, a hard edge.
	Sharpness float32 `rengine:"min=0,max=1"`
}

// ToneMap is how light that is too bright for a display is shown.
type ToneMap uint8

// The tone maps.
const (
	Neutral ToneMap = iota // keeps colours as they were chosen, and rolls off highlights
	Filmic                 // has more contrast, and bleaches bright colours
	Clipped                // cuts off at white
)

// Environment is the sky, the light that it gives, the air, and the camera's
// response. Put one on any entity. Its zero value is a clear day.
type Environment struct {
	// The sky runs from Sky overhead through Horizon to Ground below.
	Sky     fmath.Color `rengine:"default=0.33 0.58 0.92 1"`
	Horizon fmath.Color `rengine:"default=0.8 0.88 0.95 1"`
	Ground  fmath.Color `rengine:"default=0.45 0.5 0.56 1"`
	// Panorama is an equirectangular image that replaces those colours, the clouds and the sun's disc.
	Panorama asset.Handle[asset.Texture]
	// Clouds is how much of the sky they cover.
	Clouds float32 `rengine:"min=0,max=1"`
	// Ambient scales the light from the sky. Left at 0 it is 1.
	Ambient float32 `rengine:"default=1,min=0"`
	// FogDistance is where fog hides nearly everything, in metres. At 0 there is none.
	FogDistance float32 `rengine:"min=0"`
	// FogColor, left at zero, is the Horizon's.
	FogColor fmath.Color
	// Exposure is in stops: 1 is twice as bright, -1 half.
	Exposure float32
	ToneMap  ToneMap `rengine:"enum=Neutral|Filmic|Clipped"`
	// Bloom scales the halo of bright things. Left at 0 it is 1.
	Bloom   float32 `rengine:"default=1,min=0"`
	NoBloom bool
}
