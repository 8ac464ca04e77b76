package watch

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"go.uber.org/goleak"
)

func TestChangesAreReported(t *testing.T) {
	defer goleak.VerifyNone(t)
	root, reports := t.TempDir(), make(chan []string, 100)
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	at := func(name string) string { return filepath.Join(root, name) }
	write := func(name string) { must(os.WriteFile(at(name), []byte("x"), 0o644)) }
	expect := func(want string) {
		t.Helper()
		for {
			select {
			case paths := <-reports:
				if slices.ContainsFunc(paths, func(path string) bool { return Ignored(filepath.Base(path)) }) {
					t.Errorf("a scratch file is among %q", paths)
				}
				if slices.Contains(paths, want) {
					return
				}
			case <-time.After(20 * time.Second):
				t.Fatalf("%s was not reported", want)
			}
		}
	}
	must(os.Symlink(root, at("loop")))
	w, err := Start(root, 5*time.Millisecond, func(paths []string) { reports <- paths })
	must(err)
	defer w.Close()

	for range 2 { // a watch on the file itself would end with the first rename
		write(".a.txt.swp")
		write("a.txt~")
		must(os.Rename(at("a.txt~"), at("a.txt")))
		expect("a.txt")
	}
	must(os.MkdirAll(at("new/deep"), 0o755))
	write("new/deep/b.txt")
	expect("new/deep/b.txt")

	must(os.Rename(at("new"), at("moved")))
	expect("moved/deep/b.txt")
	write("moved/deep/c.txt")
	expect("moved/deep/c.txt")

	must(os.Remove(at("a.txt")))
	expect("a.txt")
}
