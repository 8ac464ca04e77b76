package bindgen_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"rengine/internal/interp/bindgen"
	"rengine/internal/testenv"
)

func TestCommittedBindingsAreFresh(t *testing.T) {
	files, err := bindgen.Symbols(testenv.Root(t))
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		if got, _ := os.ReadFile(filepath.Join(testenv.Root(t), "stdlib", "symbols", name)); !bytes.Equal(got, want) {
			t.Errorf("stdlib/symbols/%s is stale: run `go generate ./stdlib/symbols`", name)
		}
	}
}

// The host in testdata is built with generated bindings for its dependency, and runs a script that imports that.
func TestScriptUsesADependencyThroughGeneratedBindings(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	host := filepath.Join(dir, "host")
	goCommand := func(args ...string) string {
		t.Helper()
		command := exec.Command("go", args...)
		command.Dir, command.Env = host, append(os.Environ(), "GOFLAGS=-mod=mod -buildvcs=false", "GOPROXY=off")
		out, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("go %v: %v\n%s", args, err, out)
		}
		return string(out)
	}
	for _, name := range []string{"go.mod", "go.sum"} {
		text, err := os.ReadFile(filepath.Join(testenv.Root(t), name))
		if err != nil {
			t.Fatal(err)
		}
		save(t, filepath.Join(host, name), text)
	}
	save(t, filepath.Join(dir, "dice", "go.mod"), []byte("module example.com/dice\n\ngo 1.26\n"))
	goCommand("mod", "edit", "-module", "rengine/host", "-require", "rengine@v0.0.0", "-replace", "rengine="+testenv.Root(t),
		"-require", "example.com/dice@v0.0.0", "-replace", "example.com/dice=../dice")

	text, err := bindgen.Generate(bindgen.Config{Dir: host, Imports: []string{"example.com/dice"}, Package: "main", Func: "bindings"})
	if err != nil {
		t.Fatal(err)
	}
	save(t, filepath.Join(host, "bindings.go"), text)
	const want = "{8 [main.Loaded]} 1 [[6 6] [6]] 6\n" +
		"../refused/main.go:10:15: example.com/dice.Kind uses reflection, which cannot see the script's type main.Loaded: " +
		"pass it predeclared types and slices or maps of those, or move this code to a plugin\n" +
		"../refused/main.go:11:12: package dice looks for the method Shake, and would not find it on the script's type main.Loaded: " +
		"move the type to a plugin\n"
	if got := goCommand("run", ".", "../game", "../refused"); got != want {
		t.Errorf("got:\n%swant:\n%s", got, want)
	}
}

func save(t *testing.T, name string, text []byte) {
	t.Helper()
	if err := os.WriteFile(name, text, 0o644); err != nil {
		t.Fatal(err)
	}
}
