package interp_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rengine/internal/interp"
	"rengine/stdlib/symbols"
)

// config finds the engine's source from this package's folder.
func config() interp.Config { return interp.Config{Bindings: symbols.All(), ModuleDir: "."} }

var runner = interp.NewRunner(config())

// interpret runs a program, and returns all that it printed. Tests that use it cannot be parallel.
func interpret(t testing.TB, path string) (string, error) {
	t.Helper()
	file, err := os.CreateTemp("", "script-output")
	if err != nil {
		t.Fatal(err)
	}
	defer os.Remove(file.Name())
	defer file.Close()
	stdout, stderr := os.Stdout, os.Stderr
	defer func() { os.Stdout, os.Stderr = stdout, stderr }()
	os.Stdout, os.Stderr = file, file
	result := runner.Run(path)
	return read(t, file.Name()), result
}

func read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// write puts files, given as names and texts in turn, in dir.
func write(t testing.TB, dir string, files ...string) string {
	t.Helper()
	for i := 0; i < len(files); i += 2 {
		name := filepath.Join(dir, files[i])
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(files[i+1]), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// firstDifference describes the first line on which two outputs differ.
func firstDifference(got, want string) string {
	gotLines, wantLines := append(strings.Split(got, "\n"), "<end>"), append(strings.Split(want, "\n"), "<end>")
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] {
			return "after " + strings.Join(gotLines[max(0, i-1):i], "") + "\n got: " + gotLines[i] + "\nwant: " + wantLines[i]
		}
	}
	return "no difference"
}
