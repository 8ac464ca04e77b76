package atomicfile

import (
	"os"
	"path/filepath"
	"sync"
	"time"
)

const (
	// TempPattern matches the temporary files of Write. The leading dot hides them from watchers and from the go command.
	TempPattern = ".rengine-*.tmp"
	// Abandoned is how long a temporary file must lie unchanged for its writer to be taken for dead.
	Abandoned = time.Hour
)

// Sweep removes what killed programs have left: the entries of folder whose
// names match pattern, and that have not changed for so long.
func Sweep(folder, pattern string, age time.Duration) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if matches, _ := filepath.Match(pattern, entry.Name()); !matches {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > age {
			_ = os.RemoveAll(filepath.Join(folder, entry.Name()))
		}
	}
}

// swept holds the folders that this program has swept, since one may hold many files and get many writes.
var swept sync.Map

func sweepOnce(folder string) {
	if _, done := swept.LoadOrStore(folder, true); !done {
		Sweep(folder, TempPattern, Abandoned)
	}
}
