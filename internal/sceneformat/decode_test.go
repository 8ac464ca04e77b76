package sceneformat_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/zeebo/xxh3"

	"rengine/internal/sceneformat"
	"rengine/internal/schema"
	"rengine/internal/wire"
)

// sample returns three entities, of which the last is presentation, after a change.
func sample(t testing.TB, change func(*sceneformat.Entities, *sceneformat.Packed)) []byte {
	layout, err := schema.New(schema.Schema{Name: "a.Link", Fields: []schema.Field{{Name: "To", Kind: schema.EntityRef}, {Name: "Text", Kind: schema.String}}})
	if err != nil {
		t.Fatal(err)
	}
	entities := sceneformat.Entities{Keys: []uint64{7, 8, 9}, Parents: []uint32{2, 0, 1}, Simulated: 2}
	link := sceneformat.Packed{Layout: layout, Rows: []uint32{1}, Values: wire.AppendText(wire.AppendUint64(nil, 3), "hi")}
	if change != nil {
		change(&entities, &link)
	}
	return sceneformat.Encode(entities, []sceneformat.Packed{link})
}

func TestDecodeReadsWhatEncodeWrote(t *testing.T) {
	s, err := sceneformat.Decode(sample(t, nil))
	if err != nil {
		t.Fatal(err)
	}
	link := s.Columns[0].Layout.Values(s.Columns[0].At(0))
	if s.Root != 1 || !slices.Equal(s.Children, []uint32{0, 2}) || link["To"] != schema.Entity(3) || link["Text"] != "hi" {
		t.Errorf("got %+v with %v", s, link)
	}
}

// Keys are in saved games.
func TestKeysNeverChange(t *testing.T) {
	if got := sceneformat.Key("cart/wheel"); got != 0x51b6059710435de2 {
		t.Errorf("got %#x", got)
	}
}

func TestEveryCutAndEveryChangedByteIsNoticed(t *testing.T) {
	data := sample(t, nil)
	for i := range data {
		changed := slices.Clone(data)
		changed[i] ^= 1
		for _, damaged := range [][]byte{data[:i], changed} {
			if _, err := sceneformat.Decode(damaged); err == nil {
				t.Errorf("damage at byte %d went unnoticed", i)
			}
		}
	}
}

func TestImpossibleScenesAreRefused(t *testing.T) {
	for want, change := range map[string]func(*sceneformat.Entities, *sceneformat.Packed){
		"its own ancestor":     func(e *sceneformat.Entities, _ *sceneformat.Packed) { e.Parents[1] = 1 },
		"an impossible parent": func(e *sceneformat.Entities, _ *sceneformat.Packed) { e.Parents[1] = 3 },
		"an impossible entity": func(_ *sceneformat.Entities, p *sceneformat.Packed) { p.Rows[0] = 3 },
		"outside the scene":    func(_ *sceneformat.Entities, p *sceneformat.Packed) { p.Values[0] = 4 },
		"data after its end":   func(_ *sceneformat.Entities, p *sceneformat.Packed) { p.Values = append(p.Values, 0) },
	} {
		if _, err := sceneformat.Decode(sample(t, change)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// FuzzDecode adds the checksum itself, so as to get past it.
func FuzzDecode(f *testing.F) {
	data := sample(f, nil)
	f.Add(data[:len(data)-8])
	f.Fuzz(func(t *testing.T, body []byte) {
		s, err := sceneformat.Decode(wire.AppendUint64(slices.Clip(body), xxh3.Hash(body)))
		if err != nil {
			return
		}
		placed := make([]bool, len(s.Keys))
		for _, child := range s.Children {
			if parent := s.Parents[child] - 1; placed[child] || s.Parents[parent] != 0 && !placed[parent] {
				t.Fatalf("entity %d comes twice, or before its parent", child)
			}
			placed[child] = true
		}
		for i, shape := range s.ShapeOf {
			for ; shape != 0; shape = s.Shapes[shape].Rest {
				if _, has := slices.BinarySearch(s.Columns[s.Shapes[shape].Column].Rows, uint32(i)); !has {
					t.Fatalf("the shape of entity %d has a column that it is not in", i)
				}
			}
		}
	})
}
