package animation_test

import (
	"bytes"
	"log/slog"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"rengine/engine"
	"rengine/engine/animation"
	"rengine/engine/asset"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/internal/cook"
	"rengine/internal/importer"
	"rengine/internal/testenv"
)

const hip, hand = 0, 1

func slide(node int, seconds float32, to fmath.Vec3) asset.Track {
	return asset.Track{Node: node, Times: []float32{0, seconds}, Values: []float32{0, 0, 0, to.X, to.Y, to.Z}}
}

// puppet has a hand on a hip, and clips whose values show their time.
func puppet(more ...asset.Clip) *asset.Model {
	one := fmath.V3(1, 1, 1)
	return &asset.Model{
		Nodes:  []asset.Node{{Name: "hip", Parent: -1, Scale: one}, {Name: "hand", Parent: hip, Scale: one, Weights: []float32{0.25}}},
		Parts:  []asset.Part{{Node: hand, Skin: -1, Mesh: asset.Named[asset.Mesh]("generated/puppet#mesh0")}},
		Meshes: []asset.Mesh{{Positions: make([]fmath.Vec3, 3), Targets: []asset.MorphTarget{{Name: "fist"}}}},
		Clips: append([]asset.Clip{
			{Name: "walk", Duration: 1, Tracks: []asset.Track{slide(hip, 1, fmath.V3(1, 0, 0))}},
			{Name: "run", Duration: 0.5, Tracks: []asset.Track{slide(hip, 0.5, fmath.V3(0, 1, 0))}},
			{Name: "wave", Duration: 1, Tracks: []asset.Track{slide(hip, 1, fmath.V3(0, 0, 8)), slide(hand, 1, fmath.V3(0, 0, 1))}},
		}, more...),
	}
}

type stage struct {
	testing.TB
	app    *engine.App
	log    bytes.Buffer
	model  asset.Handle[asset.Model]
	entity ecs.Entity
}

func newStage(t testing.TB, model *asset.Model, player animation.Player) *stage {
	s := &stage{TB: t, model: asset.Named[asset.Model]("generated/puppet")}
	s.app = engine.New(engine.Config{Log: slog.New(slog.NewTextHandler(&s.log, nil))})
	s.app.AddPlugin(animation.Plugin, func(app *engine.App) { // the renderer's part
		engine.Requires[animation.Attachment, engine.DrawTransform](app)
		app.AddSystem(engine.Update, engine.Each1(func(_ *engine.Frame, pose *animation.Pose) { pose.Model = s.model }))
	})
	s.must(asset.Set(asset.From(s.app), s.model, model))
	s.must(s.app.Start())
	t.Cleanup(func() { s.must(s.app.Close()) })
	s.entity = s.app.World().MustCreateEntity()
	set(s, s.entity, player)
	return s
}

func (s *stage) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func set[T any](s *stage, e ecs.Entity, value T) {
	store, _ := ecs.GetStore[T](s.app.World())
	_, err := store.Set(e, value)
	s.must(err)
}

func get[T any](s *stage, e ecs.Entity) *T {
	store, _ := ecs.GetStore[T](s.app.World())
	value, ok := store.Get(e)
	if !ok {
		s.Fatalf("the entity has no %T", value)
	}
	return value
}

func (s *stage) player() *animation.Player { return get[animation.Player](s, s.entity) }

func (s *stage) after(seconds float64) *animation.Pose {
	s.must(s.app.Advance(time.Duration(seconds * float64(time.Second))))
	return get[animation.Pose](s, s.entity)
}

func (s *stage) expect(seconds float64, node int, want fmath.Vec3) {
	s.Helper()
	if got := s.after(seconds).Nodes[node].Translation(); !(got.Distance(want) < 1e-5) {
		s.Errorf("node %d is at %v, want %v", node, got, want)
	}
}

func TestInterpolationsMatchTheirFormulas(t *testing.T) {
	const sin60, cos60 = 0.8660254, 0.5
	for name, test := range map[string]struct {
		track asset.Track
		want  fmath.Vec3 // where the point (1, 0, 0) is at 1.5 s
	}{
		"step":            {asset.Track{Interpolation: asset.Step, Times: []float32{0, 1.5, 3}, Values: []float32{1, 0, 0, 2, 0, 0, 3, 0, 0}}, fmath.V3(3, 0, 0)},
		"linear":          {asset.Track{Property: asset.TrackScale, Times: []float32{0, 1, 3}, Values: []float32{9, 9, 9, 1, 1, 1, 5, 1, 1}}, fmath.V3(2, 0, 0)},
		"before the keys": {asset.Track{Times: []float32{2, 3}, Values: []float32{0, 4, 0, 0, 9, 0}}, fmath.V3(1, 4, 0)},
		"after the keys":  {asset.Track{Times: []float32{0, 1}, Values: []float32{0, 4, 0, 0, 9, 0}}, fmath.V3(1, 9, 0)},
		// y = t³ has the values 1 and 27, and the slopes 3 and 27, at 1 and 3.
		"cubic": {asset.Track{Interpolation: asset.Cubic, Times: []float32{1, 3}, Values: []float32{0, 99, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 99, 0}}, fmath.V3(1, 3.375, 0)},
		// A quarter of 120 degrees, the short way round although the key is negated.
		"spherical": {asset.Track{Property: asset.TrackRotation, Times: []float32{1, 3}, Values: []float32{0, 0, 0, 1, 0, 0, -sin60, -cos60}}, fmath.V3(sin60, cos60, 0)},
	} {
		s := newStage(t, puppet(asset.Clip{Name: "test", Duration: 3, Tracks: []asset.Track{test.track}}), animation.Player{Clip: "test"})
		if got := s.after(1.5).Nodes[hand].Point(fmath.V3(1, 0, 0)); !(got.Distance(test.want) < 1e-5) {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}

func TestLoopingPausingSeekingAndPlayingOnce(t *testing.T) {
	s := newStage(t, puppet(), animation.Player{Clip: "walk", Time: 0.5})
	s.expect(0.75, hip, fmath.V3(0.25, 0, 0))
	s.expect(100.25, hip, fmath.V3(0.5, 0, 0))
	s.player().Paused = true
	s.expect(0.25, hip, fmath.V3(0.5, 0, 0))
	s.player().Time = 0.125
	s.expect(0.25, hip, fmath.V3(0.125, 0, 0))
	s.player().Paused, s.player().Speed = false, -2
	s.expect(0.125, hip, fmath.V3(0.875, 0, 0))
	s.player().Speed = 0
	for range 2 {
		s.player().PlayOnce("walk", 0)
		s.expect(0.25, hip, fmath.V3(0.25, 0, 0))
		s.expect(5, hip, fmath.V3(1, 0, 0))
	}
	s.player().Play("", 0)
	s.expect(0.25, hip, fmath.Vec3{})
}

func TestCrossFadeIsSmoothEvenWhenInterrupted(t *testing.T) {
	s := newStage(t, puppet(), animation.Player{Clip: "walk"})
	s.after(0.25)
	s.player().Play("run", 0.5)
	halfWay := fmath.V3(0.5, 0, 0).Lerp(fmath.V3(0, 0.5, 0), 0.5)
	s.expect(0.25, hip, halfWay)
	s.player().Play("wave", 0.25)
	s.expect(0, hip, halfWay)
	s.player().Play("wave", 0.25)
	s.expect(0.5, hip, fmath.V3(0, 0, 4))
}

func TestBlendKeepsClipsInStep(t *testing.T) {
	s := newStage(t, puppet(), animation.Player{Clip: "walk", Blend: "run", BlendWeight: 0.5})
	s.expect(0.375, hip, fmath.V3(0.25, 0.25, 0)) // half of a cycle of 0.75 s
}

func TestLayersChangeOnlyTheirBones(t *testing.T) {
	s := newStage(t, puppet(), animation.Player{Clip: "walk", Layers: []animation.Layer{{Clip: "wave", Bone: "hand", Weight: 0.5}}})
	s.expect(0.5, hand, fmath.V3(0.5, 0, 0.25))
	s.player().Layers = []animation.Layer{{Clip: "run", Weight: 1, Additive: true}}
	s.expect(0.25, hand, fmath.V3(0.75, 0.5, 0))
}

func TestMorphWeights(t *testing.T) {
	grip := asset.Clip{Name: "grip", Duration: 1, Tracks: []asset.Track{{Node: hand, Property: asset.TrackWeights, Times: []float32{0, 1}, Values: []float32{0, 1}}}}
	for want, player := range map[float32]animation.Player{
		0.25: {}, 0.5: {Clip: "grip"}, 2: {Clip: "grip", Morphs: []animation.Morph{{"fist", 2}}}, 3: {Morphs: []animation.Morph{{"0", 3}}},
	} {
		if got := newStage(t, puppet(grip), player).after(0.5).Weights[hand][0]; got != want {
			t.Errorf("%+v: got %v, want %v", player, got, want)
		}
	}
}

func TestEventsDoNotDependOnTheFrameRate(t *testing.T) {
	markers := []animation.Marker{{"walk", 0.75, "right"}, {"walk", 0, "start"}, {"walk", 0.25, "left"}, {"walk", 1, "end"}, {"run", 0.1, "other"}}
	for want, player := range map[string]animation.Player{
		"start left right end looped start left right end looped start": {},
		"end right left start looped end right left start looped end":   {Speed: -1},
		"start left right end ended":                                    {Once: true},
	} {
		for _, frames := range []int{1, 3, 17, 100} {
			player.Clip, player.Markers = "walk", markers
			s, names := newStage(t, puppet(), player), []string(nil)
			for range frames {
				pose, before := s.after(2.125/float64(frames)), len(names)
				for _, event := range pose.Events {
					names = append(names, event.Name)
				}
				if pose.Happened("left") != slices.Contains(names[before:], "left") {
					t.Errorf("Happened disagrees with the events %v", names[before:])
				}
			}
			if got := strings.Join(names, " "); got != want {
				t.Errorf("in %d frames: got %q, want %q", frames, got, want)
			}
		}
	}
}

func TestAttachmentsAreDrawnAtTheirBone(t *testing.T) {
	s := newStage(t, puppet(), animation.Player{Clip: "wave"})
	world := s.app.World()
	set(s, s.entity, engine.Transform{Position: fmath.V3(10, 0, 0), Scale: fmath.V3(2, 2, 2)})
	set(s, s.entity, engine.ViewTransform(engine.At(fmath.V3(1, 0, 0))))
	spark, _ := world.CreatePresentationEntity()
	sword := world.MustCreateEntity()
	set(s, sword, engine.Transform{Position: fmath.V3(5, 5, 5), Rotation: fmath.QuatEuler(fmath.V3(1, 2, 3))})
	for _, e := range []ecs.Entity{spark, sword} {
		set(s, e, animation.Attachment{Bone: "hand", Position: fmath.V3(0, 1, 0)})
		s.must(world.SetParent(e, s.entity))
	}
	s.after(0.5)
	for _, e := range []ecs.Entity{spark, sword} {
		if got := get[engine.DrawTransform](s, e).Position; got.Distance(fmath.V3(12, 2, 9)) > 1e-4 {
			t.Errorf("%v is drawn at %v", e, got)
		}
	}
}

func TestWrongNamesAreReportedOnce(t *testing.T) {
	player := animation.Player{Clip: "Walk", Morphs: []animation.Morph{{"smile", 1}}, Layers: []animation.Layer{{Clip: "wave", Bone: "tail", Weight: 1}}}
	s := newStage(t, puppet(), player)
	set(s, s.app.World().MustCreateEntity(), player)
	for range 3 {
		s.expect(0.1, hand, fmath.Vec3{})
	}
	if log := strings.ReplaceAll(s.log.String(), `\`, ""); strings.Count(log, "\n") != 3 || !strings.Contains(log, `generated/puppet has no clip "Walk"; it has "walk" "run" "wave"`) {
		t.Errorf("the log is:\n%s", log)
	}
}

func TestPlayingGoesOnAfterAReloadAndARestore(t *testing.T) {
	s := newStage(t, puppet(), animation.Player{Clip: "walk"})
	s.after(0.25)
	changed := puppet()
	changed.Clips[0].Tracks[0] = slide(hip, 1, fmath.V3(4, 0, 0))
	s.must(asset.Set(asset.From(s.app), s.model, changed))
	s.expect(0.25, hip, fmath.V3(2, 0, 0))

	snapshot := s.app.Snapshot()
	s.app.World().DestroyEntity(s.entity)
	s.must(s.app.Restore(snapshot))
	s.after(0) // the Pose comes back in this frame, and learns its model in the next
	s.expect(0.25, hip, fmath.V3(3, 0, 0))
}

func TestAnimationChangesNoHashAndAllocatesNothing(t *testing.T) {
	still := newStage(t, puppet(), animation.Player{})
	s := newStage(t, puppet(), animation.Player{
		Clip: "walk", Blend: "run", BlendWeight: 0.5, Layers: []animation.Layer{{Clip: "wave", Weight: 1, Additive: true}},
		Morphs: []animation.Morph{{"fist", 1}}, Markers: []animation.Marker{{"walk", 0.5, "step"}},
	})
	for _, stage := range []*stage{still, s} {
		if count := testing.AllocsPerRun(100, func() { _ = stage.app.Advance(engine.TickDuration) }); count != 0 {
			t.Errorf("a frame allocates %v times", count)
		}
	}
	if s.app.Hash() != still.app.Hash() {
		t.Error("the hashes differ")
	}
}

func fox(t testing.TB) *asset.Model {
	folder, name, err := cook.OpenFile(testenv.Shared(t, "gltf", "Fox", "Fox.glb"), nil, importer.Cookers()...)
	if err != nil {
		t.Fatal(err)
	}
	model, err := asset.Wait(asset.NewServer(folder, nil), asset.Named[asset.Model](name))
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func TestFoxWalks(t *testing.T) {
	model := fox(t)
	s := newStage(t, model, animation.Player{Clip: "Walk"})
	left, right := model.FindNode("b_LeftHand_011"), model.FindNode("b_RightHand_08")
	var lead []float64
	for range 43 {
		pose := s.after(1.0 / 60)
		lead = append(lead, float64(pose.Nodes[left].Translation().Z-pose.Nodes[right].Translation().Z))
	}
	if most, least := slices.Max(lead), slices.Min(lead); most < 20 || math.Abs(most+least) > most/4 {
		t.Errorf("the left forepaw leads the right by %.1f to %.1f; they should swing past each other evenly", least, most)
	}
}

// BenchmarkPose reports the cost of a bone with two clips blended, as a ratio to one clip alone.
func BenchmarkPose(b *testing.B) {
	const foxes = 200
	model := fox(b)
	var stages [2]*stage
	for i, player := range []animation.Player{{Clip: "Walk"}, {Clip: "Walk", Blend: "Run", BlendWeight: 0.5}} {
		stages[i] = newStage(b, model, player)
		for range foxes - 1 {
			player.Time += 0.01
			set(stages[i], stages[i].app.World().MustCreateEntity(), player)
		}
		stages[i].after(0)
	}
	var spent [2]time.Duration
	for b.Loop() {
		for i, s := range stages {
			start := time.Now()
			s.must(s.app.Draw())
			spent[i] += time.Since(start)
		}
	}
	b.ReportMetric(float64(spent[0])/float64(b.N*foxes*len(model.Nodes)), "ns/node")
	b.ReportMetric(float64(spent[1])/float64(spent[0]), "blended/single")
}
