package physics_test

import (
	"os"
	"strings"
	"testing"
)

func TestTheManualsCodeIsCompiled(t *testing.T) {
	read := func(path string) string {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	compiled := read("example_test.go") + read("../../scripts/physics/scripts/game.go")
	blocks := strings.Split(read("../../docs/physics.md"), "```go\n")[1:]
	if len(blocks) == 0 {
		t.Error("the manual has no code")
	}
	for _, block := range blocks {
		if code, _, _ := strings.Cut(block, "```"); !strings.Contains(compiled, code) {
			t.Errorf("neither the example nor the starter holds:\n%s", code)
		}
	}
}
