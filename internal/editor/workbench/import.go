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
	"rengine/internal/watch"
)

// An arrival is a file from outside, and its path below the folder that it is copied into.
type arrival struct{ source, name string }

// namesOthers reports whether the file is of a kind that finds its parts by their names.
func (a arrival) namesOthers() bool {
	return slices.Contains([]string{".gltf", ".obj", ".mtl"}, strings.ToLower(path.Ext(a.name)))
}

// Import copies files and folders from outside into the current folder, or into assets if a game
// could not load them there. It replaces nothing, and returns the paths of the files.
func (a *Assets) Import(sources []string) (imported []string) {
	if !document.InAssetFolder(a.Folder) {
		a.Folder = "assets"
	}
	var arrivals []arrival
	for _, source := range sources {
		if inside, err := filepath.Rel(a.w.host.Dir, source); err == nil && document.InAssetFolder(filepath.ToSlash(inside)) {
			imported = append(imported, filepath.ToSlash(inside))
		} else {
			a.w.Report(a.gather(source, &arrivals))
		}
	}
	folder := a.roomFor(arrivals)
	for _, file := range arrivals {
		if copied, err := a.copyIn(file.source, path.Join(folder, file.name)); a.w.Report(err) {
			imported = append(imported, copied)
		}
	}
	if len(imported) == 1 {
		a.w.Log.Info("Imported " + imported[0])
	} else if len(imported) > 1 {
		a.w.Log.Info(fmt.Sprintf("Imported %d files into %s", len(imported), folder))
	}
	a.forget()
	a.w.folder.Refresh()
	return imported
}

func (a *Assets) gather(source string, arrivals *[]arrival) error {
	return filepath.WalkDir(source, func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (file == a.w.host.Dir || file != source && watch.Ignored(entry.Name())):
			return fs.SkipDir
		case entry.IsDir() || file != source && watch.Ignored(entry.Name()):
			return nil
		case len(*arrivals) == mostFiles:
			return fmt.Errorf("%s has more than %d files; the rest were not imported", source, mostFiles)
		}
		relative, _ := filepath.Rel(filepath.Dir(source), file)
		*arrivals = append(*arrivals, arrival{file, strings.ReplaceAll(filepath.ToSlash(relative), "#", "_")}) // a # would select a part of it
		return nil
	})
}

// roomFor returns the current folder, or one in it if a model's parts cannot keep their names there.
// Many downloads are all scene.gltf and scene.bin, and a renamed one would get the parts of the first.
func (a *Assets) roomFor(arrivals []arrival) string {
	model := slices.IndexFunc(arrivals, arrival.namesOthers)
	if model < 0 {
		return a.Folder
	}
	stem, _, _ := strings.Cut(arrivals[model].name, "/")
	stem, folder := path.Join(a.Folder, strings.TrimSuffix(stem, path.Ext(stem))), a.Folder
	clashes := func(file arrival) bool {
		data, err := readOutside(file.source)
		_, free := a.offer(path.Join(folder, file.name), data)
		return err == nil && !free
	}
	for number := 2; number <= mostNames && slices.ContainsFunc(arrivals, clashes); number++ {
		folder = stem + " " + strconv.Itoa(number)
	}
	return folder
}

// mostNames bounds the search for a name that is not taken.
const mostNames = 1000

// copyIn takes another name if the target is a different file, and does nothing if it is the same.
func (a *Assets) copyIn(source, target string) (string, error) {
	data, err := readOutside(source)
	if err != nil {
		return "", err
	}
	extension := path.Ext(target)
	for number, name := 2, target; number <= mostNames; number++ {
		if name, free := a.offer(name, data); free {
			if _, err := a.w.Store.Read(name); err == nil {
				return name, nil
			}
			return name, a.w.Store.Create(name, data)
		}
		name = strings.TrimSuffix(target, extension) + " " + strconv.Itoa(number) + extension
	}
	return "", fmt.Errorf("cannot import %s: there is no free name like %s", source, target)
}

// offer returns a name as the project spells it, and whether data can have it: it is free, or holds the same.
func (a *Assets) offer(name string, data []byte) (spelt string, free bool) {
	siblings := a.List(path.Dir(name))
	if at := slices.IndexFunc(siblings, func(e Entry) bool { return strings.EqualFold(e.Path, name) }); at >= 0 {
		name = siblings[at].Path // other systems, and assets, do not tell letter cases apart
	}
	existing, err := a.w.Store.Read(name)
	return name, errors.Is(err, fs.ErrNotExist) || err == nil && bytes.Equal(existing, data)
}

func readOutside(source string) ([]byte, error) {
	info, err := os.Stat(source)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > document.MaxBytes {
		return nil, fmt.Errorf("%s is not an ordinary file of at most %d MiB; copy it into assets yourself", source, document.MaxBytes>>20)
	}
	return os.ReadFile(source)
}
