package view_test

import (
	"strings"
	"testing"

	"rengine/internal/editor/code"
)

func TestTheScriptPanelOpensFilesUpToItsLimit(t *testing.T) {
	u := start(t, setup{})
	for name, size := range map[string]int{"full.txt": code.MaxBytes, "over.txt": code.MaxBytes + 1} {
		u.write(name, strings.Repeat("a line of text.\n", code.MaxBytes/16+1)[:size])
		if err := u.bench.Scripts.Open(name); (err != nil) != (size > code.MaxBytes) {
			t.Errorf("%s gave %v", name, err)
		}
	}
}
