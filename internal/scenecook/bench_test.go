package scenecook_test

import (
	"fmt"
	"runtime"
	"testing"
	"time"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/internal/scenecook"
	"rengine/internal/scenedoc"
)

// Look and Spinner are the size of a drawn model and of a script's component.
type (
	Look struct {
		Model asset.Handle[asset.Model]
		Tint  fmath.Color
	}
	Spinner struct {
		Speed  float32
		Target engine.Entity
	}
)

const benchmarkEntities = 100_000

// town has a transform and a model on every entity, a script component on every third, and a parent on every tenth.
func town() project {
	entities := make([]string, benchmarkEntities)
	for i := range entities {
		parent, spinner := "", ""
		if i%10 == 9 {
			parent = fmt.Sprintf("\n      \"parent\": \"e%d\",", i-1)
		}
		if i%3 == 0 {
			spinner = fmt.Sprintf(",\n        \"scenecook_test.Spinner\": {\"Speed\": %d.5, \"Target\": \"e%d\"}", i%90, i/2)
		}
		entities[i] = fmt.Sprintf(`    {
      "id": "e%d",
      "name": "House %[1]d",%s
      "components": {
        "engine.Transform": {"Position": [%d.25, 0, %d.75], "Rotation": [0, %d, 0]},
        "scenecook_test.Look": {"Model": "assets/house.glb", "Tint": "#%06x"}%s
      }
    }`, i, parent, i%300, i/300, i%360, i, spinner)
	}
	return project{main: sceneText(entities...), "assets/house.glb": ""}
}

func townRig(b *testing.B) *rig {
	r := newRig(b)
	engine.Component[Spinner](r.App)
	engine.PresentationComponent[Look](r.App)
	engine.Requires[Look, engine.DrawTransform](r.App)
	r.catalog = scenecook.NewCatalog(r.World())
	return r
}

// BenchmarkSceneLoad times the way from bytes in memory to entities in an empty world, from JSON and from cooked data.
func BenchmarkSceneLoad(b *testing.B) {
	p := town()
	var cooked []byte
	var spent [2]time.Duration
	for b.Loop() {
		for way := range spent {
			r := townRig(b)
			r.cooked = cooked
			var started time.Time
			r.OnStart(func() error { spent[way] += time.Since(started); return nil }) // after the scene's own hook
			runtime.GC()
			started = time.Now()
			if way == 0 {
				if _, err := r.cook(p, scenecook.Options{Strict: true}); err != nil {
					b.Fatal(err)
				}
			}
			if err := r.Start(); err != nil || store[Look](r).Len() != benchmarkEntities {
				b.Fatal(err, store[Look](r).Len())
			}
			cooked = r.cooked
			r.release()
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(spent[0].Seconds()*1000/float64(b.N), "json-ms")
	b.ReportMetric(spent[1].Seconds()*1000/float64(b.N), "cooked-ms")
	b.ReportMetric(float64(spent[0])/float64(spent[1]), "x-faster")
}

// BenchmarkSceneEdit is one step in an editor: keep the document for undo, then set a field.
func BenchmarkSceneEdit(b *testing.B) {
	doc, err := scenedoc.Parse(main, []byte(town()[main]))
	for i := 0; err == nil && b.Loop(); i++ {
		doc = doc.Clone()
		err = doc.Set("e500", []string{"components", "engine.Transform", "Scale"}, fmt.Sprint(i))
	}
	if err != nil {
		b.Fatal(err)
	}
}
