package toolchain

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
)

// Setting returns the user's choice for one of the go command's variables: from the
// environment, or else as `go env -w` saved it. Reading the file spares each start a process.
func Setting(name string) string {
	if value := os.Getenv(name); value != "" || os.Getenv("GOENV") == "off" {
		return value
	}
	file := os.Getenv("GOENV")
	if folder, err := os.UserConfigDir(); err == nil {
		file = cmp.Or(file, filepath.Join(folder, "go", "env"))
	}
	text, _ := os.ReadFile(file) // most users have none
	saved := ""
	for line := range strings.SplitSeq(string(text), "\n") {
		if value, found := strings.CutPrefix(line, name+"="); found {
			saved = value
		}
	}
	return saved
}
