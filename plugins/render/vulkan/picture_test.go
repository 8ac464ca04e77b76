package vulkan

import (
	"math"
	"strings"
	"testing"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/plugins/render"
)

// darkroom looks down -Z at the origin, with no light, and shows values as they are.
func darkroom(s *stage) (sun engine.Entity) {
	black := fmath.Hex(0)
	s.spawn(render.Camera{}, at(0, 0, 4), render.Environment{Sky: black, Horizon: black, Ground: black, ToneMap: render.Clipped, NoBloom: true})
	return s.spawn(render.Sun{NoShadow: true})
}

func flat(rgb uint32) render.Shape { return render.Shape{Color: fmath.Hex(rgb), Unlit: true} }

func grey(linear float64) uint32 {
	return uint32(255*(1.055*math.Pow(linear, 1/2.4)-0.055)+0.5) * 0x010101
}

func TestAnUnlitColourIsShownAsItWasTyped(t *testing.T) {
	s := newStage(t, render.Low)
	s.spawn(render.Camera{}, at(0, 0, 4), render.Environment{})
	s.spawn(flat(0xc87808))
	s.wantCentre("at Low", 0xc87808)
	resource[render.Settings](s).Resolution = 0.5
	s.wantCentre("at half the resolution", 0xc87808)
	s.setQuality(render.High)
	s.wantCentre("at High", 0xc87808)
}

func TestALightFallsOffWithTheSquareOfDistance(t *testing.T) {
	s := newStage(t, render.Low)
	darkroom(s)
	s.spawn(render.Shape{Roughness: 1}, at(0, 0, -0.5))
	lamp := s.spawn(render.PointLight{Intensity: 2, Range: 100})
	for _, distance := range []float64{2, 4} {
		s.insert(lamp, at(0, 0, float32(distance)))
		// Lambert, and the GGX term of a fully rough plastic seen and lit head on: 0.04 / 4.
		s.wantCentre("a white wall", grey(2/(distance*distance)*1.01))
	}
}

func TestTransparentThingsBlendFromBackToFront(t *testing.T) {
	s := newStage(t, render.Low)
	darkroom(s)
	red, blue := flat(0xff0000), flat(0x0000ff)
	red.Color.A, blue.Color.A, blue.Kind = 0.5, 0.5, render.SphereShape
	s.spawn(red)
	ball := s.spawn(blue, at(0, 0, -2))
	s.wantCentre("red before blue", 0x800040)
	s.insert(ball, at(0, 0, 2))
	s.wantCentre("blue before red", 0x400080)
}

func TestThePictureFollowsTheWorld(t *testing.T) {
	s := newStage(t, render.Low)
	darkroom(s)
	box := s.spawn(flat(0xff0000))
	s.wantCentre("spawned", 0xff0000)
	s.insert(box, flat(0x00ff00))
	s.wantCentre("recoloured", 0x00ff00)
	s.insert(box, at(3, 0, 0))
	s.wantCentre("moved away", 0)
	hidden := flat(0x00ff00)
	hidden.Hidden = true
	s.insert(box, at(0, 0, 0), hidden)
	s.wantCentre("hidden", 0)
	s.do(func(c *engine.Commands) { engine.Remove[render.Shape](c, box); c.Insert(box, flat(0x0000ff)) })
	s.wantCentre("removed and added in one frame", 0x0000ff)
	s.do(func(c *engine.Commands) { c.Destroy(box) })
	s.wantCentre("destroyed", 0)
}

func TestThePictureFollowsARestore(t *testing.T) {
	s := newStage(t, render.Low, func(app *engine.App) {
		var first engine.Entity
		app.AddSystem(engine.FixedUpdate, engine.Run(func(tick *engine.Tick, commands *engine.Commands) {
			if tick.Number == 1 {
				first = commands.Spawn(engine.At(fmath.Vec3{}), flat(0xff0000))
			} else {
				commands.Destroy(first)
				commands.Spawn(engine.At(fmath.V3(0, 0, 1)), flat(0x00ff00))
			}
		}))
	})
	darkroom(s)
	s.must(s.app.Step())
	s.wantCentre("at first", 0xff0000)
	saved := s.app.Snapshot()
	s.must(s.app.Step())
	s.wantCentre("later", 0x00ff00)
	s.must(s.app.Restore(saved))
	s.wantCentre("restored", 0xff0000)
	if count := resource[render.Stats](s).Instances; count != 1 {
		t.Errorf("%d instances after the restore", count)
	}
}

func TestAMissingModelShowsAPlaceholderUntilItsFileAppears(t *testing.T) {
	s := newStage(t, render.Low)
	darkroom(s)
	s.spawn(render.Model{Asset: asset.Named[asset.Model]("assets/late.obj")}, at(0.125, 0.125, 0))
	if got := s.shot().RGBAAt(stageWidth/2, stageHeight/2); got.R < 40 || got.G > 2 || got.B != got.R {
		t.Errorf("the placeholder is %v, want magenta", got)
	}
	s.write("assets/late.obj", []byte("v 9 9 0\nv 10 9 0\nv 9 10 0\nf 1 2 3\n"))
	s.frame()
	s.wantCentre("with the model out of sight", 0)
}

func TestAShaderReloadsAndAnErrorKeepsTheLastGoodOne(t *testing.T) {
	s := newStage(t, render.Low)
	darkroom(s)
	save := func(source string) {
		s.write("assets/paint.glsl", []byte(source))
		s.must(s.app.Draw())
	}
	shader := render.Shader{Asset: asset.Named[asset.Shader]("assets/paint.glsl"), Params: fmath.V4(1, 0, 0, 0), Margin: 50}
	save("void surface(inout Surface s) { s.color = s.params.xyz; }")
	box := s.spawn(flat(0xffffff), shader)
	s.wantCentre("first shader", 0xff0000)

	save("void surface(inout Surface s) {\n\ts.color = nonsense;\n}")
	asset.From(s.app).Flush()
	s.must(s.app.Draw())
	if notices := s.app.Notices(); len(notices) != 1 || !strings.Contains(notices[0].Text, "assets/paint.glsl:2: 'nonsense'") {
		t.Errorf("the notices are %q", notices)
	}
	s.app.SetNotice("assets", "") // it would cover the box
	s.wantCentre("broken shader", 0xff0000)

	save("void vertex(inout Vertex v) { v.position.x -= 50.0; }\nvoid surface(inout Surface s) { if (s.uv.x < 0.1) discard; s.color = s.params.yxz; }")
	s.insert(box, at(50, 0, 0))
	s.wantCentre("mended shader, which moves its vertices into sight", 0x00ff00)
	if problems := asset.From(s.app).Problems(); len(problems) != 0 {
		t.Errorf("the problems are still %q", problems)
	}
	s.insert(box, at(0, 0, 0))
	s.do(func(c *engine.Commands) { engine.Remove[render.Shader](c, box) })
	s.wantCentre("without the shader", 0xffffff)
}

func TestAMaterialBringsItsOwnShaderAndParameters(t *testing.T) {
	s := newStage(t, render.Low)
	darkroom(s)
	s.write("assets/own.glsl", []byte("void surface(inout Surface s) { s.color = s.materialParams[2].xyz; }"))
	material := asset.DefaultMaterial()
	material.Unlit, material.Shader, material.Params[2] = true, asset.Named[asset.Shader]("assets/own.glsl"), fmath.V4(0, 1, 1, 0)
	s.spawn(render.Mesh{Asset: asset.Named[asset.Mesh]("builtin/cube"), Material: add(s, &material)})
	s.wantCentre("the material's colour", 0x00ffff)
}

func TestNonsenseInComponentsHarmsNothingElse(t *testing.T) {
	s := newStage(t, render.Low)
	darkroom(s)
	s.spawn(flat(0xff0000))
	nan, huge := float32(math.NaN()), float32(math.Inf(1))
	for _, x := range []float32{nan, huge, -huge, -1, 1e30, 1e-30} {
		v := fmath.V3(x, x, x)
		s.spawn(render.Shape{Kind: 200, Size: fmath.V3(1, 1, 1), Glow: x, Roughness: x, Color: fmath.Color{R: x, A: x}}, at(0, x, 20))
		s.spawn(render.PointLight{Intensity: x, Range: x}, render.SpotLight{Intensity: 1, Range: 1, Angle: x, Sharpness: x}, engine.ViewTransform{Position: v})
		s.spawn(render.Camera{FieldOfView: x, Near: x, Far: x, Order: -1, Viewport: render.Viewport{X: x, Width: x, Height: x}})
		s.spawn(render.Text{Value: "\xff\x00世", Size: x, Font: 9, Anchor: 99, Offset: fmath.V2(1e4, x)})
	}
	s.wantCentre("the sound box", 0xff0000)
}

func TestAModelsOwnLightsShineWhenAskedTo(t *testing.T) {
	s := newStage(t, render.Low)
	darkroom(s)
	s.spawn(render.Shape{Roughness: 1}, at(0, 0, -0.5))
	lamp := render.Model{Asset: add(s, &asset.Model{
		Nodes:  []asset.Node{{Parent: -1, Position: fmath.V3(0, 0, 2), Scale: fmath.V3(1, 1, 1)}},
		Lights: []asset.Light{{Kind: asset.SpotLight, Color: fmath.RGB(1, 1, 1), Intensity: fmath.Pi, Range: 100, InnerAngle: 0.3, OuterAngle: 0.5}},
	})}
	entity := s.spawn(lamp)
	s.wantCentre("off", 0)
	lamp.Lights = 2
	s.insert(entity, lamp)
	s.wantCentre("on", grey(0.5*1.01))
}

func TestMeshesOfLinesAndPointsAreDrawn(t *testing.T) {
	s := newStage(t, render.Low)
	darkroom(s)
	entity, empty := s.spawn(), s.shot()
	for topology, pixels := range map[asset.Topology]float64{asset.Lines: 62, asset.Points: 2} { // 2 m at 4 m is 62 pixels
		s.insert(entity, render.Mesh{Asset: add(s, &asset.Mesh{Topology: topology, Positions: []fmath.Vec3{{X: -1, Y: 0.1}, {X: 1, Y: 0.1}}})})
		if got := differing(s.shot(), empty, 100) * stageWidth * stageHeight; math.Abs(got-pixels) > 1.5 {
			t.Errorf("topology %d lit %v pixels, want %v", topology, got, pixels)
		}
	}
}
