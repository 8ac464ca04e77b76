package engine_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"testing"

	"rengine/engine"
	"rengine/engine/fmath"
)

func TestTheTraceIsJSONWithSystemsAndBudgets(t *testing.T) {
	const name = "odd \"name\"\n\\é"
	app := started(t, engine.Config{}, in(engine.FixedUpdate, engine.Run(func(t tick) { t.Budget("paths", 3, 8) }).Named(name)))
	step(t, app, 4)
	var out bytes.Buffer
	check(t, app.WriteTrace(&out))
	var trace struct {
		TraceEvents []struct {
			Name, Ph string
			Args     map[string]int
		}
	}
	check(t, json.Unmarshal(out.Bytes(), &trace))
	counts := map[string]int{}
	for _, event := range trace.TraceEvents {
		counts[fmt.Sprint(event.Ph, event.Name, event.Args)]++
	}
	want(t, "events", fmt.Sprint(counts), fmt.Sprint(map[string]int{"Cpathsmap[limit:8 used:3]": 4, "X" + name + "map[]": 4, "Xtickmap[]": 4}))
	want(t, "runs", app.Timings()[0].Runs, 4)
}

func TestDebugOutputLastsUntilItsSystemRunsAgain(t *testing.T) {
	app := started(t, engine.Config{},
		in(engine.FixedUpdate, engine.Run(func(t tick) { t.Text(fmt.Sprint("tick ", t.Number)) })),
		in(engine.Update, engine.Run(func(f frame) { f.Line(fmath.Vec3{}, fmath.V3(1, 0, 0), fmath.Color{}) })))
	check(t, app.Advance(2*engine.TickDuration))
	check(t, app.Advance(0))
	want(t, "debug", fmt.Sprint(app.Debug().Texts, len(app.Debug().Lines)), "[tick 2] 1")
}
