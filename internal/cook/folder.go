package cook

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"rengine/engine/ecs"
	"rengine/internal/assetid"
	"rengine/internal/assetstore"
	"rengine/internal/atomicfile"
	"rengine/internal/watch"
)

// Folder is a project as an asset.Source. It is safe for concurrent use.
type Folder struct {
	root     string
	single   bool // it serves one file
	readOnly bool
	log      *slog.Logger
	mounts   []string // the folders of plugins
	// clashes has the error of each path that two plugins carry, and that no cooker took at the time.
	clashes  map[string]error
	watchers []*watch.Watcher
	stamps   stamps
	scanning sync.Mutex

	mutex   sync.Mutex
	cookers []Cooker
	listing *listing
	served  map[ecs.AssetID]served
	changed []ecs.AssetID
	drafts  map[string]draft // by path on disk
	said    map[string]bool
	placed  map[string]string // an error about a missing file, and a warning that also says who names it
}

// served is what a result that has been handed out was made from.
type served struct {
	kind   string
	inputs []input
}

// Open serves the files in a project's assets and scenes folders, and brings its
// assets.sum up to date. log may be nil.
func Open(root string, log *slog.Logger, cookers ...Cooker) (*Folder, error) {
	return open(root, false, log, cookers)
}

// OpenReadOnly is Open for tests: it uses the cache and follows moves, but writes nothing.
func OpenReadOnly(root string, log *slog.Logger, cookers ...Cooker) (*Folder, error) {
	return open(root, true, log, cookers)
}

func open(root string, readOnly bool, log *slog.Logger, cookers []Cooker) (*Folder, error) {
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a project's folder", root)
	}
	f, err := newFolder(root, log, cookers)
	if err != nil {
		return nil, err
	}
	if f.readOnly = readOnly; !readOnly {
		atomicfile.Sweep(f.cachePath(""), atomicfile.TempPattern, atomicfile.Abandoned)
	}
	f.stamps.load(f.cachePath("stamps"))
	f.scan()
	return f, nil
}

// OpenFile serves one file, by the returned path, and writes nothing. The file
// may name others in the project that holds it, or else in and below its own folder.
func OpenFile(file string, log *slog.Logger, cookers ...Cooker) (*Folder, string, error) {
	if info, err := os.Stat(file); err != nil {
		return nil, "", fmt.Errorf("%s: %w", file, errors.Unwrap(err))
	} else if info.IsDir() {
		return nil, "", fmt.Errorf("%s is a folder, not a file", file)
	}
	file, err := filepath.Abs(file)
	if err != nil {
		return nil, "", err
	}
	root := projectAbove(filepath.Dir(file))
	f, err := newFolder(root, log, cookers)
	if err != nil {
		return nil, "", err
	}
	name, _ := filepath.Rel(root, file)
	name = filepath.ToSlash(name)
	f.single, f.readOnly = true, true
	f.listing = newListing([]string{name})
	f.listing.setMoves(readLedger(filepath.Join(root, ledgerName)))
	return f, name, nil
}

func projectAbove(start string) string {
	for folder := start; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "rengine.json")); err == nil {
			return folder
		}
	}
	return start
}

func newFolder(root string, log *slog.Logger, cookers []Cooker) (*Folder, error) {
	if log == nil {
		log = slog.New(slog.DiscardHandler)
	}
	root, err := filepath.Abs(root)
	return &Folder{
		root: root, log: log, cookers: slices.Clone(cookers),
		served: map[ecs.AssetID]served{}, said: map[string]bool{}, placed: map[string]string{},
	}, err
}

// Add plugs in a cooker. It takes the place of an earlier one for the same extensions.
func (f *Folder) Add(cooker Cooker) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.cookers = append(f.cookers, cooker)
}

func (f *Folder) cookerFor(file string) *Cooker {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	for _, cooker := range slices.Backward(f.cookers) {
		if slices.Contains(cooker.Extensions, strings.ToLower(path.Ext(file))) {
			return &cooker
		}
	}
	return nil
}

func (f *Folder) unknownType(file string) error {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	var known []string
	for _, cooker := range f.cookers {
		known = append(known, cooker.Extensions...)
	}
	slices.Sort(known)
	return fmt.Errorf("%s: this type of file cannot be loaded; the types are %s", file, strings.Join(slices.Compact(known), " "))
}

// Watch makes the folder follow changes to files until Close, so that a server reloads them.
func (f *Folder) Watch() error {
	for _, root := range append([]string{f.root}, f.mounts...) {
		watcher, err := watch.Start(root, 40*time.Millisecond, func(paths []string) {
			if slices.ContainsFunc(paths, f.matters) {
				f.Refresh()
			}
		})
		if err != nil {
			return errors.Join(err, f.Close())
		}
		f.watchers = append(f.watchers, watcher)
	}
	return nil
}

// matters spares a scan when a script or the ledger is saved.
func (*Folder) matters(file string) bool { return path.Ext(file) != ".go" && file != ledgerName }

// Close stops watching.
func (f *Folder) Close() error {
	var errs []error
	for _, watcher := range f.watchers {
		errs = append(errs, watcher.Close())
	}
	return errors.Join(errs...)
}

// Refresh looks at the files again, and marks as changed what was cooked from any that differ.
func (f *Folder) Refresh() {
	if !f.single {
		f.scan()
	}
	f.markChanged(func(s served) bool { return !f.fresh(s.inputs) })
}

// Invalidate marks all files of a kind as changed, as when their cooker's Key has.
func (f *Folder) Invalidate(kind string) {
	f.markChanged(func(s served) bool { return s.kind == kind })
}

func (f *Folder) markChanged(stale func(served) bool) {
	f.mutex.Lock()
	ids, all := make([]ecs.AssetID, 0, len(f.served)), make([]served, 0, len(f.served))
	for id, s := range f.served {
		ids, all = append(ids, id), append(all, s)
	}
	f.mutex.Unlock()
	for i, s := range all {
		if stale(s) {
			f.mutex.Lock()
			f.changed = append(f.changed, ids[i])
			f.mutex.Unlock()
		}
	}
}

// Changed returns the files that must be read again, each change once.
func (f *Folder) Changed() []ecs.AssetID {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	changed := f.changed
	f.changed = nil
	slices.Sort(changed)
	return slices.Compact(changed)
}

// Read returns a cooked file, from the cache if nothing it was made from has changed.
func (f *Folder) Read(id ecs.AssetID) (assetstore.Cooked, error) {
	result, err := f.cook(id)
	f.mutex.Lock()
	f.served[id] = served{result.Kind, result.Record.Inputs}
	f.mutex.Unlock()
	if f.watchers != nil && !f.fresh(result.Record.Inputs) { // saved again while it cooked
		f.mutex.Lock()
		f.changed = append(f.changed, id)
		f.mutex.Unlock()
	}
	if err != nil {
		return assetstore.Cooked{}, f.withPlace(err)
	}
	f.holdBackMissing(&result.Record)
	return f.deliver(id, result), nil
}

// Cook returns a file by its project path, and its cooker's warnings.
func (f *Folder) Cook(name string) (assetstore.Cooked, []string, error) {
	id := assetid.File(assetid.Of(name))
	result, err := f.cook(id)
	if err != nil {
		return assetstore.Cooked{}, nil, err
	}
	return f.deliver(id, result), result.Record.Warnings, nil
}

func (f *Folder) deliver(id ecs.AssetID, result *result) assetstore.Cooked {
	found := result.Record.Inputs[0].Found
	cooked := assetstore.Cooked{Path: assetid.Clean(found), Kind: result.Kind, Data: result.Data}
	for _, name := range result.Record.References {
		cooked.References = append(cooked.References, assetid.Of(name))
	}
	if assetid.OfFile(cooked.Path) != id {
		f.sayOnce(slog.LevelInfo, assetid.Describe(id)+" has moved; using "+cooked.Path)
	}
	for _, warning := range result.Record.Warnings {
		if !strings.HasPrefix(warning, found+":") {
			warning = cooked.Path + ": " + warning
		}
		f.sayOnce(slog.LevelWarn, warning)
	}
	return cooked
}

// cook returns a result even with an error, for its inputs.
func (f *Folder) cook(id ecs.AssetID) (*result, error) {
	name := assetid.Describe(id)
	found, err := f.findAsset(id, name)
	r := &result{Record: record{Inputs: []input{{ID: id, Name: name, Found: found}}}}
	if err != nil {
		return r, err
	}
	cooker := f.cookerFor(found)
	if cooker == nil {
		return r, f.unknownType(found)
	}
	r.Kind = cooker.Kind
	cache := cooker.Key != nil && !f.single
	if cache {
		r.Key = cooker.Key()
		if cached := f.readCache(id); cached != nil && cached.Key == r.Key && cached.Kind == r.Kind && f.fresh(cached.Record.Inputs) {
			return cached, nil
		}
	}
	in, data, err := f.readInput(id, name)
	job := &Job{Path: found, Data: data, folder: f, record: record{Inputs: []input{in}}, seen: map[string]bool{}}
	if err == nil {
		r.Data, err = run(cooker, job)
	}
	r.Record = job.record
	if err != nil && !strings.Contains(err.Error(), found+":") {
		err = fmt.Errorf("%s: %w", found, err)
	}
	if err == nil && cache && !f.readOnly {
		f.writeCache(id, r)
	}
	return r, err
}

// run keeps a fault in a cooker, or in a library it uses, from ending the game.
func run(cooker *Cooker, job *Job) (data []byte, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("the %s importer failed, which is a bug in it: %v", cooker.Kind, fault)
		}
	}()
	return cooker.Cook(job)
}
