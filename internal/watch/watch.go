// Package watch reports changes to the files in a folder and all below it.
//
// It watches folders and not files, and waits for a burst of events to end, so an
// editor that saves by truncating, or by renaming a new file into place, gives one
// report. It knows nothing of what the files hold.
package watch

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

// longestWait bounds the delay of a report while files change without pause.
const longestWait = time.Second

// Watcher watches one tree.
type Watcher struct {
	root    string
	events  *fsnotify.Watcher
	pending map[string]bool
	done    chan struct{}
}

// Start watches root. Once no file has changed for quiet, it calls changed, from
// its own goroutine, with the sorted paths of what was written, made, moved or
// removed: slash-separated and relative to root. A path may be a folder, and "."
// means that events were lost. Names for which Ignored is true are left out.
func Start(root string, quiet time.Duration, changed func(paths []string)) (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch %s for changes: %w", root, err)
	}
	w := &Watcher{root: filepath.Clean(root), events: events, pending: map[string]bool{}, done: make(chan struct{})}
	if err := w.add(w.root, nil); err != nil {
		_ = events.Close()
		return nil, fmt.Errorf("cannot watch %s for changes: %w", root, err)
	}
	clear(w.pending)
	go w.run(quiet, changed)
	return w, nil
}

// Close stops watching. When it returns, changed is not running and is never called again.
func (w *Watcher) Close() error {
	err := w.events.Close()
	<-w.done
	return err
}

// Ignored reports whether a file or folder name is hidden, or an editor's backup or scratch file.
func Ignored(name string) bool {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".swp", ".swx", ".tmp", ".bak", ".crdownload":
		return true
	}
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") || name == "4913" || name == "__MACOSX" ||
		strings.HasPrefix(name, "#") && strings.HasSuffix(name, "#") || strings.Contains(name, "___jb_")
}

// add watches a folder and those below it. It notes their files, which may have been written before it looked.
func (w *Watcher) add(path string, parents []fs.FileInfo) error {
	w.pending[path] = true
	info, err := os.Stat(path)
	if err != nil || !info.IsDir() {
		return err
	}
	if slices.ContainsFunc(parents, func(parent fs.FileInfo) bool { return os.SameFile(parent, info) }) {
		return nil // a link back to a folder above
	}
	if err := w.events.Add(path); err != nil {
		return err
	}
	entries, _ := os.ReadDir(path)
	for _, entry := range entries {
		if Ignored(entry.Name()) {
			continue
		}
		err := w.add(filepath.Join(path, entry.Name()), append(parents, info))
		if err != nil && !os.IsNotExist(err) && !os.IsPermission(err) {
			return err
		}
	}
	return nil
}

// forget drops the watches of a folder that has moved, which would go on reporting its old name.
func (w *Watcher) forget(path string) {
	for _, watched := range w.events.WatchList() {
		if watched == path || strings.HasPrefix(watched, path+string(filepath.Separator)) {
			_ = w.events.Remove(watched)
		}
	}
}

func (w *Watcher) run(quiet time.Duration, changed func([]string)) {
	defer close(w.done)
	timer := time.NewTimer(time.Hour)
	timer.Stop()
	var first time.Time
	for {
		select {
		case event, open := <-w.events.Events:
			if !open {
				return
			}
			if !w.note(event) {
				continue
			}
		case _, open := <-w.events.Errors:
			if !open {
				return
			}
			_ = w.add(w.root, nil)
		case <-timer.C:
			first = time.Time{}
			changed(w.take())
			continue
		}
		if first.IsZero() {
			first = time.Now()
		}
		timer.Reset(min(quiet, longestWait-time.Since(first)))
	}
}

func (w *Watcher) note(event fsnotify.Event) bool {
	path := filepath.Clean(event.Name)
	if event.Op == fsnotify.Chmod || Ignored(filepath.Base(path)) {
		return false
	}
	w.pending[path] = true
	if event.Has(fsnotify.Rename) {
		w.forget(path)
	}
	if event.Has(fsnotify.Create) || event.Has(fsnotify.Rename) {
		_ = w.add(path, nil) // it may be gone again
	}
	return true
}

func (w *Watcher) take() []string {
	paths := slices.Sorted(maps.Keys(w.pending))
	clear(w.pending)
	for i, path := range paths {
		if relative, err := filepath.Rel(w.root, path); err == nil {
			paths[i] = filepath.ToSlash(relative)
		}
	}
	return paths
}
