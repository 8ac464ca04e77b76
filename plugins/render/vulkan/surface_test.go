package vulkan

import (
	"testing"

	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/plugins/render"
)

var cube = asset.Named[asset.Mesh]("builtin/cube")

func TestABoxThatIsScaledFlatIsStillLit(t *testing.T) {
	s := newStage(t, render.Low)
	darkroom(s)
	flattened := at(0, 0, 0)
	flattened.Scale.Z = 0
	s.spawn(render.Shape{Roughness: 1}, flattened)
	s.spawn(render.PointLight{Intensity: 2, Range: 100}, at(0, 0, 2))
	s.wantCentre("a wall of no thickness", grey(0.5*1.01))
}

func TestATintFadesAMaterialEvenlyWhateverItsAlphaMode(t *testing.T) {
	s := newStage(t, render.Low)
	darkroom(s)
	entity := s.spawn()
	for _, c := range []struct {
		what  string
		mode  asset.AlphaMode
		alpha float32
		want  uint32
	}{
		{"a cut-out's solid part", asset.AlphaMask, 0.6, 0x400000},
		{"a cut-out's hole", asset.AlphaMask, 0.4, 0},
		{"an opaque material whose texture is clear", asset.AlphaOpaque, 0, 0x400000},
		{"a blended material", asset.AlphaBlend, 0.5, 0x200000},
	} {
		material := asset.DefaultMaterial()
		material.Unlit, material.AlphaMode = true, c.mode
		material.BaseColorMap.Texture = texture(s, 1, 1, func(_, _ float32) fmath.Color { return fmath.Color{R: 1, A: c.alpha} })
		s.insert(entity, render.Mesh{Asset: cube, Material: add(s, &material), Tint: fmath.RGB(1, 1, 1).WithAlpha(0.25)})
		s.wantCentre(c.what, c.want)
	}
}

func TestASkinUnderAMirroredNodeIsNotInsideOut(t *testing.T) {
	s := newStage(t, render.Low)
	darkroom(s)
	material := asset.DefaultMaterial()
	material.Unlit = true
	whole := fmath.V4(1, 0, 0, 0)
	triangle := &asset.Mesh{
		Positions: []fmath.Vec3{{X: -2, Y: -1}, {Y: -1}, {X: -1, Y: 1}},
		Joints:    make([][4]uint16, 3), Weights: []fmath.Vec4{whole, whole, whole},
	}
	s.spawn(at(-1, 0, 0), render.Model{Asset: add(s, &asset.Model{
		Nodes: []asset.Node{{Parent: -1, Scale: fmath.V3(-1, 1, 1)}},
		Parts: []asset.Part{{Mesh: add(s, triangle), Material: add(s, &material)}},
		Skins: []asset.Skin{{Joints: []int{0}, InverseBind: []fmath.Mat4{fmath.Mat4Identity()}}},
	})})
	s.wantCentre("the triangle's front", 0xffffff)
}

func TestATextureThatIsSetInEveryFrameKeepsOnlyAFewCopies(t *testing.T) {
	const side = 256
	s := newStage(t, render.Lowest)
	canvas, stats := asset.Named[asset.Texture]("generated/canvas"), resource[render.Stats](s)
	s.spawn(render.Shape{Texture: canvas})
	var early int
	for frame := range 2 * idleFrames {
		s.must(asset.Set(asset.From(s.app), canvas, &asset.Texture{Width: side, Height: side, Pixels: make([]byte, side*side*4)}))
		if s.frame(); frame == 4*framesInFlight {
			early = stats.Memory
		}
	}
	if stats.Memory > early {
		t.Errorf("memory grew from %d to %d", early, stats.Memory)
	}
}
