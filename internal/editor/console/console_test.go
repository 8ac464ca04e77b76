package console_test

import (
	"fmt"
	"log/slog"
	"path/filepath"
	"strings"
	"testing"

	"rengine/internal/editor/console"
)

func TestPlacesAreFoundInMessages(t *testing.T) {
	for text, want := range map[string]console.Place{
		"scripts/game.go:12:5: undefined: x":         {"scripts/game.go", 12, 5},
		"scenes/mon été.rscene:3:1: entity":          {"scenes/mon été.rscene", 3, 1},
		"    scripts.spin (scripts/Spin.GO:40)":      {"scripts/Spin.GO", 40, 0},
		"system spin at rules/score.go:7: panicked":  {"rules/score.go", 7, 0},
		"reloaded in 12 ms at tick 60, see game.go.": {},
	} {
		if got, _ := console.FindPlace(text); got != want {
			t.Errorf("%q names %v, want %v", text, got, want)
		}
	}
}

func TestRepeatsAreCountedAndOldLinesDropped(t *testing.T) {
	root := t.TempDir()
	c := console.New(root)
	log := c.Logger(slog.New(slog.DiscardHandler)).With("tick", 3)
	for range 3 {
		log.Error("failed\n" + filepath.Join(root, "a.go") + ":2")
	}
	if lines := c.Lines(); len(lines) != 2 || lines[0].Count != 3 || lines[1].Text != "a.go:2 tick=3" || lines[1].Place.File != "a.go" {
		t.Errorf("got %+v", lines)
	}
	for i := range console.MaxLines {
		c.Add(slog.LevelInfo, fmt.Sprint(i))
	}
	if lines := c.Lines(); len(lines) != console.MaxLines || lines[0].Text != "0" {
		t.Errorf("there are %d lines, from %+v", len(lines), lines[0])
	}
}

func FuzzFindPlace(f *testing.F) {
	f.Add("see scripts/a b.go:99999999999999999999:3: x")
	f.Fuzz(func(t *testing.T, text string) {
		if place, rest := console.FindPlace(text); !strings.HasSuffix(text, rest) || place.Line < 0 || place.File == "" && rest != text {
			t.Errorf("%q gave %v and %q", text, place, rest)
		}
	})
}
