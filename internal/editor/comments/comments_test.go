package comments_test

import (
	"path/filepath"
	"strings"
	"testing"

	"rengine/internal/editor/comments"
	"rengine/internal/testenv"
)

func TestCommentsAreFoundThroughNestedTypes(t *testing.T) {
	index := comments.Read(filepath.Join(testenv.Root(t), "plugins", "physics"))
	for path, want := range map[string]string{
		"physics.Collider": "makes an entity solid", "physics.Collider Density": "kilograms", "physics.Collider Shape Height": "along Y",
		"physics.Collider Parts Height": "along Y", "physics.Collider Nothing Here": "", "no.Such Field": "",
	} {
		words := strings.Fields(path)
		if got := index.Of(words[0], words[1:]...); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s has the comment %q, want %q", path, got, want)
		}
	}
}
