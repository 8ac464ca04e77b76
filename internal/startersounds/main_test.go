package main

import (
	"bytes"
	"os"
	"os/exec"
	"testing"

	"rengine/internal/testenv"
)

func TestCommittedSoundsAreUpToDateAndValid(t *testing.T) {
	files := []string{"--test", "--silent"}
	for starter, sounds := range starters {
		for name, build := range sounds {
			want, err := build().FLAC()
			if err != nil {
				t.Fatal(err)
			}
			file := path("../../scripts", starter, name)
			if got, err := os.ReadFile(file); err != nil || !bytes.Equal(got, want) {
				t.Errorf("%s is stale (%v): run go generate ./internal/startersounds", file, err)
			}
			files = append(files, file)
		}
	}
	if output, err := exec.Command(testenv.Program(t, "flac"), files...).CombinedOutput(); err != nil {
		t.Errorf("flac: %v\n%s", err, output)
	}
}
