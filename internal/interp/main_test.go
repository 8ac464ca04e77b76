package interp_test

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"rengine/internal/interp"
)

func TestWhatCannotRunSaysWhereAndWhy(t *testing.T) {
	for _, test := range []struct {
		name, text string
		status     int
		want       string
	}{
		{"goroutine", "func main() {\nprintln(1)\ngo main() }", 3, "main.go:4:1: scripts cannot start goroutines"},
		{"unreached goroutine", "func main() {}\nfunc f() { go f() }", 3, "main.go:3:12: scripts cannot start goroutines"},
		{"unsafe", `import _ "unsafe"`, 3, "main.go:2:10: scripts cannot use unsafe: move"},
		{"cgo", `import "C"`, 3, "main.go:2:8: scripts cannot use cgo"},
		{"reflect", `import "reflect"`, 3, "main.go:2:8: scripts cannot use reflect"},
		{"unbound package", `import "net/http"`, 3, "main.go:2:8: package net/http is not compiled into"},
		{"timer", "import \"time\"\nfunc main() { time.AfterFunc(1, main) }", 3, "main.go:3:20: time.AfterFunc is not available"},
		{"json through an interface", "import \"encoding/json\"\ntype T int\nfunc main() { v := map[string]any{\"a\": T(1)}\njson.Marshal(v) }", 3, "main.go:5:13: encoding/json.Marshal uses reflection"},
		{"scan", "import \"fmt\"\ntype T int\nfunc main() { fmt.Sscan(\"1\", new(T)) }", 3, "main.go:4:24: fmt.Sscan uses reflection"},
		{"slog", "import \"log/slog\"\ntype T int\nfunc (T) LogValue() slog.Value { panic(0) }\nfunc main() { slog.Info(\"\", \"t\", T(1)) }", 3, "main.go:5:24: log/slog cannot see"},
		{"order left to the inliner", "import \"fmt\"\nfunc main() { ok := false\nset := func() int { ok = true; return 1 }\nfmt.Println(ok, set()) }", 3, "main.go:5:13: Go does not say"},
		{"order left to the inliner, two closures deep", "import \"fmt\"\nfunc main() { ok := false\nset := func() { ok = true }\nouter := func() int { set(); return 1 }\nfmt.Println(ok, outer()) }", 3, "main.go:6:13: Go does not say"},
		{"json through a variadic helper", "import \"encoding/json\"\ntype T int\nfunc put(v ...any) { json.Marshal(v) }\nfunc main() { put(T(1)) }", 3, "main.T: an interface value given here may hold one"},
		{"syntax", "func main() {", 1, "main.go:2:15: expected '}'"},
		{"type", `func main() { var _ int = "" }`, 1, "main.go:2:27: cannot use"},
		{"no main", "", 1, "main.go:1:9: package main must declare func main()"},
		{"misspelt import", `import "fmtt"`, 1, "main.go:2:8: package fmtt is neither"},
		{"internal", `import "rengine/internal/gotype"`, 1, "use of internal package"},
		{"panic", "type E int\nfunc f() {\npanic(E(4)) }\nfunc main() {\nf() }", 2, "panic: main.E(4)\n\tmain.go:4: in main.f\n\tmain.go:6: in main.main"},
		{"panic in a callback", "import \"sort\"\nfunc main() {\nsort.Slice([]int{1, 2}, func(i, j int) bool {\nreturn []bool{}[i] }) }", 2, "index out of range [1] with length 0\n\tmain.go:5: in main.main.func1\n\tmain.go:4: in main.main"},
		{"deadlock", "func main() { defer func() { recover() }()\n<-make(chan int) }", 2, "deadlock"},
		{"one operand for * and a verb", "import \"fmt\"\ntype W int\nfunc (W) String() string { return \"w\" }\nfunc main() { defer func() { recover() }()\nfmt.Printf(\"%*[1]v\", W(3)) }", 2, "main.W both for * and for a verb: pass it twice, as an int for *\n\tmain.go:6:"},
		{"one operand for %T and then *", "import \"fmt\"\ntype W int\nfunc main() { fmt.Printf(\"%T %[1]*d\", W(3), 1) }", 2, "main.W both for * and for a verb"},
		{"one operand for %w and %#v", "import \"fmt\"\ntype E int\nfunc (E) Error() string { return \"e\" }\nfunc main() { _ = fmt.Errorf(\"%w %#[1]v\", fmt.Errorf(\"%w\", E(1))) }", 2, "pass it twice, once for a plain %w\n\tmain.go:5:"},
		{"exit", "import \"os\"\nfunc main() { defer println(1); os.Exit(7) }", 7, "os.Exit(7)"},
	} {
		t.Run(test.name, func(t *testing.T) {
			dir := write(t, t.TempDir(), "main.go", "package main\n"+test.text+"\n")
			out, err := interpret(t, dir)
			if status := interp.ExitCode(err); status != test.status || out != "" {
				t.Fatalf("got status %d, output %q and error %v; want status %d and no output", status, out, err, test.status)
			}
			if got := strings.ReplaceAll(err.Error(), dir+string(filepath.Separator), ""); !strings.Contains(got, test.want) {
				t.Errorf("got:\n%s\nwant it to hold:\n%s", got, test.want)
			}
		})
	}
}

func TestFilesAndPackagesAreTakenAsTheGoCommandTakesThem(t *testing.T) {
	dir := write(t, filepath.Join(t.TempDir(), "mon jeu é"),
		"go.mod", "\uFEFFmodule example.com/jeu\r\n\r\ngo 1.26\r\n",
		"main.go", "\uFEFFpackage main\r\nimport (\r\n_ \"example.com/jeu/z\"\r\n_ \"example.com/jeu/a\"\r\n)\r\n"+
			"func init() { print(\"main.go \") }\r\nfunc main() { print(len(`a\r\nb`), tagged) }\r\n",
		"b.go", "//go:build go1.20 && !ignored\n\npackage main\nconst tagged = true\nfunc init() { print(\"b.go \") }",
		"c.go", "//go:build ignored\n\npackage main\nconst tagged = false",
		"d_plan9.go", "broken", "main_test.go", "broken", "_draft.go", "broken", ".#main.go", "broken", "main.go~", "broken",
		"a/a.go", "package a\nimport _ \"example.com/jeu/m\"\nfunc init() { print(\"a \") }",
		"m/m.go", "package m\nfunc init() { print(\"m \") }",
		"z/z.go", "package z\nfunc init() { print(\"z \") }",
	)
	const want = "m a z b.go main.go 3true"
	if got, err := interpret(t, dir); err != nil || got != want {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
	write(t, dir, "m/m.go", "package m\nimport _ \"example.com/jeu/a\"")
	if _, err := interpret(t, dir); err == nil || !strings.Contains(err.Error(), "m.go:2:10: import cycle") {
		t.Errorf("got %v, want an import cycle", err)
	}
}

func TestAnOldGoModKeepsOneVariableForAWholeLoop(t *testing.T) {
	dir := write(t, t.TempDir(), "go.mod", "module old\ngo 1.21\n",
		"main.go", "package main\nfunc main() { for i := 0; i < 2; i++ { defer func() { print(i) }() } }")
	if got, err := interpret(t, dir); err != nil || got != "22" {
		t.Errorf("got %q and %v, want 22", got, err)
	}
}

func TestRunMainGivesAFileItsArguments(t *testing.T) {
	dir := write(t, t.TempDir(), "other.go", "broken",
		"one.go", "package main\nimport \"os\"\nfunc main() { os.Exit(len(os.Args[1:]) + 40) }")
	var exit *interp.Exit
	if err := interp.RunMain(filepath.Join(dir, "one.go"), []string{"a", "b"}, config()); !errors.As(err, &exit) || exit.Code != 42 {
		t.Errorf("got %v, want os.Exit(42)", err)
	}
}
