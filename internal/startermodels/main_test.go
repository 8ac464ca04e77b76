package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestCommittedModelsAreUpToDate(t *testing.T) {
	for name, build := range models {
		want, err := build().GLB()
		if err != nil {
			t.Fatal(err)
		}
		got, err := os.ReadFile(filepath.Join("../../scripts/starter/assets", name))
		if err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s is stale (%v): run go generate ./internal/startermodels", name, err)
		}
	}
}
