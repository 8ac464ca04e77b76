package enginetest_test

import (
	"os"
	"strings"
	"testing"

	"rengine/internal/fusion"
)

func TestManualShowsTheStartersOwnTest(t *testing.T) {
	read := func(path string) string {
		data, err := os.ReadFile("../../" + path)
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	manual := read("docs/testing.md")
	_, code, _ := strings.Cut(manual, "```go\n")
	code, _, found := strings.Cut(code, "```")
	if !found || !strings.Contains(read("scripts/starter/scripts/game_test.go"), code) {
		t.Errorf("the starter's test does not hold the manual's code:\n%s", code)
	}
	if !strings.Contains(manual, fusion.Flag) {
		t.Errorf("the manual does not give %s", fusion.Flag)
	}
}
