package edit_test

import (
	"slices"
	"testing"

	"rengine/editor"
	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/plugins/terrain"
	"rengine/plugins/terrain/edit"
)

// session edits a real stage as the editor does: it sets fields, and ticks.
type session struct {
	editor.Session
	editor.Lines
	*testing.T
	app    *engine.App
	volume *terrain.Volume
}

func (s *session) App() *engine.App                               { return s.app }
func (*session) Playing() bool                                    { return false }
func (*session) Redraw()                                          {}
func (*session) Select(...engine.Entity)                          {}
func (*session) Name(engine.Entity) string                        { return "" }
func (*session) Remove(engine.Entity, string) error               { return nil }
func (*session) Line(_, _ fmath.Vec3, _ fmath.Color)              {}
func (*session) Circle(_, _ fmath.Vec3, _ float32, _ fmath.Color) {}
func (s *session) Create(string, engine.Entity) (engine.Entity, error) {
	return s.app.World().CreateEntity()
}

func (s *session) Set(entity engine.Entity, component string, fields map[string]any) error {
	store, _ := ecs.GetDynamicStore(s.app.World(), component)
	value, found := store.Get(entity)
	if !found {
		value, _ = store.Add(entity)
	}
	for name, field := range fields {
		s.must(value.Set(name, field))
	}
	return s.app.Step()
}

func (s *session) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func open(t *testing.T) *session {
	s := &session{T: t, app: engine.New(engine.Config{Workers: 1, Authoring: true})}
	t.Cleanup(func() { s.must(s.app.Close()) })
	s.app.AddPlugin(edit.Plugin)
	s.must(s.app.Start())
	s.must(editor.From(s.app).Commands[0].Run(s))
	s.volume, _ = engine.GetResource[terrain.Volume](s.app)
	return s
}

// stroke drags a tool along X from above, a quarter of a metre a frame.
func (s *session) stroke(name string, shift bool, from, to float32) {
	tools := editor.From(s.app).Tools
	tool := tools[slices.IndexFunc(tools, func(t editor.Tool) bool { return t.Name == name })]
	for x := from; x <= to; x += 0.25 {
		s.must(tool.Use(s, editor.Pointer{Origin: fmath.V3(x, 50, 0), Direction: fmath.V3(0, -1, 0), Pressed: x == from, Down: true, Shift: shift}, s))
	}
}

func (s *session) floor(x float32) float32 {
	height, _ := s.volume.Floor(fmath.V3(x, 50, 0))
	return height
}

func TestBrushesShapeTheGroundAndUndoRestoresIt(t *testing.T) {
	s := open(t)
	store, _ := ecs.GetStore[terrain.Terrain](s.app.World())
	owner := store.Entities()[0]
	hashes := map[int]uint64{0: s.volume.Hash()}
	for _, step := range []struct {
		tool      string
		shift     bool
		low, high float32
	}{{"Raise", false, 0.7, 2}, {"Smooth", false, -0.5, -0.01}, {"Raise", true, -2, -0.7}, {"Carve", true, 2, 20}, {"Carve", false, -20, -2}, {"Paint", false, 0, 0}} {
		before := s.floor(0)
		s.stroke(step.tool, step.shift, -2, 2)
		if change := s.floor(0) - before; change < step.low || change > step.high {
			t.Errorf("%+v moved the floor by %v", step, change)
		}
		land, _ := store.Read(owner)
		hashes[len(land.Edits)] = s.volume.Hash()
	}
	s.stroke("Paint", false, 20, 20)
	if got := s.volume.At(fmath.V3(20, s.floor(20)-0.3, 0)).Material; got != terrain.Rock {
		t.Errorf("painted soil is %d", got)
	}
	for land, _ := store.Read(owner); len(land.Edits) > 0; {
		land.Edits = land.Edits[:len(land.Edits)-1]
		_, err := store.Set(owner, land)
		s.must(err)
		s.must(s.app.Step())
		if want, known := hashes[len(land.Edits)]; known && s.volume.Hash() != want {
			t.Errorf("undone to %d edits, the volume is not what it was", len(land.Edits))
		}
	}
	if err := editor.From(s.app).Commands[0].Run(s); err == nil {
		t.Error("a second terrain was added")
	}
}

// clicker presses every button, and shows nothing.
type clicker struct{ editor.UI }

func (clicker) Button(string) bool          { return true }
func (clicker) Value(_, _ string)           {}
func (clicker) Checkbox(string, *bool) bool { return false }
func (clicker) Tooltip(string)              {}
func (clicker) Section(_ string, f func())  { f() }

func TestTheInspectorWritesOutTheDefaultMaterials(t *testing.T) {
	s := open(t)
	store, _ := ecs.GetStore[terrain.Terrain](s.app.World())
	editor.From(s.app).Inspectors[0].Draw(clicker{}, s, store.Entities()[0])
	if land, _ := store.Read(store.Entities()[0]); !slices.Equal(land.Materials, terrain.DefaultMaterials()) {
		t.Errorf("got %v", land.Materials)
	}
}
