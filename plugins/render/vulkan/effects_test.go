package vulkan

import (
	"math"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/internal/vk"
	"rengine/plugins/render"
	"rengine/plugins/render/effects"
	"rengine/plugins/render/internal/snapshot"
)

// voxelGround is a field of half-metre steps.
func voxelGround(s *stage) (height func(x, z float32) float32) {
	height = func(x, z float32) float32 {
		x, z = fmath.Floor(2*x)/2, fmath.Floor(2*z)/2
		return fmath.Round(1.3*fmath.Sin(0.55*x+1)*fmath.Cos(0.5*z)+0.5*fmath.Sin(0.9*z+0.4*x)) / 2
	}
	random := fmath.NewRand(1, "ground")
	for x := float32(-10.75); x < 11; x += 0.5 {
		for z := float32(-7.75); z < 6; z += 0.5 {
			color := fmath.Hex(0x9c8a6c).Lerp(fmath.Hex(0x7f9656), fmath.Clamp(height(x, z)+0.4, 0, 1)).Lerp(fmath.RGB(0, 0, 0), random.Range(0, 0.06))
			s.spawn(at(x, height(x, z)-1, z), render.Shape{Size: fmath.V3(0.5, 2, 0.5), Color: color, Roughness: 1})
		}
	}
	return height
}

func (s *stage) pass(frames int) {
	for range frames {
		s.must(s.app.Draw())
	}
}

// battlefield has every effect, on uneven ground.
func battlefield(s *stage) {
	height := voxelGround(s)
	on := func(x, z float32) fmath.Vec3 { return fmath.V3(x, height(x, z), z) }
	place := func(x, z float32) engine.ViewTransform { return engine.ViewTransform(engine.At(on(x, z))) }
	s.spawn(looking(fmath.V3(0, 12, 9), fmath.V3(0, 0, 0)), render.Camera{FieldOfView: 38})

	s.spawn(looking(fmath.V3(6, 7, 3), fmath.Vec3{}), render.Sun{})

	ring, fan, lane := effects.Telegraph(2.2, fmath.Hex(0xff3b30)), effects.Telegraph(3.2, fmath.Hex(0x30c0ff)), effects.Telegraph(1, fmath.Hex(0xffd040))
	ring.Fill, fan.Arc, fan.Fill = 0.6, 70, 0.5
	lane.Shape, lane.Size, lane.Fill = effects.Rectangle, fmath.V2(1.2, 4), 0.4
	s.spawn(place(-5, 1.5), ring)
	s.spawn(place(-5.5, -2), fan)
	s.spawn(place(7, 1.5), lane)
	s.spawn(at(-4.4, height(-4.4, 2.2)+0.7, 2.2), render.Shape{Kind: render.CapsuleShape, Size: fmath.V3(0.7, 0.7, 0.7), Color: fmath.Hex(0x4070e0)}, render.NoDecals{})
	s.spawn(place(7, -3), effects.Fire(2))
	s.spawn(at(7, height(7, -3)+1.7, -3), effects.Smoke(3, fmath.Hex(0x58545a)))
	bolt := s.spawn(effects.Trail{Life: 0.6, Width: []float32{0.35, 0}, Unlit: true, Glow: 1.5, Color: []fmath.Color{fmath.Hex(0xd0b0ff), fmath.Hex(0x8040ff), fmath.Hex(0x6020e0).WithAlpha(0)}})

	const frames = 100
	queue := resource[effects.Queue](s)
	for frame := range frames {
		angle := float32(frame-frames) / 14
		s.insert(bolt, at(-1+2*fmath.Sin(angle), 1.5, -3+1.2*fmath.Cos(angle)))
		switch frames - frame {
		case 40:
			queue.Stamp(effects.Burn(2), engine.At(on(-0.5, 2)), 0)
			queue.Stamp(effects.Decal{Shape: effects.Cracks, Size: fmath.V2(4.5, 4.5), Color: fmath.Hex(0x201810)}, engine.At(on(3.5, 2.5)), 0)
		case 20:
			queue.Burst(effects.Dust(2, fmath.Hex(0xcdbb9c)), on(3, -2), fmath.Vec3{})
			queue.Burst(effects.Debris(2, fmath.Hex(0x7a6c5c)), on(3, -2), fmath.Vec3{})
			queue.Burst(effects.Sparkles(1, fmath.Hex(0x60ffb0)), on(-1.5, -5).Add(fmath.Up()), fmath.Vec3{})
		case 12:
			queue.Burst(effects.Sparks(1.5), on(0, -0.5), fmath.Vec3{})
		}
		s.pass(1)
	}
}

var red, green, blue = fmath.Hex(0xff0000), fmath.Hex(0x00ff00), fmath.Hex(0x0000ff)

// plainStage shows unlit colours as they are, from straight above a blue floor.
func plainStage(t *testing.T, quality render.Quality, camera render.Camera) *stage {
	s := newStage(t, quality)
	s.spawn(render.Environment{ToneMap: render.Clipped})
	s.spawn(camera, engine.ViewTransform{Position: fmath.V3(0, 10, 0), Rotation: fmath.QuatAxisAngle(fmath.Right(), -fmath.Pi/2)})
	s.spawn(at(0, -0.5, 0), render.Shape{Size: fmath.V3(40, 1, 40), Color: blue, Unlit: true})
	return s
}

func TestDecalLiesOnWhatIsInItsReachAndIsNotSpared(t *testing.T) {
	for name, camera := range map[string]render.Camera{"perspective": {}, "orthographic": {Orthographic: true}} {
		t.Run(name, func(t *testing.T) {
			s := plainStage(t, render.Lowest, camera)
			decal := s.spawn(at(0, 0, 0), effects.Decal{Color: red, Unlit: true})
			s.wantCentre("on the floor", 0xff0000)
			hero := s.spawn(at(0, 0, 0))
			block := s.spawn(at(0, 0.5, 0), render.Shape{Color: green, Unlit: true})
			s.do(func(c *engine.Commands) { c.SetParent(block, hero) })
			s.wantCentre("on a block", 0xff0000)
			s.insert(hero, render.NoDecals{})
			s.wantCentre("on the child of a spared entity", 0x00ff00)
			s.insert(block, at(0, -1.5, 0))
			s.wantCentre("on the floor above a spared block", 0xff0000)
			s.insert(decal, at(0, 2.1, 0))
			s.wantCentre("out of reach", 0x0000ff)
			s.insert(decal, at(1.2, 0, 0))
			s.wantCentre("beside it", 0x0000ff)
		})
	}
}

func TestEffectTexturesAreUprightAndReload(t *testing.T) {
	s := plainStage(t, render.Lowest, render.Camera{})
	// Red at the top left, and green in the rest.
	corner := &asset.Texture{Width: 4, Height: 4, Pixels: slices.Repeat([]byte{0, 255, 0, 255}, 16)}
	for _, texel := range []int{0, 1, 4, 5} {
		copy(corner.Pixels[4*texel:], []byte{255, 0})
	}
	texture := add(s, corner)
	decal := s.spawn(at(1, 0, 1), effects.Decal{Shape: effects.Rectangle, Size: fmath.V2(4, 4), Texture: texture, Unlit: true})
	s.wantCentre("a decal's top left", 0xff0000)
	s.do(func(c *engine.Commands) { c.Destroy(decal) })
	s.spawn(at(1, 4, 1), effects.Emitter{Count: 1, Life: 100, Size: []float32{4}, Color: []fmath.Color{fmath.RGB(1, 1, 1)}, Texture: texture, Unlit: true})
	s.wantCentre("a particle's top left", 0xff0000)
	s.must(asset.Set(asset.From(s.app), texture, &asset.Texture{Width: 1, Height: 1, Pixels: []byte{0, 255, 0, 255}}))
	s.wantCentre("a new texture", 0x00ff00)
}

func TestNearerParticleCoversFartherAndWallsHideBoth(t *testing.T) {
	s := plainStage(t, render.Lowest, render.Camera{})
	chip := func(color fmath.Color) effects.Emitter {
		return effects.Emitter{Count: 1, Life: 100, Sprite: effects.Chip, Size: []float32{2}, Color: []fmath.Color{color}, Unlit: true}
	}
	s.spawn(at(0, 3, 0), chip(red))
	s.spawn(at(0, 2, 0), chip(green))
	s.wantCentre("the older is nearer", 0xff0000)
	s.spawn(at(0, 5, 0), render.Shape{Color: blue, Unlit: true})
	s.wantCentre("behind a block", 0x0000ff)
}

func TestShakeMovesThePictureAndNotThePickingRay(t *testing.T) {
	s := plainStage(t, render.Lowest, render.Camera{})
	s.spawn(at(0, 1, 0), render.Shape{Size: fmath.V3(3, 1, 3), Color: green, Unlit: true})
	still := s.shot()
	_, before, _ := resource[render.Screen](s).Ray(fmath.V2(10, 10))
	resource[effects.Queue](s).Shake(1)
	if differing(still, s.shot(), 2) == 0 {
		t.Error("the picture keeps still")
	}
	if _, after, _ := resource[render.Screen](s).Ray(fmath.V2(10, 10)); after != before {
		t.Errorf("the ray went from %v to %v", before, after)
	}
	s.pass(150)
	if share := differing(still, s.shot(), 0); share > 0 {
		t.Errorf("%.1f%% of the picture has not come back", 100*share)
	}
}

func TestParticlesAreSortedFromBackToFront(t *testing.T) {
	v, _ := newView(&snapshot.Camera{Forward: fmath.V3(0, 0, -1), HalfHeight: 1, Near: 0.1, Far: 1000, Viewport: fmath.V4(0, 0, 1, 1)}, vk.Extent2D{Width: 9, Height: 9})
	var order depthOrder
	rapid.Check(t, func(t *rapid.T) {
		depths := rapid.SliceOf(rapid.Float32Range(0.01, 999)).Draw(t, "depths")
		particles := []snapshot.Particle{{Position: fmath.V3(0, 0, 5)}, {Position: fmath.V3(0, 0, float32(math.NaN()))}}
		for _, depth := range depths {
			particles = append(particles, snapshot.Particle{Position: fmath.V3(0, 0, -depth)})
		}
		sorted := make([]snapshot.Particle, order.sort(particles, &v))
		order.write(vk.Bytes(sorted), particles)
		if len(sorted) != len(depths) {
			t.Fatalf("%d of %d are in sight", len(sorted), len(depths))
		}
		slices.Sort(depths)
		slices.Reverse(depths)
		for i, want := range depths {
			if got := -sorted[i].Position.Z; fmath.Abs(got-want) > want/8000 {
				t.Fatalf("place %d has the depth %v, want %v", i, got, want)
			}
		}
	})
}

// What a particle costs among 100,000 against among 10,000, with an emitter for each thousand. The target is
// a ratio near 1. "cpu" is moving, sorting and recording them; "frame" adds drawing them, here in software.
func BenchmarkParticlesScaleLinearly(b *testing.B) {
	counts := [2]int{10_000, 100_000}
	var stages [2]*stage
	for i, count := range counts {
		s := benchStage(b, render.Low)
		resource[effects.Settings](s).Particles = count
		s.spawn(render.Camera{}, looking(fmath.V3(0, 40, 60), fmath.Vec3{}))
		for e := range count / 1000 {
			sparks := effects.Sparks(4)
			sparks.Count, sparks.Rate, sparks.Life, sparks.Stretch = 0, 1200, 1, 0
			s.spawn(sparks, at(float32(e%10*4-18), 0, float32(e/10*4-18)))
		}
		s.pass(100)
		s.frame()
		s.finish()
		if living := len(resource[snapshot.World](s).Effects.Clouds[0].Particles); living != count {
			b.Fatalf("%d particles live, want %d", living, count)
		}
		stages[i] = s
	}
	var cpu, whole [2][]time.Duration
	for b.Loop() {
		for i, s := range stages {
			var f *frame
			recorded := timed(func() { f = s.record() })
			cpu[i] = append(cpu[i], recorded)
			whole[i] = append(whole[i], recorded+timed(func() { f.submit(0); s.finish() }))
		}
	}
	b.ReportMetric(median(cpu[1])*1e6/float64(counts[1]), "cpu-ns/particle")
	b.ReportMetric(median(cpu[1])/median(cpu[0])/10, "cpu-ratio")
	b.ReportMetric(median(whole[1])/median(whole[0])/10, "frame-ratio")
}
