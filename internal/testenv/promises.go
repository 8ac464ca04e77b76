package testenv

import (
	"os"
	"slices"
	"strings"
	"testing"
)

// Promises compares what the engine offers, a line for each thing, with the record in a file.
// A recorded line that is gone always fails the test. A new one does too, unless update is set, which records it.
func Promises(t testing.TB, file string, offered []string, update bool) {
	t.Helper()
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	recorded := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	slices.Sort(recorded)
	offered = slices.Compact(slices.Sorted(slices.Values(offered)))
	if gone := without(recorded, offered); gone != "" {
		t.Fatalf("%s promises these to users, and they are gone or have changed:\n%s", file, gone)
	}
	if update {
		if err := os.WriteFile(file, []byte(strings.Join(offered, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if added := without(offered, recorded); added != "" {
		t.Errorf("these are not in %s. If they are to be kept for good, run this test with -update:\n%s", file, added)
	}
}

// without returns the lines of all that the sorted list lacks.
func without(all, sorted []string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(all), func(line string) bool {
		_, found := slices.BinarySearch(sorted, line)
		return found
	}), "\n")
}
