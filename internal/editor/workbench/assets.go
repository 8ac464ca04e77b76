package workbench

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"rengine/internal/editor/document"
	"rengine/internal/scenecook"
	"rengine/internal/watch"
)

// mostFiles bounds a search of the project, and one import.
const mostFiles = 50_000

// Entry is a file or a folder of the project.
type Entry struct {
	Path   string
	Folder bool
}

// Assets is the project's files, and the assets and scenes of its plugins.
// It reads each folder once, until something changes on disk.
type Assets struct {
	// Folder is the one being looked at; "." is the project's own.
	Folder string

	w        *Workbench
	listings map[string][]Entry
	all      []string
}

func (a *Assets) forget() { a.listings, a.all = nil, nil }

// List returns what a folder holds, folders first. The caller must not change it.
func (a *Assets) List(folder string) []Entry {
	if entries, known := a.listings[folder]; known {
		return entries
	}
	var folders, files []Entry
	for _, entry := range a.readFolder(folder) {
		switch name := path.Join(folder, entry.Name()); {
		case watch.Ignored(entry.Name()) || name == "dist" || name == "go.sum" || name == "assets.sum":
		case entry.IsDir():
			folders = append(folders, Entry{name, true})
		default:
			files = append(files, Entry{name, false})
		}
	}
	if a.listings == nil {
		a.listings = map[string][]Entry{}
	}
	a.listings[folder] = append(folders, files...)
	return a.listings[folder]
}

// readFolder returns what the project and its plugins have in a folder, by name.
func (a *Assets) readFolder(folder string) []os.DirEntry {
	found, _ := os.ReadDir(a.w.Store.OnDisk(folder)) // one that is gone holds nothing
	for _, plugin := range a.w.Store.Plugins {
		carried, _ := os.ReadDir(filepath.Join(plugin, filepath.FromSlash(folder)))
		found = append(found, slices.DeleteFunc(carried, func(e os.DirEntry) bool { return !document.InAssetFolder(path.Join(folder, e.Name())) })...)
	}
	slices.SortStableFunc(found, func(a, b os.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return slices.CompactFunc(found, func(a, b os.DirEntry) bool { return a.Name() == b.Name() })
}

// All returns the paths of the project's files. The caller must not change it.
func (a *Assets) All() []string {
	if a.all != nil {
		return a.all
	}
	for folders := []string{"."}; len(folders) > 0 && len(a.all) < mostFiles; folders = folders[1:] {
		for _, entry := range a.List(folders[0]) {
			if entry.Folder {
				folders = append(folders, entry.Path)
			} else {
				a.all = append(a.all, entry.Path)
			}
		}
	}
	return a.all
}

// Fits reports whether a handle to a Go type can hold a file.
func (a *Assets) Fits(goType, file string) bool {
	if preview := a.w.Preview(file); preview != nil && preview.Asset != "" && preview.Asset == goType {
		return document.InAssetFolder(file)
	}
	takes, known := scenecook.Takes(goType, file)
	for _, preview := range a.w.Extensions.Previews {
		known = known || goType != "" && preview.Asset == goType
	}
	return document.InAssetFolder(file) && (takes || !known)
}

// NewFolder makes a folder in the current one.
func (a *Assets) NewFolder(name string) error {
	defer a.forget()
	if err := checkName(name); err != nil {
		return err
	}
	return os.MkdirAll(a.w.Store.OnDisk(path.Join(a.Folder, name)), 0o777)
}
