// Package secret keeps random keys in the user's folder, so that a server and a player are the same after a restart.
package secret

import (
	"crypto/rand"
	"encoding/hex"
	"fmt"
	"strings"

	"rengine/engine/userdir"
	"rengine/internal/atomicfile"
)

// prefix names the format, a line of text that ends with the key in hexadecimal.
const prefix = "rengine-secret-1 "

// Key is a secret.
type Key [32]byte

// Load returns the key in a file, which it makes if there is none. Where it cannot, as in a read-only
// container, the key lasts for this run. So does the one that it returns with an error, which is for a damaged file.
func Load(folder userdir.Folder, name string) (key Key, err error) {
	_, _ = rand.Read(key[:]) // it cannot fail
	text, readErr := folder.Read(name)
	path, pathErr := folder.Path(name)
	if readErr != nil {
		if pathErr == nil {
			_ = atomicfile.Write(path, []byte(prefix+hex.EncodeToString(key[:])+"\n"), 0o600)
		}
		return key, nil
	}
	digits, known := strings.CutPrefix(strings.Trim(string(text), "\ufeff \t\r\n"), prefix)
	stored, err := hex.DecodeString(digits)
	if !known || err != nil || len(stored) != len(key) {
		return key, fmt.Errorf("%s is damaged, or from a newer build; delete it to get a new key", path)
	}
	return Key(stored), nil
}
