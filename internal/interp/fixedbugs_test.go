//go:build long

package interp_test

import (
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"rengine/internal/interp"
	"rengine/internal/testenv"
)

// TestLongFixedBugsOfGo runs the Go installation's own regression tests, from where they lie.
// Each must exit with 0 and print its .out file, or be refused.
func TestLongFixedBugsOfGo(t *testing.T) {
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	files, _ := filepath.Glob(filepath.Join(strings.TrimSpace(string(goroot)), "test", "fixedbugs", "*.go"))
	if len(files) == 0 {
		testenv.Missing(t, "the folder test/fixedbugs of the Go installation")
	}
	var same, refused, wrong int
	for _, file := range files {
		if !isPlainRunTest(t, file) {
			continue
		}
		want, _ := os.ReadFile(strings.TrimSuffix(file, ".go") + ".out")
		switch got, err := interpret(t, file); {
		case interp.ExitCode(err) == 3 && got == "":
			refused++
		case interp.ExitCode(err) == 0 && got == string(want):
			same++
		default:
			wrong++
			t.Errorf("%s: error %v; %s", file, err, firstDifference(got, string(want)))
		}
	}
	t.Logf("same %d, refused %d, wrong %d", same, refused, wrong)
}

// isPlainRunTest reports whether a file is to be run with no flags, on this machine, and starts no goroutine.
func isPlainRunTest(t *testing.T, name string) bool {
	if matches, _ := build.Default.MatchFile(filepath.Split(name)); !matches || !strings.HasPrefix(read(t, name), "// run\n") {
		return false
	}
	file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	for node := range ast.Preorder(file) {
		if _, ok := node.(*ast.GoStmt); ok {
			return false
		}
	}
	return true
}
