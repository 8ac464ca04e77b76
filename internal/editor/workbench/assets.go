package workbench

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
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

// Assets is the project's files. It reads each folder once, until something changes on disk.
type Assets struct {
	// Folder is the one being looked at; "." is the project's own.
	Folder string

	w        *Workbench
	listings map[string][]Entry
	all      []string
}

func inAssetFolder(file string) bool {
	top, _, _ := strings.Cut(strings.ToLower(file), "/")
	return top == "assets" || top == "scenes"
}

func (a *Assets) forget() { a.listings, a.all = nil, nil }

// List returns what a folder holds, folders first. The caller must not change it.
func (a *Assets) List(folder string) []Entry {
	if entries, known := a.listings[folder]; known {
		return entries
	}
	var folders, files []Entry
	found, _ := os.ReadDir(a.w.Store.OnDisk(folder)) // one that is gone holds nothing
	for _, entry := range found {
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
		return inAssetFolder(file)
	}
	takes, known := scenecook.Takes(goType, file)
	for _, preview := range a.w.Extensions.Previews {
		known = known || goType != "" && preview.Asset == goType
	}
	return inAssetFolder(file) && (takes || !known)
}

// NewFolder makes a folder in the current one.
func (a *Assets) NewFolder(name string) error {
	defer a.forget()
	if err := checkName(name); err != nil {
		return err
	}
	return os.MkdirAll(a.w.Store.OnDisk(path.Join(a.Folder, name)), 0o777)
}

// Import copies files and folders from outside into the current folder, or into assets if a game
// could not load them there. It replaces nothing, and returns the paths of the files.
func (a *Assets) Import(sources []string) (imported []string) {
	if !inAssetFolder(a.Folder) {
		a.Folder = "assets"
	}
	for _, source := range sources {
		if inside, err := filepath.Rel(a.w.host.Dir, source); err == nil && inAssetFolder(filepath.ToSlash(inside)) {
			imported = append(imported, filepath.ToSlash(inside))
			continue
		}
		a.w.Report(filepath.WalkDir(source, func(file string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case entry.IsDir() && (file == a.w.host.Dir || file != source && watch.Ignored(entry.Name())):
				return fs.SkipDir
			case entry.IsDir() || file != source && watch.Ignored(entry.Name()):
				return nil
			case len(imported) == mostFiles:
				return fmt.Errorf("%s has more than %d files; the rest were not imported", source, mostFiles)
			}
			relative, _ := filepath.Rel(filepath.Dir(source), file)
			copied, err := a.copyIn(file, path.Join(a.Folder, filepath.ToSlash(relative)))
			if a.w.Report(err) {
				imported = append(imported, copied)
			}
			return nil
		}))
	}
	if len(imported) == 1 {
		a.w.Log.Info("Imported " + imported[0])
	} else if len(imported) > 1 {
		a.w.Log.Info(fmt.Sprintf("Imported %d files into %s", len(imported), a.Folder))
	}
	a.forget()
	a.w.folder.Refresh()
	return imported
}

// copyIn takes another name if the target is a different file, and does nothing if it is the same.
func (a *Assets) copyIn(source, target string) (string, error) {
	info, err := os.Stat(source)
	if err == nil && (!info.Mode().IsRegular() || info.Size() > document.MaxBytes) {
		err = fmt.Errorf("%s is not an ordinary file of at most %d MiB; copy it into assets yourself", source, document.MaxBytes>>20)
	}
	if err != nil {
		return "", err
	}
	data, err := os.ReadFile(source)
	if err != nil {
		return "", err
	}
	extension := path.Ext(target)
	stem := strings.TrimSuffix(strings.ReplaceAll(target, "#", "_"), extension) // a # would select a part of it
	for number, name := 2, stem+extension; ; number, name = number+1, stem+" "+strconv.Itoa(number)+extension {
		siblings := a.List(path.Dir(name))
		if at := slices.IndexFunc(siblings, func(e Entry) bool { return strings.EqualFold(e.Path, name) }); at >= 0 {
			name = siblings[at].Path // other systems, and assets, do not tell letter cases apart
		}
		switch existing, err := a.w.Store.Read(name); {
		case errors.Is(err, fs.ErrNotExist):
			return name, a.w.Store.Create(name, data)
		case err == nil && bytes.Equal(existing, data):
			return name, nil
		case number > 1000:
			return "", errors.Join(fmt.Errorf("cannot import %s as %s", source, name), err)
		}
	}
}
