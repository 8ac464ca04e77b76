package view_test

import (
	"cmp"
	"errors"
	"image"
	"maps"
	"runtime"
	"slices"
	"testing"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/engine/gpu"
	"rengine/internal/testenv"
	"rengine/plugins/physics"
	"rengine/plugins/render"
	"rengine/plugins/render/vulkan"
	"rengine/plugins/terrain"
	"rengine/plugins/terrain/view"
)

var v3 = fmath.V3

type stage struct {
	*testing.T
	app    *engine.App
	volume *terrain.Volume
}

func open(t *testing.T, land terrain.Terrain, plugins ...engine.Plugin) *stage {
	s := &stage{T: t, app: engine.New(engine.Config{Workers: 1, Checked: true})}
	t.Cleanup(func() { s.must(s.app.Close()) })
	s.app.AddPlugin(plugins...)
	s.app.AddPlugin(view.Plugin)
	s.app.AddSystem(engine.Startup, engine.Run(func(_ *engine.Tick, commands *engine.Commands) { commands.Spawn(land) }))
	err := s.app.Start()
	if errors.Is(err, gpu.ErrNoDriver) {
		testenv.Missing(t, "a Vulkan driver")
	}
	s.must(err)
	s.play(1)
	s.volume, _ = engine.GetResource[terrain.Volume](s.app)
	return s
}

func (s *stage) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *stage) play(ticks int, commands ...terrain.Command) {
	s.Helper()
	for _, c := range commands {
		engine.Send(s.app, c)
	}
	for range ticks {
		s.must(errors.Join(s.app.Step(), s.app.Draw()))
	}
}

func count[T any](s *stage) int {
	store, _ := ecs.GetStore[T](s.app.World())
	return store.Len()
}

// meshes returns all that are drawn, in order of their bounds.
func (s *stage) meshes() (meshes []*asset.Mesh) {
	store, _ := ecs.GetStore[render.Mesh](s.app.World())
	for _, entity := range store.Entities() {
		drawn, _ := store.Read(entity)
		mesh, _ := asset.Get(asset.From(s.app), drawn.Asset)
		if mesh == nil {
			s.Fatalf("entity %v draws a mesh that is gone", entity)
		}
		meshes = append(meshes, mesh)
	}
	slices.SortFunc(meshes, func(a, b *asset.Mesh) int {
		p, q := a.Bounds.Center(), b.Bounds.Center()
		return cmp.Or(cmp.Compare(p.X, q.X), cmp.Compare(p.Y, q.Y), cmp.Compare(p.Z, q.Z))
	})
	return meshes
}

// wantClosed checks that each edge has its exact twin, apart from on the map's underside.
func (s *stage) wantClosed() {
	s.Helper()
	open := map[[2]fmath.Vec3]int{}
	for _, mesh := range s.meshes() {
		for i, index := range mesh.Indices {
			if a, b := mesh.Positions[index], mesh.Positions[mesh.Indices[i/3*3+(i+1)%3]]; max(a.Y, b.Y) > 0.25 {
				open[[2]fmath.Vec3{a, b}]++
				open[[2]fmath.Vec3{b, a}]--
			}
		}
	}
	edges := len(open)
	if maps.DeleteFunc(open, func(_ [2]fmath.Vec3, n int) bool { return n == 0 }); len(open) > 0 || edges == 0 {
		s.Fatalf("at tick %d, %d of %d edges are open", s.app.Tick(), len(open), edges)
	}
}

func hills() terrain.Terrain {
	return terrain.Terrain{Size: v3(20, 14, 18), Position: v3(0.3, 0, 0), Ground: terrain.Ground{Height: 8, Hills: 2, HillWidth: 10, Soil: 1, Bedrock: 1, Crystal: 0.6}}
}

func TestMeshesHaveNoCrackInAnyFrameAndEndAsARebuild(t *testing.T) {
	s, chance := open(t, hills()), fmath.NewRand(1, "")
	settings, _ := engine.GetResource[terrain.Settings](s.app)
	settings.MaxPieces, settings.MaxRubble = 0, 0
	for i := range 9 {
		shape := terrain.Sphere(chance.Direction().Mul(v3(6, 2, 6)).Add(v3(0, 8, 0)), 2)
		s.play(1, []terrain.Command{terrain.Carve(shape), terrain.Fill(shape, terrain.Crystal), terrain.Fracture(shape, 0)}[i%3])
		s.wantClosed()
	}
	s.play(20)
	fresh := open(t, terrain.Terrain{})
	fresh.must(fresh.app.Restore(s.app.Snapshot()))
	fresh.must(fresh.app.Draw())
	same := func(a, b *asset.Mesh) bool {
		return slices.Equal(a.Positions, b.Positions) && slices.Equal(a.Normals, b.Normals) && slices.Equal(a.Colors, b.Colors) && slices.Equal(a.Indices, b.Indices)
	}
	asset.From(s.app).SetBlocking(true)
	if s.must(s.app.Draw()); !slices.EqualFunc(s.meshes(), fresh.meshes(), same) {
		t.Error("meshes that were kept up to date differ from new ones")
	}
	asset.From(s.app).SetBlocking(false)
	before := s.meshes()
	for s.play(1, terrain.Carve(terrain.Sphere(v3(0, 7, 0), 3))); slices.Equal(before, s.meshes()); runtime.Gosched() {
		s.must(s.app.Draw()) // the new ones arrive without being waited for
	}
}

func TestPiecesAreDrawnAcrossARestoreAndLeaveNothingBehind(t *testing.T) {
	s, replica := open(t, hills()), open(t, hills())
	replica.app.SetReplica(true)
	blast := terrain.Fracture(terrain.Sphere(v3(0, 8, 0), 1.8), 1)
	blast.Velocity.Y = 5
	s.play(3, blast)
	history, _ := s.volume.AppendHistory(nil, 0)
	replica.must(replica.volume.ApplyHistory(history))
	if replica.play(1); count[physics.GPUDebris](replica) == 0 {
		t.Error("a replica shows no debris")
	}
	saved := s.app.Snapshot()
	s.play(40)
	s.must(s.app.Restore(saved))
	if s.play(30); count[terrain.Piece](s) == 0 || len(s.meshes()) < count[render.Shader](s)+count[terrain.Piece](s) {
		t.Errorf("%d pieces, and %d meshes", count[terrain.Piece](s), len(s.meshes()))
	}
	for stats, _ := engine.GetResource[terrain.Stats](s.app); !stats.AtRest(); {
		s.play(1)
	}
	for each, ticks := range map[*stage]int{s: 20, replica: 250} {
		if each.play(ticks); len(each.meshes()) != count[render.Shader](each) {
			t.Errorf("at rest there are %d meshes for %d chunks", len(each.meshes()), count[render.Shader](each))
		}
	}
}

// The camera looks straight down on 16 m, at 8 pixels a metre.
func TestThePictureShowsOcclusionScarFogAndTheCutaway(t *testing.T) {
	testenv.UseVulkanDriver(t, 0)
	t.Setenv("RENGINE_VALIDATE", "1")
	t.Setenv("RENGINE_QUALITY", "low")
	const hero = 0
	s := open(t, terrain.Terrain{Size: v3(16, 12, 16), Ground: terrain.Ground{Height: 6}, Edits: []terrain.Command{
		terrain.Carve(terrain.Box(v3(hero, 2, 0), v3(3, 2, 3))), terrain.Carve(terrain.Box(v3(-5, 5, -5), v3(1.5, 4, 1.5))),
	}}, vulkan.Plugin(vulkan.Options{Width: 128, Height: 128}), func(app *engine.App) {
		app.AddSystem(engine.Startup, engine.Run(func(_ *engine.Frame, commands *engine.Commands) {
			down := engine.ViewTransform{Position: v3(0, 30, 0), Rotation: fmath.QuatEuler(v3(-fmath.Pi/2, 0, 0))}
			commands.Spawn(down, render.Camera{Orthographic: true, Height: 16})
			commands.Spawn(down, render.Sun{Intensity: 2})
			commands.Spawn(engine.ViewTransform{Position: v3(hero, 1.5, 0)}, render.Shape{Color: fmath.RGB(0, 0, 1), Unlit: true})
		}))
	})
	settings, _ := engine.GetResource[terrain.Settings](s.app)
	settings.MaxPieces, settings.MaxRubble = 0, 0
	s.play(3, terrain.Fill(terrain.Sphere(v3(5, 10, 5), 1.2), terrain.Rock))
	var picture *image.RGBA
	shoot := func() {
		var err error
		picture, err = vulkan.Screenshot(s.app)
		s.must(err)
	}
	at := func(x, z int) fmath.Vec3 {
		c := picture.RGBAAt(64+8*x, 64+8*z)
		return v3(float32(c.R), float32(c.G), float32(c.B))
	}
	shoot()
	west, east := at(-5, 4), at(5, -5)
	if pit, scar, over := at(-5, -5), at(5, 5), at(hero, 0); pit.Y > 0.8*west.Y || scar.X < 1.3*scar.Z || west.X > 1.25*west.Z || over.Z > 1.2*over.X {
		t.Errorf("rock is %v, a pit in the sun %v, Scar %v, and over the hero %v", west, pit, scar, over)
	}
	shown, _ := engine.GetResource[terrain.View](s.app)
	shown.Cutaway, shown.CutawayRadius, shown.Fog, shown.FogWidth = v3(hero, 2.2, 0), 3, []uint8{0, 0, 0, 255, 0, 0, 0, 0}, 4
	shoot()
	if seen, cut := at(hero, 0), at(-2, 0); seen.Z < 2*seen.X || cut.Y > 0.5*west.Y || at(-5, 4) != west || at(6, -5).Y > 0.7*east.Y {
		t.Errorf("the hero is %v, cut rock %v, clear ground %v, and fogged ground %v", seen, cut, at(-5, 4), at(6, -5))
	}
	shown.DeepColor, shown.DeepTop, shown.DeepBottom = fmath.RGB(0, 1, 0), 5.5, 3
	shoot()
	if deep := at(-5, -5); deep.Y < 2*deep.X || at(-5, 4) != west {
		t.Errorf("with a green DeepColor the pit is %v, and level ground %v", deep, at(-5, 4))
	}
}
