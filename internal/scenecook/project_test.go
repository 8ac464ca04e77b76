package scenecook_test

import (
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/engine/scene"
	"rengine/internal/assetid"
	"rengine/internal/assetstore"
	"rengine/internal/scenecook"
	"rengine/internal/scenedoc"
	"rengine/internal/sceneformat"
)

// Thing has a field of every sort.
type Thing struct {
	On     bool
	Level  int8
	Seed   uint64
	Speed  float32 `rengine:"default=2,min=0,was=Pace"`
	Far    float64
	Label  string
	Size   fmath.Vec2
	Turn   fmath.Quat
	Tint   fmath.Color
	State  uint8 `rengine:"enum=Idle|Run"`
	Friend engine.Entity
	Model  asset.Handle[asset.Model]
	Pair   [2]int32
	Stops  []struct{ Wait float32 }
	Stats  struct{ Health, Armour int32 }
}

type Tag struct{}

type Glow struct{ Follow engine.Entity }

const main = "scenes/main.rscene"

// project is files by path.
type project map[string]string

func (p project) Find(name string) (string, error) {
	if _, found := p[name]; !found {
		return "", fmt.Errorf("%s: no such file", name)
	}
	return name, nil
}

func (p project) ReadFile(name string) ([]byte, error) { return []byte(p[name]), nil }

func (p project) Reference(name string) (ecs.AssetID, error) {
	file, _ := assetid.Split(name)
	_, err := p.Find(file)
	return assetid.Of(name), err
}

// sceneText puts each entity on a line of its own, from line 2 on.
func sceneText(entities ...string) string {
	return "{\"version\": 1, \"entities\": [\n" + strings.Join(entities, ",\n") + "\n]}\n"
}

// rig is an app whose assets are scenes that a test has cooked.
type rig struct {
	*engine.App
	catalog *scenecook.Catalog
	cooked  []byte
}

func newRig(t testing.TB) *rig {
	r := &rig{App: engine.New(engine.Config{Workers: 1, Log: slog.New(slog.DiscardHandler)})}
	t.Cleanup(r.release)
	engine.Component[Thing](r.App)
	engine.Component[Tag](r.App)
	engine.PresentationComponent[Glow](r.App)
	r.AddPlugin(asset.Plugin(r), scene.Main(main))
	r.catalog = scenecook.NewCatalog(r.World())
	return r
}

// release closes the app and lets go of its memory.
func (r *rig) release() {
	if r.App != nil {
		_ = r.Close()
	}
	*r = rig{}
}

func (r *rig) Read(ecs.AssetID) (assetstore.Cooked, error) {
	return assetstore.Cooked{Path: main, Kind: sceneformat.Kind, Data: r.cooked}, nil
}

func (r *rig) cook(p project, options scenecook.Options) (warnings []error, err error) {
	doc, err := scenedoc.Parse(main, []byte(p[main]))
	if err == nil {
		r.cooked, warnings, err = scenecook.Cook(doc, r.catalog, p, options)
	}
	return warnings, err
}

// load returns a started app with the project's main scene in it.
func load(t testing.TB, p project) *rig {
	t.Helper()
	r := newRig(t)
	if _, err := r.cook(p, scenecook.Options{}); err != nil {
		t.Fatalf("%v\n%s", err, p[main])
	}
	if err := r.Start(); err != nil {
		t.Fatal(err)
	}
	return r
}

func (r *rig) instance() engine.Entity { return r.World().Entities()[0] }

func (r *rig) find(id string) engine.Entity {
	e, _ := scene.Find(r.World(), r.instance(), id)
	return e
}

func store[T any](r *rig) *ecs.Store[T] {
	found, _ := ecs.GetStore[T](r.World())
	return found
}

// add returns an entity's component, which it adds if need be.
func add[T any](r *rig, e engine.Entity) *T {
	value, _ := store[T](r).Add(e)
	return value
}
