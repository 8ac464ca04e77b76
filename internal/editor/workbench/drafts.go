package workbench

import (
	"slices"

	"rengine/internal/cook"
	"rengine/internal/editor/document"
)

// drafts has an app's folder serve the unsaved versions of assets.
type drafts struct {
	folder *cook.Folder
	// scenes is false for the stage, which they reach by another way.
	scenes bool
	served map[string]document.Content
}

// follow costs next to nothing while no file changes.
func (d *drafts) follow(store *document.Store) {
	unsaved := slices.DeleteFunc(store.Unsaved(), func(f *document.File) bool { return !document.InAssetFolder(f.Path) || f.Scene() != nil && !d.scenes })
	if len(unsaved) == len(d.served) && !slices.ContainsFunc(unsaved, func(f *document.File) bool { return d.served[f.Path] != f.Content() }) {
		return
	}
	d.served = map[string]document.Content{}
	data := map[string][]byte{}
	for _, f := range unsaved {
		d.served[f.Path], data[f.Path] = f.Content(), []byte(f.Content().String())
	}
	d.folder.SetDrafts(data)
}
