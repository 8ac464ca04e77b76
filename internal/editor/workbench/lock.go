package workbench

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// lockWait allows for an editor that is just closing.
const lockWait = 2 * time.Second

// lock keeps a second editor out of a project, where each would replace the other's recovery file.
// The system lets go of it if the process dies.
func lock(path string) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, fmt.Errorf("the editor keeps its autosave in the project, and cannot write there: %w", err)
	}
	type result struct {
		unlock func()
		err    error
	}
	locked, late := make(chan result), make(chan struct{})
	go func() {
		unlock, err := lockedfile.MutexAt(path).Lock()
		select {
		case locked <- result{unlock, err}:
		case <-late:
			if err == nil {
				unlock()
			}
		}
	}()
	select {
	case r := <-locked:
		return r.unlock, r.err
	case <-time.After(lockWait):
		close(late)
		return nil, errors.New("this project is open in another editor; close that one first")
	}
}
