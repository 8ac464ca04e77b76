package inputfile_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rengine/internal/inputfile"
)

const sample = "# walk, then jump\n10-20 move_x -0.5\n15 jump\n21- move_x\t1 # for good\n"

func held(timeline inputfile.Timeline, tick uint64) string {
	var actions []string
	timeline.At(tick, func(action string, value float32) { actions = append(actions, fmt.Sprint(action, "=", value)) })
	return strings.Join(actions, " ")
}

func TestActionsHoldForTheirSpanHoweverTheFileIsSaved(t *testing.T) {
	utf16 := []byte{0xff, 0xfe}
	for _, c := range []byte(sample) {
		utf16 = append(utf16, c, 0)
	}
	for name, text := range map[string]string{
		"clean":        sample,
		"BOM and CRLF": "\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n"),
		"CR":           strings.ReplaceAll(sample, "\n", "\r"),
		"UTF-16":       string(utf16),
	} {
		path := filepath.Join(t.TempDir(), "moves.txt")
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		timeline, err := inputfile.Read(path)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for tick, want := range map[uint64]string{9: "", 10: "move_x=-0.5", 15: "move_x=-0.5 jump=1", 20: "move_x=-0.5", 21: "move_x=1", 1 << 60: "move_x=1"} {
			if got := held(timeline, tick); got != want {
				t.Errorf("%s: tick %d holds %q, want %q", name, tick, got, want)
			}
		}
	}
}

func TestErrorsNameTheLineAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"\njump":             "f:2: want ticks",
		"jump 10":            `f:1: "jump" is not a tick`,
		"20-10 jump":         `f:1: "20-10" is not a tick`,
		"1 move 0,5":         `f:1: the value "0,5"`,
		"1 move NaN":         `f:1: the value "NaN"`,
		"1-9 jump\n\n5 jump": `f:3: line 1 already sets "jump" at tick 5`,
	} {
		if _, err := inputfile.Parse("f", text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, text string) {
		timeline, _ := inputfile.Parse("f", text)
		for _, holds := range timeline {
			for _, hold := range holds {
				if want := fmt.Sprint(hold.Action, "=", hold.Value); !strings.Contains(held(timeline, hold.Last), want) {
					t.Errorf("line %d does not hold at its last tick", hold.Line)
				}
			}
		}
	})
}
