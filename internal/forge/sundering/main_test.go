package main

import (
	"bytes"
	"image/png"
	"io/fs"
	"os"
	"path"
	"reflect"
	"testing"

	"rengine/internal/fusion"
)

func TestCommittedAssetsAreWhatItMakes(t *testing.T) {
	if err := fusion.Check(); err != nil {
		t.Fatal(err)
	}
	folder, made := os.DirFS("../../../sundering/assets"), map[string]bool{}
	for _, f := range files() {
		made[f.path] = true
		want, err := f.encode()
		if err != nil {
			t.Fatal(err)
		}
		if got, err := fs.ReadFile(folder, f.path); err != nil || !same(f.path, got, want) {
			t.Errorf("%s is stale (%v): run go generate ./internal/forge/sundering", f.path, err)
		}
	}
	for _, kind := range []string{"icons", "models", "portraits", "sounds"} {
		committed, _ := fs.Glob(folder, kind+"/*")
		for _, name := range committed {
			if !made[name] {
				t.Errorf("%s has no generator: delete it", name)
			}
		}
	}
}

// same compares pictures by their pixels, since each version of Go may compress in its own way.
func same(name string, got, want []byte) bool {
	if path.Ext(name) != ".png" {
		return bytes.Equal(got, want)
	}
	gotPicture, err := png.Decode(bytes.NewReader(got))
	wantPicture, _ := png.Decode(bytes.NewReader(want))
	return err == nil && reflect.DeepEqual(gotPicture, wantPicture)
}
