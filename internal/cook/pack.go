package cook

import (
	"errors"
	"fmt"
	"runtime"
	"sync"

	"rengine/engine/ecs"
	"rengine/internal/assetid"
	"rengine/internal/assetstore"
	"rengine/internal/pack"
)

// Check cooks every asset of the project, and looks for those that they refer to.
// Its error joins one for each fault.
func (f *Folder) Check() error {
	return f.cookAll(func(assetstore.Cooked, []ecs.AssetID) {})
}

// Pack returns the pack of all the project's assets, each under its earlier paths
// too. It fails as Check does.
func (f *Folder) Pack() ([]byte, error) {
	var mutex sync.Mutex
	var files []pack.File
	err := f.cookAll(func(cooked assetstore.Cooked, ids []ecs.AssetID) {
		file := pack.Prepare(cooked, ids...)
		mutex.Lock()
		defer mutex.Unlock()
		files = append(files, file)
	})
	if err != nil {
		return nil, err
	}
	return pack.Write(files)
}

func (f *Folder) cookAll(use func(assetstore.Cooked, []ecs.AssetID)) error {
	l := f.current()
	errs := make([]error, len(l.paths))
	var group sync.WaitGroup
	workers := make(chan struct{}, min(runtime.GOMAXPROCS(0), 4))
	for i, file := range l.paths {
		if f.cookerFor(file) == nil || l.files[assetid.OfFile(file)] != file {
			continue
		}
		workers <- struct{}{}
		group.Go(func() {
			defer func() { <-workers }()
			errs[i] = f.cookOne(file, use)
		})
	}
	group.Wait()
	return errors.Join(errs...)
}

func (f *Folder) cookOne(file string, use func(assetstore.Cooked, []ecs.AssetID)) error {
	ids := []ecs.AssetID{assetid.Of(file)}
	result, err := f.cook(ids[0])
	if err != nil {
		return err
	}
	var missing []error
	for _, name := range result.Record.References {
		if _, err := f.Resolve(name); err != nil {
			missing = append(missing, fmt.Errorf("%s: %w", file, err))
		}
	}
	for _, former := range f.formerPaths(file) {
		ids = append(ids, assetid.OfFile(former))
	}
	use(f.deliver(ids[0], result), ids)
	return errors.Join(missing...)
}
