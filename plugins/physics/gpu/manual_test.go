package gpu

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestTheManualShowsCodeThatTestsRun(t *testing.T) {
	read := func(paths ...string) (text string) {
		for _, path := range paths {
			data, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			text += string(data)
		}
		return text
	}
	tested := read("../gpu_example_test.go", "game_test.go", "testdata/assets/vortex.comp")
	blocks := regexp.MustCompile("(?s)```(?:go|glsl)\n(.*?)```").FindAllStringSubmatch(read("../../../docs/physics-gpu.md"), -1)
	for _, block := range blocks {
		if !strings.Contains(tested, block[1]) {
			t.Errorf("no test holds this code:\n%s", block[1])
		}
	}
	if len(blocks) == 0 {
		t.Error("the manual has no code")
	}
}
