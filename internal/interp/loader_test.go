package interp_test

import (
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"rengine/engine"
	"rengine/internal/interp"
)

// project makes a loader whose one script the returned function sets.
func project(t testing.TB, config interp.Config) (*interp.Loader, func(text string)) {
	dir := write(t, t.TempDir(), "go.mod", "module game\ngo 1.26\n")
	return interp.NewLoader(dir, config), func(text string) { write(t, dir, "scripts/game.go", text) }
}

const scriptHeader = "package game\nimport (\"fmt\"; \"rengine/engine\"); var _ = fmt.Sprint\n"

// failureOf calls a plugin, and returns what it panics with.
func failureOf(program *interp.Program) (failure *interp.Failure) {
	defer func() { failure, _ = recover().(*interp.Failure) }()
	app := engine.New(engine.Config{})
	defer app.Close()
	program.Plugin(app)
	return nil
}

func TestGuardsStopAScriptAndNameItsLines(t *testing.T) {
	limited := config()
	limited.Fuel = 2_000_000
	loader, save := project(t, limited)
	for _, test := range []struct {
		name, text, message string
		lines               []int
	}{
		{"loop", "func fail() {\nfor n := 0; n >= 0; n %= 5 {\n}\n}", "endless loop", []int{5, 3}},
		{"empty loop", "func fail() {\nfor {\n}\n}", "endless loop", []int{4, 3}},
		{"goto", "func fail() {\nagain: goto again\n}", "endless loop", []int{4, 3}},
		{"loop that recovers", "func fail() { defer func() { recover() }()\nfor {\n}\n}", "endless loop", []int{4, 3}},
		{"loop inside fmt", "func fail() {\n_ = fmt.Sprint(T(0)) }\ntype T int\nfunc (T) String() string { for {} }", "endless loop", []int{7, 5, 3}},
		{"recursion", "func fail() {\nfail()\n}", "endless recursion", []int{5, 5, 5}},
		{"recursion inside fmt", "func fail() { _ = T(0).String() }\ntype T int\nfunc (t T) String() string { return fmt.Sprint(t) }", "endless recursion", []int{6, 6}},
		{"nil", "func fail() { var t *engine.Transform\nt.Position.X++\n}", "nil pointer", []int{5, 3}},
		{"nil in compiled code", "func fail() { var t *engine.Transform\nt.RotateY(1)\n}", "nil pointer", []int{5, 3}},
		{"division", "func fail() { n := 0\n_ = 1 / n\n}", "divide by zero", []int{5, 3}},
	} {
		t.Run(test.name, func(t *testing.T) {
			save(scriptHeader + "var calls int; func Plugin(*engine.App) { if calls++; calls != 2 { fail() } }\n" + test.text)
			program := load(t, loader)
			failure := failureOf(program)
			if failure == nil || !strings.Contains(failure.Message, test.message) {
				t.Fatalf("got %v, want %s", failure, test.message)
			}
			var lines []int
			for _, frame := range failure.Stack[:min(len(test.lines), len(failure.Stack))] {
				if filepath.Base(frame.File) == "game.go" {
					lines = append(lines, frame.Line)
				}
			}
			if !slices.Equal(lines, test.lines) {
				t.Errorf("got %v, want lines %v", failure, test.lines)
			}
			if again := failureOf(program); again != nil {
				t.Errorf("the next call failed too: %v", again)
			}
		})
	}
}

func TestEachCallHasFullFuel(t *testing.T) {
	limited := config()
	limited.Fuel = 10_000
	loader, save := project(t, limited)
	save(scriptHeader + "func Plugin(*engine.App) { for range 1000 {} }")
	program := load(t, loader)
	for range 20 {
		if failure := failureOf(program); failure != nil {
			t.Fatal(failure)
		}
	}
}

func TestLoadsLeaveTheRunningProgramAloneAndRunNoGoCommand(t *testing.T) {
	const working = scriptHeader + "type T struct{ n int }\nvar state T\nfunc Plugin(*engine.App) { state.n++; panic(fmt.Sprint(state)) }"
	loader, save := project(t, config())
	save(working)
	old, stop, calls := load(t, loader), make(chan struct{}), 0
	var running sync.WaitGroup
	running.Go(func() {
		for {
			select {
			case <-stop:
				return
			default:
				if failureOf(old) != nil {
					calls++
				}
			}
		}
	})
	t.Setenv("PATH", "")
	var (
		diagnostics interp.Diagnostics
		failure     *interp.Failure
	)
	for text, target := range map[string]any{
		scriptHeader + "func Plugin() {}":                            &diagnostics,
		scriptHeader + "func Plugin(*engine.App) {":                  &diagnostics,
		working + "\nvar none *T\nvar boom = none.n":                 &failure,
		scriptHeader + "func Plugin(a *engine.App) { go Plugin(a) }": &diagnostics,
	} {
		save(text)
		if program, err := loader.Load(); !errors.As(err, target) || program.Plugin != nil || len(program.Dirs) != 1 {
			t.Errorf("got %+v and %v for:\n%s", program, err, text)
		}
	}
	save(working)
	if got := failureOf(load(t, loader)).Message; got != "panic: {1}" {
		t.Errorf("the new program began with %q", got)
	}
	close(stop)
	running.Wait()
	if got, want := failureOf(old).Message, "panic: {"+strconv.Itoa(calls+1)+"}"; got != want {
		t.Errorf("the old program gave %q, want %q", got, want)
	}
}

func TestCheckHookCanFailALoad(t *testing.T) {
	checked := config()
	checked.Check = func(packages []*interp.Package) interp.Diagnostics {
		pkg := packages[0]
		return interp.Diagnostics{{Position: pkg.Fset.Position(pkg.Types.Scope().Lookup("Plugin").Pos()), Message: "no"}}
	}
	loader, save := project(t, checked)
	save(scriptHeader + "func Plugin(*engine.App) {}")
	if err := loader.Check(); err == nil || !strings.HasSuffix(err.Error(), "game.go:3:6: no") {
		t.Errorf("got %v", err)
	}
}
