package main

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path"
	"slices"
	"testing"
)

func pixels(t *testing.T, file []byte) []uint8 {
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return picture.(*image.Gray).Pix
}

func TestTheProjectsMapsAreTheseAndFair(t *testing.T) {
	for name, made := range files() {
		kept, err := os.ReadFile("../../" + name)
		if err != nil {
			t.Fatal(err)
		}
		if path.Ext(name) == ".png" {
			made, kept = pixels(t, made), pixels(t, kept)
			turned := slices.Clone(made)
			if slices.Reverse(turned); !bytes.Equal(turned, made) {
				t.Errorf("%s is not the same after half a turn", name)
			}
		}
		if !bytes.Equal(made, kept) {
			t.Errorf("%s differs; run go run ./tools/maps", name)
		}
	}
}
