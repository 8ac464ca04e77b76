package cook

import (
	"fmt"
	"os"
	"path/filepath"

	"rengine/internal/assetid"
)

// Mount lays the assets and scenes folders of plugins beneath the project's: their files are
// served by the same paths, unless the project has its own. Call it before Watch.
func (f *Folder) Mount(plugins ...string) error {
	if len(plugins) == 0 {
		return nil
	}
	owners, clashes := map[string]string{}, map[string]error{}
	for _, root := range plugins {
		for _, file := range f.list(root) {
			if other := owners[assetid.Fold(file)]; other != "" && other != root {
				clash := fmt.Errorf("two plugins carry %s, in %s and in %s; each should keep its files in a folder with its own name", file, other, root)
				if isScene(file) || f.cookerFor(file) != nil {
					return clash
				}
				clashes[assetid.Fold(file)] = clash
			}
			owners[assetid.Fold(file)] = root
		}
	}
	f.mounts, f.clashes = plugins, clashes
	f.scan()
	return nil
}

// Mounts returns the folders that Mount was given. The caller must not change the slice.
func (f *Folder) Mounts() []string { return f.mounts }

// list returns the paths of the files in the asset folders of root.
func (f *Folder) list(root string) (paths []string) {
	entries, _ := os.ReadDir(root)
	for _, entry := range entries {
		if inAssetFolder(entry.Name()) {
			paths = f.walk(paths, root, entry.Name(), nil)
		}
	}
	return paths
}

// addMounted completes a listing of the project's own files. The ledger knows only those.
func (f *Folder) addMounted(l *listing) {
	l.mounted = map[string]string{}
	for _, root := range f.mounts {
		for _, file := range f.list(root) {
			if l.files[assetid.OfFile(file)] == "" {
				l.add(file)
				l.mounted[file] = root
			}
		}
	}
}

func (f *Folder) onDisk(file string) string {
	if l := f.current(); l != nil && l.mounted[file] != "" {
		return filepath.Join(l.mounted[file], filepath.FromSlash(file))
	}
	return f.own(file)
}

func (f *Folder) own(file string) string { return filepath.Join(f.root, filepath.FromSlash(file)) }
