package develop

import (
	"strings"
	"testing"
)

func TestRootsAreFilesPrefixesAndPatterns(t *testing.T) {
	r := newRoots([]string{`Assets\Mods\`, "assets/*/icon?.png", "assets/typo"})
	r.addFile("assets/Fox.glb#mesh1")
	r.addPrefix("assets/hats/")
	r.addPrefix("scenes/Level")
	for file, want := range map[string]bool{
		"assets/fox.glb": true, "assets/hats/a.glb": true, "scenes/level2.rscene": true, "assets/mods/a/b.png": true, "assets/ui/icon1.png": true,
		"assets/fox.glb.png": false, "assets/hatstand.glb": false, "assets/mods2.png": false, "assets/ui/icon10.png": false,
	} {
		if r.has(file) != want {
			t.Errorf("%s: want %v", file, want)
		}
	}
	if err := r.checkPatterns(); err == nil || !strings.HasSuffix(err.Error(), `"assets/typo", which matches no asset`) || strings.Contains(err.Error(), "\n") {
		t.Errorf("got %v", err)
	}
}
