package document

import (
	"os"
	"strings"
	"testing"
)

func TestTheOldestStepsGoOnceTheHistoryIsFull(t *testing.T) {
	f := open(t)
	f.must(f.Create("scripts/a.go", nil))
	script, err := f.Open("scripts/a.go")
	f.must(err)
	const size, edits = 4 << 20, 200
	text := strings.Repeat("x", size+edits) // the versions share it, though the history cannot tell
	for i := range edits {
		f.Seal()
		f.Edit(script, Text(text[:size+i]))
	}
	steps := 0
	for ; f.Undo(); steps++ {
	}
	if want := historyBytes / size; steps < want-2 || steps > want+1 {
		t.Errorf("%d steps can be undone, want about %d", steps, want)
	}
}

func TestAFilePastTheLimitIsNotOpened(t *testing.T) {
	f := open(t)
	f.must(f.Create("scripts/a.go", nil))
	f.must(os.Truncate(f.OnDisk("scripts/a.go"), MaxBytes+1))
	if _, err := f.Open("scripts/a.go"); err == nil || !strings.Contains(err.Error(), "256 MiB at most") {
		t.Errorf("got %v", err)
	}
}
