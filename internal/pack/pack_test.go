package pack

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"rengine/engine/ecs"
	"rengine/internal/assetid"
	"rengine/internal/assetstore"
)

func examples() []assetstore.Cooked {
	random := rand.NewChaCha8([32]byte{})
	noise, walk := make([]byte, 70_000), make([]byte, 70_003)
	_, _ = random.Read(noise)
	for i := 4; i < len(walk); i++ {
		walk[i] = walk[i-4] + byte(random.Uint64()%3)
	}
	return []assetstore.Cooked{
		{Path: "assets/small", Kind: "a", Data: []byte("abc"), References: []ecs.AssetID{7, 9}},
		{Path: "assets/noise", Kind: "b", Data: noise},
		{Path: "assets/twin", Kind: "b", Data: noise},
		{Path: "assets/walk", Kind: "b", Data: walk},
		{Path: "assets/repeats", Kind: "b", Data: bytes.Repeat(noise[:999], 80)},
	}
}

func build(t testing.TB, all []assetstore.Cooked) []byte {
	var files []File
	for _, cooked := range all {
		files = append(files, Prepare(cooked, assetid.Of(cooked.Path), assetid.Of("old/"+cooked.Path)))
	}
	data, err := Write(files)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestRoundTrip(t *testing.T) {
	data := build(t, examples())
	p, err := Open(data)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range examples() {
		for _, name := range []string{want.Path, strings.ToUpper("old/" + want.Path)} {
			got, err := p.Read(assetid.Of(name))
			if err != nil || got.Path != want.Path || got.Kind != want.Kind || !bytes.Equal(got.Data, want.Data) || !slices.Equal(got.References, want.References) {
				t.Errorf("%s came back changed: %v", name, err)
			}
		}
	}
	if len(data) > 70_000+35_000 {
		t.Errorf("the pack has %d bytes: twins are stored twice, or nothing is compressed", len(data))
	}
	noise, _ := p.Read(assetid.Of("assets/noise"))
	if offset := uintptr(unsafe.Pointer(&noise.Data[0])) - uintptr(unsafe.Pointer(&data[0])); offset >= uintptr(len(data)) || offset%8 != 0 {
		t.Error("plain data is copied, or not aligned")
	}
	if _, err := p.Read(assetid.Of("assets/gone.png")); err == nil || !strings.Contains(err.Error(), "assets/gone.png") {
		t.Errorf("a missing asset gave %v", err)
	}
}

func TestOrderOfFilesChangesNothing(t *testing.T) {
	backwards := examples()
	slices.Reverse(backwards)
	if !bytes.Equal(build(t, examples()), build(t, backwards)) {
		t.Error("the packs differ")
	}
}

func TestDamageIsNeverServed(t *testing.T) {
	small := examples()[:1]
	data, id := build(t, small), assetid.Of(small[0].Path)
	for i := range data {
		flipped := slices.Clone(data)
		flipped[i] ^= 1
		for _, damaged := range [][]byte{flipped, data[:i]} {
			if p, err := Open(damaged); err == nil {
				if got, err := p.Read(id); err == nil && !reflect.DeepEqual(got, small[0]) {
					t.Fatalf("damage at byte %d gave %+v", i, got)
				}
			}
		}
	}
	data[4]++
	if _, err := Open(data); err == nil || !strings.Contains(err.Error(), "version 2") {
		t.Errorf("a newer pack gave %v", err)
	}
}

func FuzzOpen(f *testing.F) {
	f.Add(build(f, examples()[:1]))
	f.Fuzz(func(t *testing.T, data []byte) {
		if p, err := Open(data); err == nil {
			if got, err := p.Read(assetid.Of("assets/small")); err == nil && string(got.Data) != "abc" {
				t.Errorf("got %q", got.Data)
			}
		}
	})
}
