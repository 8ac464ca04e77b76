package cook

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"rengine/engine/ecs"
	"rengine/internal/assetid"
	"rengine/internal/geometry"
	"rengine/internal/watch"
)

// ErrOutside is the cause when a path leads out of the project.
var ErrOutside = errors.New("outside the project")

// assetFolders are the folders whose files a game can load, and a release carries.
var assetFolders = []string{"assets", "scenes"}

func inAssetFolder(name string) bool {
	top, _, _ := strings.Cut(assetid.Fold(name), "/")
	return slices.Contains(assetFolders, top)
}

// needsNoFile reports whether a path is built in, or kept for assets that scripts make.
func needsNoFile(name string) bool {
	name = assetid.Fold(name)
	return geometry.Shapes[name] != nil || name == geometry.MissingName || strings.HasPrefix(name, "generated/")
}

func absolute(name string) bool {
	return strings.HasPrefix(name, "/") || len(name) > 1 && name[1] == ':'
}

// listing is the files at one moment. It does not change once it is published.
type listing struct {
	paths   []string
	files   map[ecs.AssetID]string
	clashes map[ecs.AssetID]string // a second file with the ID of one in files
	moves   map[ecs.AssetID]string // where the file is that had this ID
	former  map[string][]string    // the earlier paths of a file
	byName  map[string]string      // a file with this folded base name
	mounted map[string]string      // the plugin's folder, for a file that is not the project's own
}

func newListing(paths []string) *listing {
	l := &listing{files: map[ecs.AssetID]string{}, clashes: map[ecs.AssetID]string{}, byName: map[string]string{}}
	for _, file := range paths {
		l.add(file)
	}
	return l
}

func (l *listing) add(file string) {
	l.paths = append(l.paths, file)
	if id := assetid.OfFile(file); l.files[id] == "" {
		l.files[id] = file
	} else {
		l.clashes[id] = file
	}
	l.byName[assetid.Fold(path.Base(file))] = file
}

func (l *listing) setMoves(ledger *ledger) {
	l.moves, l.former = map[ecs.AssetID]string{}, map[string][]string{}
	for _, line := range ledger.sorted() {
		if line.movedTo != "" {
			l.moves[assetid.OfFile(line.path)] = line.movedTo
			l.former[assetid.Fold(line.movedTo)] = append(l.former[assetid.Fold(line.movedTo)], line.path)
		}
	}
}

func (f *Folder) current() *listing {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return f.listing
}

func (f *Folder) formerPaths(file string) []string { return f.current().former[assetid.Fold(file)] }

// scan lists the files and follows those that have moved.
func (f *Folder) scan() {
	f.scanning.Lock()
	defer f.scanning.Unlock()
	listing := newListing(f.list(f.root))
	listing.setMoves(f.updateLedger(listing))
	f.addMounted(listing)
	if !f.readOnly {
		f.stamps.save(f.cachePath("stamps"), listing)
	}
	f.mutex.Lock()
	f.listing = listing
	f.mutex.Unlock()
}

// walk follows links, but not one that leads back to a folder above it.
func (f *Folder) walk(paths []string, root, name string, parents []fs.FileInfo) []string {
	info, err := os.Stat(filepath.Join(root, name))
	switch {
	case err != nil || slices.ContainsFunc(parents, func(parent fs.FileInfo) bool { return os.SameFile(parent, info) }):
		return paths
	case !info.IsDir():
		return append(paths, name)
	}
	entries, err := os.ReadDir(filepath.Join(root, name))
	if err != nil {
		f.sayOnce(slog.LevelWarn, err.Error())
	}
	for _, entry := range entries {
		switch child := name + "/" + entry.Name(); {
		case watch.Ignored(entry.Name()):
		case entry.Type().IsRegular():
			paths = append(paths, child)
		default:
			paths = f.walk(paths, root, child, append(parents, info))
		}
	}
	return paths
}

// Resolve returns the ID of an asset's path, and an error if a game could not load it.
func (f *Folder) Resolve(name string) (ecs.AssetID, error) {
	id := assetid.Of(name)
	file, _ := assetid.Split(name)
	if needsNoFile(file) {
		return id, nil
	}
	found, err := f.findAsset(assetid.File(id), file)
	if err == nil && f.cookerFor(found) == nil {
		err = f.unknownType(found)
	}
	return id, err
}

// findAsset finds only what a release would carry.
func (f *Folder) findAsset(id ecs.AssetID, name string) (string, error) {
	found, err := f.find(id, name)
	if err == nil && !f.single && f.current().files[assetid.OfFile(found)] == "" {
		err = fmt.Errorf("%s: a game loads only the files in the folders assets and scenes, and none that is hidden", name)
	}
	return found, err
}

// find returns the path on disk of the file with this ID and project path.
func (f *Folder) find(id ecs.AssetID, name string) (string, error) {
	l := f.current()
	if other := l.clashes[id]; other != "" {
		return "", clash(l.files[id], other)
	}
	if found := l.files[id]; found != "" {
		return found, nil
	}
	name = assetid.Clean(name)
	if absolute(name) || name == ".." || strings.HasPrefix(name, "../") {
		return "", f.outside(name)
	}
	if f.single || !inAssetFolder(name) {
		if found, ok := f.spell(name); ok {
			return found, nil
		}
	}
	if moved := l.moves[id]; moved != "" {
		if found := l.files[assetid.OfFile(moved)]; found != "" {
			return found, nil
		}
		if found, ok := f.spell(moved); ok && f.single {
			return found, nil
		}
	}
	if similar := l.byName[assetid.Fold(path.Base(name))]; similar != "" {
		return "", fmt.Errorf("%s: no such file in the project; did you mean %s?", name, similar)
	}
	if f.single {
		return "", fmt.Errorf("%s: no such file", name)
	}
	return "", fmt.Errorf("%s: no such file in the project", name)
}

func (f *Folder) outside(name string) error {
	if f.single {
		return fmt.Errorf("%s is %w (%s); copy the file into it", name, ErrOutside, f.root)
	}
	return fmt.Errorf("%s is %w; copy the file into assets", name, ErrOutside)
}

func clash(a, b string) error {
	if assetid.Fold(a) == assetid.Fold(b) {
		return fmt.Errorf("%s and %s differ only in letter case or in how accents are encoded, so they name one asset; rename one", a, b)
	}
	return fmt.Errorf("%s and %s happen to have the same ID; rename one", a, b)
}

// spell finds a file that is not listed, one folder at a time, in any letter case.
func (f *Folder) spell(name string) (string, bool) {
	if _, err := os.Stat(f.onDisk(name)); err == nil {
		return name, true
	}
	found := "."
	for element := range strings.SplitSeq(assetid.Fold(name), "/") {
		entries, _ := os.ReadDir(f.onDisk(found))
		at := slices.IndexFunc(entries, func(entry fs.DirEntry) bool { return assetid.Fold(entry.Name()) == element })
		if at < 0 {
			return "", false
		}
		found = path.Join(found, entries[at].Name())
	}
	return found, true
}
