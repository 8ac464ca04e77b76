package assetid

import (
	"testing"

	"pgregory.net/rapid"
)

// IDs are in saved games, replays and hashes.
func TestIDsNeverChange(t *testing.T) {
	if got := Of("assets/gem.glb#material2"); got != 0x121ea17a21d80002 {
		t.Errorf("got %#x", uint64(got))
	}
}

func TestSpellingsOfOnePathShareAnID(t *testing.T) {
	want := Of("assets/Café/Σοφός.png")
	for _, name := range []string{"ASSETS/CAFÉ/ΣΟΦΌΣ.PNG", "assets/Cafe\u0301/σοφο\u0301ς.png", `.\assets\café\\Σοφός.png`, "scenes/../assets/café/σοφόσ.png"} {
		if Of(name) != want {
			t.Errorf("%q has another ID", name)
		}
	}
	for _, name := range []string{"assets/Cafe/Σοφός.png", "assets/Café/Σοφός.png#1", "assets/Café/Σοφός.png#mesh0"} {
		if Of(name) == want {
			t.Errorf("%q has the same ID", name)
		}
	}
}

func TestPartsKeepTheirFileAndName(t *testing.T) {
	id := Of("assets/a#b.glb#Texture7")
	if kind, index := Part(id); File(id) != Of("assets/a#b.glb") || kind != Texture || index != 7 || Describe(id) != "assets/a#b.glb#texture7" {
		t.Errorf("got kind %d, index %d, name %s", kind, index, Describe(id))
	}
}

func TestRuntimeIDsRoundTripAndNameNoFile(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		slot, generation := rapid.Uint32Range(0, MaxSlots-1).Draw(t, "slot"), rapid.Uint32Range(0, MaxGeneration).Draw(t, "generation")
		id := Runtime(slot, generation)
		if s, g, ok := Slot(id); !ok || s != slot || g != generation || File(id) != id {
			t.Fatalf("got %d, %d, %v", s, g, ok)
		}
		if _, _, ok := Slot(Of(rapid.String().Draw(t, "path"))); ok {
			t.Fatal("a path has a run-time ID")
		}
	})
}
