package cook

import (
	"errors"
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"sync"

	"rengine/engine/ecs"
	"rengine/internal/assetid"
	"rengine/internal/pack"
)

// Check cooks every asset of the project, and looks for those that they refer to.
// Its error joins one for each fault.
func (f *Folder) Check() error {
	_, _, err := f.cookReachable(func(string) bool { return true }, false)
	return err
}

// Pack returns the pack of all the project's assets. It fails as Check does.
func (f *Folder) Pack() ([]byte, error) {
	files, _, err := f.Reach(func(string) bool { return true })
	if err != nil {
		return nil, err
	}
	return pack.Write(files)
}

// Reach cooks, for a pack, the assets whose present or earlier paths are wanted, and all that
// those lead to. Each is packed under its earlier paths too. It also lists the assets that are left.
func (f *Folder) Reach(wanted func(path string) bool) (files []pack.File, unused []string, err error) {
	return f.cookReachable(wanted, true)
}

// reached is one cooked file, and the files that it leads to.
type reached struct {
	file pack.File
	next []string
	err  error
}

func (f *Folder) cookReachable(wanted func(string) bool, packing bool) (files []pack.File, unused []string, err error) {
	l := f.current()
	assets := slices.DeleteFunc(slices.Clone(l.paths), func(file string) bool {
		return f.cookerFor(file) == nil || l.files[assetid.OfFile(file)] != file
	})
	waiting := map[string]bool{}
	var wave []string
	for _, file := range assets {
		if waiting[file] = !wanted(file) && !slices.ContainsFunc(f.formerPaths(file), wanted); !waiting[file] {
			wave = append(wave, file)
		}
	}
	var errs []error
	for len(wave) > 0 {
		results := f.cookWave(wave, packing)
		wave = nil
		for _, result := range results {
			files, errs = append(files, result.file), append(errs, result.err)
			for _, next := range result.next {
				if waiting[next] {
					waiting[next], wave = false, append(wave, next)
				}
			}
		}
	}
	return files, slices.DeleteFunc(assets, func(file string) bool { return !waiting[file] }), errors.Join(errs...)
}

func (f *Folder) cookWave(files []string, packing bool) []reached {
	results := make([]reached, len(files))
	var group sync.WaitGroup
	workers := make(chan struct{}, min(runtime.GOMAXPROCS(0), 4))
	for i, file := range files {
		workers <- struct{}{}
		group.Go(func() {
			defer func() { <-workers }()
			results[i] = f.cookOne(file, packing)
		})
	}
	group.Wait()
	return results
}

func (f *Folder) cookOne(file string, packing bool) (r reached) {
	ids := []ecs.AssetID{assetid.Of(file)}
	result, err := f.cook(ids[0])
	if err != nil {
		return reached{err: err}
	}
	for _, name := range result.Record.References {
		if _, err := f.Resolve(name); err != nil {
			r.err = errors.Join(r.err, fmt.Errorf("%s: %w", file, err))
		}
	}
	cooked := f.deliver(ids[0], result)
	if !packing {
		return r
	}
	for _, name := range slices.Concat(result.Record.References, f.pathsInScene(file)) {
		name, _ = assetid.Split(name)
		if found, err := f.find(assetid.OfFile(name), name); err == nil {
			r.next = append(r.next, found)
		}
	}
	for _, former := range f.formerPaths(file) {
		ids = append(ids, assetid.OfFile(former))
	}
	r.file = pack.Prepare(cooked, ids...)
	return r
}

var quotedPath = regexp.MustCompile(`"(?:\./)?(?i:assets|scenes)[/\\][^"]*"`)

// pathsInScene finds paths in plain text fields too, such as the level that a door leads to.
func (f *Folder) pathsInScene(file string) (paths []string) {
	if !isScene(file) {
		return nil
	}
	text, _ := readFile(f.onDisk(file)) // it has just cooked
	for _, quoted := range quotedPath.FindAll(text, -1) {
		if name, err := strconv.Unquote(string(quoted)); err == nil {
			paths = append(paths, name)
		}
	}
	return paths
}
