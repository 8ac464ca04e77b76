package render

import (
	"cmp"

	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/plugins/render/internal/snapshot"
)

// daylight is the light of a sun of intensity 1. With the sky's, it takes a white floor to about white.
const daylight = 1.25

var (
	afternoon  = fmath.V3(-0.52, 0.72, 0.46).Normalize()
	defaultSun = Sun{Intensity: 1}
)

func light(color, fallback fmath.Color, intensity float32) fmath.Vec3 {
	return cmp.Or(color, fallback).Linear().XYZ().Scale(positiveOr(intensity, 0))
}

func (s Sun) extract(rotation fmath.Quat) snapshot.Sun {
	s = cmp.Or(s, defaultSun)
	sun := snapshot.Sun{Toward: rotation.Rotate(fmath.Forward()).Neg().Normalize(), Color: light(s.Color, fmath.RGB(1, 0.97, 0.9), s.Intensity*daylight)}
	if sun.Toward == fmath.Forward().Neg() || !(sun.Toward.LengthSquared() > 0.5) {
		sun.Toward = afternoon
	}
	if !s.NoShadow && s.Intensity > 0 {
		sun.ShadowDistance = positiveOr(s.ShadowDistance, 60)
	}
	return sun
}

func (p PointLight) extract(position fmath.Vec3) snapshot.Light {
	p = cmp.Or(p, PointLight{Intensity: 5})
	reach := positiveOr(p.Range, 10)
	return snapshot.Light{Position: position, InverseRange2: 1 / (reach * reach), Color: light(p.Color, white, p.Intensity), ConeBias: 1}
}

func (s SpotLight) extract(position, direction fmath.Vec3) snapshot.Light {
	s = cmp.Or(s, SpotLight{Intensity: 20})
	l := PointLight{s.Color, s.Intensity, positiveOr(s.Range, 20)}.extract(position)
	angle := fmath.Radians(min(positiveOr(s.Angle, 30), 90))
	outer, inner := fmath.Cos(angle), fmath.Cos(angle*min(positiveOr(s.Sharpness, 0), 1))
	l.Direction, l.ConeScale = direction.Normalize(), 1/max(inner-outer, 1e-3)
	l.ConeBias = -outer * l.ConeScale
	return l
}

func addLight(world *snapshot.World, l snapshot.Light) {
	if l.Color != (fmath.Vec3{}) {
		world.Lights = append(world.Lights, l)
	}
}

// addModelLights adds the lights of a model's file. A directional one becomes the sun.
func (v *visual) addModelLights(world *snapshot.World, nodes []fmath.Mat4) {
	const faintest = 0.01 // where a light without a range ends
	for _, l := range v.template.source.Value.Lights {
		placed := v.matrix.Mul(nodes[l.Node])
		position, direction := placed.Translation(), placed.Direction(fmath.Forward())
		intensity := l.Intensity * v.shown.lights / fmath.Pi
		reach := positiveOr(l.Range, fmath.Sqrt(intensity/faintest))
		switch l.Kind {
		case asset.PointLight:
			addLight(world, PointLight{l.Color, intensity, reach}.extract(position))
		case asset.SpotLight:
			addLight(world, SpotLight{l.Color, intensity, reach, fmath.Degrees(l.OuterAngle), l.InnerAngle / l.OuterAngle}.extract(position, direction))
		case asset.DirectionalLight:
			world.Sun = Sun{Color: l.Color, Intensity: intensity}.extract(fmath.Quat{})
			world.Sun.Toward = direction.Neg().Normalize()
		}
	}
}

func (e Environment) extract(assets *asset.Server) snapshot.Environment {
	// Fog lets exp(-(distance × density)²) through, which is 2% at FogDistance.
	const fogDepth, skyShare = 2, 0.9
	horizon := light(e.Horizon, fmath.RGB(0.8, 0.88, 0.95), 1)
	out := snapshot.Environment{
		Sky: snapshot.Sky{
			Zenith: light(e.Sky, fmath.RGB(0.33, 0.58, 0.92), 1), Horizon: horizon, Ground: light(e.Ground, fmath.RGB(0.45, 0.5, 0.56), 1),
			Panorama: find(assets, e.Panorama),
		},
		Clouds: min(positiveOr(e.Clouds, 0), 1), Ambient: positiveOr(e.Ambient, 1) * skyShare,
		FogColor: horizon, Exposure: positiveOr(fmath.Pow(2, e.Exposure), 1),
		Filmic: e.ToneMap == Filmic, Clipped: e.ToneMap == Clipped,
	}
	if e.FogColor != (fmath.Color{}) {
		out.FogColor = e.FogColor.Linear().XYZ()
	}
	if e.FogDistance > 0 {
		out.FogDensity = fogDepth / e.FogDistance
	}
	if !e.NoBloom {
		out.Bloom = positiveOr(e.Bloom, 1)
	}
	return out
}
