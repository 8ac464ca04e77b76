package vulkan

import (
	"rengine/engine"
	"rengine/engine/animation"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/plugins/render"
)

func floor(color uint32) render.Shape {
	return render.Shape{Kind: render.PlaneShape, Size: fmath.V3(400, 1, 400), Color: fmath.Hex(color), Roughness: 0.9}
}

// daylightScene has every shape, metals and plastics, shadows near and far, glow, glass, clouds and fog.
func daylightScene(s *stage) {
	s.spawn(render.Camera{}, looking(fmath.V3(0, 2.6, 6.5), fmath.V3(0, 1.2, 0)), render.Environment{Clouds: 0.45, FogDistance: 160})
	s.spawn(floor(0x7fae5a))
	for i, kind := range []render.ShapeKind{render.BoxShape, render.CylinderShape, render.ConeShape, render.CapsuleShape, render.BoxShape} {
		f := float32(i)
		s.spawn(render.Shape{Kind: render.SphereShape, Color: fmath.Hex(0xffc861), Metallic: 1, Roughness: 0.05 + f/5}, at(1.3*f-2.6, 0.5, 0))
		s.spawn(render.Shape{Kind: render.SphereShape, Color: fmath.Hex(0xd9453b), Roughness: 0.1 + f/5}, at(1.3*f-2.6, 0.5, 1.8))
		s.spawn(render.Shape{Kind: kind, Size: fmath.V3(2, 3, 2), Color: fmath.Hex(0xe8e2d5)}, at(4*f-6, 1.5, -4-2*f*f))
	}
	s.spawn(render.Shape{Kind: render.CapsuleShape, Color: fmath.Hex(0x3b8bd9).WithAlpha(0.5), Roughness: 0.2}, at(4, 1, 0.5))
	s.spawn(render.Shape{Kind: render.SphereShape, Size: fmath.V3(0.5, 0.5, 0.5), Color: fmath.Hex(0x40c0ff), Glow: 6}, at(-4, 0.8, 1))
}

// nightScene has 400 point lights and a spot.
func nightScene(s *stage) {
	night := render.Environment{Sky: fmath.Hex(0x05070f), Horizon: fmath.Hex(0x1a2140), Ground: fmath.Hex(0x05070f), ToneMap: render.Filmic}
	s.spawn(render.Camera{}, looking(fmath.V3(0, 9, 14), fmath.V3(0, 0, 2)), night)
	s.spawn(render.Sun{Color: fmath.Hex(0x8090ff), Intensity: 0.03, NoShadow: true}, render.Shape{Kind: render.PlaneShape, Size: fmath.V3(24, 1, 18), Color: fmath.Hex(0xb0b0b0)})
	for i := range 400 {
		color, place := fmath.HSV(fmath.Mod(float32(i)*0.618, 1), 0.8, 1), at(float32(i%20)*1.2-11.4, 0.4, 8.5-float32(i/20)*0.9)
		s.spawn(render.PointLight{Color: color, Intensity: 0.12, Range: 1}, place,
			render.Shape{Size: fmath.V3(0.1, 0.1, 0.1), Color: color, Glow: 5})
	}
	s.spawn(render.SpotLight{Intensity: 40, Angle: 22, Sharpness: 0.8}, looking(fmath.V3(-4, 6, 6), fmath.V3(0, 0, 4)))
}

func texture(s *stage, width, height int, texel func(u, v float32) fmath.Color) asset.Handle[asset.Texture] {
	t := &asset.Texture{Width: width, Height: height}
	for i := range width * height {
		c := texel((float32(i%width)+0.5)/float32(width), (float32(i/width)+0.5)/float32(height))
		t.Pixels = append(t.Pixels, byte(c.R*255), byte(c.G*255), byte(c.B*255), byte(c.A*255))
	}
	return add(s, t)
}

// mapsScene has all five maps, a cut-out and its shadow, vertex colours, and a panorama in a mirror.
func mapsScene(s *stage) {
	checks := texture(s, 64, 64, func(u, v float32) fmath.Color {
		if (u < 0.5) == (v < 0.5) {
			return fmath.RGB(0.9, 0.9, 0.85)
		}
		return fmath.Color{R: 0.2, G: 0.35, B: 0.4}
	})
	panorama := texture(s, 128, 64, func(u, v float32) fmath.Color { return fmath.HSV(u, 0.5, 1-0.8*v) })
	s.spawn(render.Camera{}, looking(fmath.V3(0, 1.6, 3), fmath.V3(0, 0.6, 0)), render.Environment{Panorama: panorama})
	s.spawn(render.Shape{Kind: render.PlaneShape, Size: fmath.V3(12, 1, 8), Texture: checks, Tiling: fmath.V2(6, 4)})
	s.spawn(render.Shape{Kind: render.SphereShape, Metallic: 1, Roughness: 0.01}, at(-1.9, 0.5, 0))

	bumpy := asset.DefaultMaterial()
	bumpy.BaseColor, bumpy.Metallic, bumpy.Emissive = fmath.Hex(0xd08040), 1, fmath.Hex(0x004020)
	for _, textureMap := range bumpy.Maps() {
		textureMap.Texture = checks
	}
	bumpy.NormalMap.Texture = texture(s, 64, 64, func(u, v float32) fmath.Color {
		return fmath.RGB(0.5+0.3*fmath.Sin(u*25), 0.5+0.3*fmath.Sin(v*25), 0.9)
	})
	cube := asset.Named[asset.Mesh]("builtin/cube")
	s.spawn(render.Mesh{Asset: cube, Material: add(s, &bumpy)}, at(-0.6, 0.5, 0))

	lattice := asset.DefaultMaterial()
	lattice.AlphaMode, lattice.DoubleSided = asset.AlphaMask, true
	lattice.BaseColorMap = asset.TextureMap{Texture: checks, Scale: fmath.V2(2, 2), Rotation: 0.785}
	s.spawn(render.Mesh{Asset: cube, Material: add(s, &lattice)}, at(0.7, 0.55, 0))
	s.spawn(render.Mesh{Asset: add(s, &asset.Mesh{
		Positions: []fmath.Vec3{{X: -0.5}, {X: 0.5}, {Y: 1.2}}, Colors: []fmath.Vec4{{X: 1, W: 1}, {Y: 1, W: 1}, {Z: 1, W: 1}},
	})}, at(2, 0, 0))
}

// camerasScene has a split screen with an orthographic half, an inset, text, a notice and debug lines.
func camerasScene(s *stage) {
	eye := looking(fmath.V3(3, 3, 5), fmath.Vec3{})
	s.spawn(render.Camera{Order: 1, Viewport: render.Viewport{X: 0.4, Y: 0.55, Width: 0.2, Height: 0.3}}, looking(fmath.V3(0, 3, 0.1), fmath.Vec3{}))
	s.spawn(render.Camera{Viewport: render.Viewport{Width: 0.49, Height: 1}}, eye)
	s.spawn(render.Camera{Orthographic: true, Height: 4, Viewport: render.Viewport{X: 0.51, Width: 0.49, Height: 1}}, eye)
	s.spawn(floor(0x7fae5a), at(0, -0.5, 0), render.Text{Value: "Größe 12", Size: 70, Anchor: render.BottomRight, Background: fmath.Hex(0)})
	s.spawn(render.Shape{Color: fmath.Hex(0xd9453b)}, render.Text{Value: "box", Size: 60, Font: render.Bold, Anchor: render.InWorld})
	s.app.SetNotice("test", "a.go:1:2: no")
}

func debugLines(app *engine.App) {
	app.AddSystem(engine.Update, engine.Run(func(frame *engine.Frame) {
		frame.Line(fmath.V3(-2, 0, 0), fmath.V3(2, 0, 0), fmath.Hex(0xff00ff))
		frame.Line(fmath.V3(0, 0, -2), fmath.V3(0, 0, 50), fmath.Hex(0x0000ff))
		frame.Text("debug")
	}))
}

// armModel is a column of two joints with a morph target that swells its middle. Its clip bends it.
func armModel(s *stage) asset.Handle[asset.Model] {
	const rings, sides = 9, 12
	arm := &asset.Mesh{Targets: make([]asset.MorphTarget, 1)}
	for i := range uint32(rings * sides) {
		up, angle := float32(i/sides)/(rings-1), float32(i%sides)*2*fmath.Pi/sides
		out, upper := fmath.V3(fmath.Sin(angle), 0, fmath.Cos(angle)), fmath.Smoothstep(0.3, 0.7, up)
		arm.Positions = append(arm.Positions, out.Scale(0.2).Add(fmath.V3(0, 2*up, 0)))
		arm.Joints, arm.Weights = append(arm.Joints, [4]uint16{0, 1}), append(arm.Weights, fmath.V4(1-upper, upper, 0, 0))
		arm.Targets[0].Positions = append(arm.Targets[0].Positions, out.Scale(0.3*fmath.Sin(up*fmath.Pi)))
		if next := i - i%sides + (i+1)%sides; i >= sides {
			arm.Indices = append(arm.Indices, i, i-sides, next, next, i-sides, next-sides)
		}
	}
	one, bent := fmath.V3(1, 1, 1), fmath.QuatAxisAngle(fmath.V3(0, 0, -1), 1.4)
	return add(s, &asset.Model{
		Nodes: []asset.Node{{Parent: -1, Scale: one, Weights: []float32{0}}, {Position: fmath.V3(0, 1, 0), Scale: one}},
		Parts: []asset.Part{{Mesh: add(s, arm)}},
		Skins: []asset.Skin{{Joints: []int{0, 1}, InverseBind: []fmath.Mat4{fmath.Mat4Identity(), at(0, -1, 0).Matrix()}}},
		Clips: []asset.Clip{{Name: "bend", Duration: 1, Tracks: []asset.Track{
			{Node: 1, Property: asset.TrackRotation, Times: []float32{0}, Values: []float32{bent.X, bent.Y, bent.Z, bent.W}},
		}}},
	})
}

// posesScene shows one model at rest, skinned, morphed, and both in a mirror image.
func posesScene(s *stage) {
	s.spawn(render.Camera{}, looking(fmath.V3(0, 2, 4), fmath.V3(0, 0.9, 0)))
	s.spawn(floor(0x909090))
	arm, swell := render.Model{Asset: armModel(s), Tint: fmath.Hex(0xe0903c)}, []animation.Morph{{Target: "0", Weight: 1}}
	mirrored := at(2.8, 0, 0)
	mirrored.Scale.X = -1
	s.spawn(arm, at(-2.8, 0, 0))
	s.spawn(arm, at(-1.8, 0, 0), animation.Player{Clip: "bend"})
	s.spawn(arm, at(0.3, 0, 0), animation.Player{Morphs: swell})
	s.spawn(arm, mirrored, animation.Player{Clip: "bend", Morphs: swell})
}
