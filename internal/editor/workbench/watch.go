package workbench

import (
	"bytes"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"rengine/internal/watch"
)

// watch follows the project's folder and those of its plugins. What is compiled into the editor
// cannot follow, so a change to that is worth a warning.
func (w *Workbench) watch() {
	linked, _ := os.ReadFile(w.Store.OnDisk("go.mod")) // a missing one differs from any that appears
	w.watchFolder(w.host.Dir, func(file string) bool {
		if file != "go.mod" {
			return false
		}
		now, _ := os.ReadFile(w.Store.OnDisk(file))
		return !bytes.Equal(now, linked)
	})
	for _, plugin := range w.Store.Plugins {
		w.watchFolder(plugin, func(file string) bool {
			own, _ := filepath.Rel(w.host.Dir, filepath.Join(plugin, filepath.FromSlash(file)))
			isScript := filepath.IsLocal(own) && strings.HasPrefix(w.host.Dir, plugin) // of the plugin's example project
			return path.Ext(file) == ".go" && !strings.HasSuffix(file, "_test.go") && !isScript
		})
	}
}

func (w *Workbench) watchFolder(root string, compiledIn func(file string) bool) {
	watcher, err := watch.Start(root, 60*time.Millisecond, func(paths []string) {
		w.post(func() {
			w.FilesChanged(paths)
			if at := slices.IndexFunc(paths, compiledIn); at >= 0 {
				w.Log.Warn(path.Join(filepath.Base(root), paths[at]) + " has changed. Plugins and modules are compiled into the editor, so start it again to have the change.")
			}
		})
	})
	if err != nil {
		w.Log.Warn(fmt.Sprintf("files that change on disk are noticed only when you save: %v", err))
		return
	}
	w.watchers = append(w.watchers, watcher)
}
