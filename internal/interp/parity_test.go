package interp_test

import (
	"path/filepath"
	"strings"
	"testing"

	"rengine/internal/interp"
)

// parityPrograms returns the folders of programs whose want.txt is their native output.
func parityPrograms(t *testing.T) []string {
	dirs, _ := filepath.Glob("testdata/parity/*")
	if len(dirs) == 0 {
		t.Fatal("no programs found")
	}
	return dirs
}

func TestProgramsPrintWhatCompiledOnesDo(t *testing.T) {
	for _, dir := range parityPrograms(t) {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			got, err := interpret(t, dir)
			if strings.HasSuffix(dir, "_json") { // They reflect on their own types.
				if interp.ExitCode(err) != 3 || got != "" {
					t.Fatalf("got %q and %v, want a refusal before it runs", got, err)
				}
			} else if want := read(t, filepath.Join(dir, "want.txt")); err != nil || got != want {
				t.Fatalf("error %v; %s", err, firstDifference(got, want))
			}
		})
	}
}
