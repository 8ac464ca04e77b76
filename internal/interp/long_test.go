//go:build long

package interp_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestLongRandomProgramsPrintWhatCompiledOnesDo(t *testing.T) {
	const batch = 500
	for first := uint64(0); first < 10_000; first += batch {
		t.Run(fmt.Sprint(first), func(t *testing.T) { compareRandomPrograms(t, first, batch) })
	}
}

func TestLongWantedOutputsAreThoseOfTheCompiler(t *testing.T) {
	for _, dir := range parityPrograms(t) {
		command := exec.Command("go", "run", ".")
		command.Dir = dir
		got, err := command.CombinedOutput()
		if want := read(t, filepath.Join(dir, "want.txt")); err != nil || string(got) != want {
			t.Errorf("%s: error %v; %s", dir, err, firstDifference(string(got), want))
		}
	}
}
