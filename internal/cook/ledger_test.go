package cook

import (
	"bytes"
	"testing"
)

func FuzzLedger(f *testing.F) {
	f.Add([]byte("# rengine assets 1\n\"assets/a\" 0123\n\"assets/b\" -> \"assets/c\"\n\"assets/c\" -> \"assets/b\"\n"))
	f.Fuzz(func(t *testing.T, text []byte) {
		l := parseLedger(text)
		l.update([]sighting{{path: "assets/new", mark: 0x123}}, func(name string) bool { return name == "assets/new" })
		if once := l.format(); !bytes.Equal(parseLedger(once).format(), once) {
			t.Errorf("%q does not read back", once)
		}
	})
}
