package scenecook

import (
	"fmt"

	"rengine/engine"
	"rengine/internal/cook"
	"rengine/internal/scenedoc"
	"rengine/internal/sceneformat"
)

// rules must grow whenever the same file cooks to something else or is judged otherwise, so that caches are dropped.
const rules = 1

// Cooker cooks a project's scenes against a catalog.
func Cooker(catalog *Catalog, options Options) cook.Cooker {
	key := fmt.Sprintf("%d.%d %x %#v", sceneformat.Version, rules, catalog.fingerprint(), options)
	return cook.Cooker{
		Kind: sceneformat.Kind, Extensions: []string{Extension},
		Key: func() string { return key },
		Cook: func(job *cook.Job) ([]byte, error) {
			doc, err := scenedoc.Parse(job.Path, job.Data)
			if err != nil {
				return nil, err
			}
			cooked, warnings, err := Cook(doc, catalog, job, options)
			for _, warning := range warnings {
				job.Warn("%v", warning)
			}
			return cooked, err
		},
	}
}

// Plugin has folder cook scenes against the app's components, from Start on, and cook them
// again when a reload of the scripts changes those. Add it before scene.Main.
func Plugin(folder *cook.Folder, options Options) engine.Plugin {
	return func(app *engine.App) {
		var key string
		refresh := func() error {
			if cooker := Cooker(NewCatalog(app.World()), options); cooker.Key() != key {
				key = cooker.Key()
				folder.Add(cooker)
				folder.Invalidate(cooker.Kind)
			}
			return nil
		}
		app.OnStart(refresh)
		app.AfterReload(refresh)
	}
}
