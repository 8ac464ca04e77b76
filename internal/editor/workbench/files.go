package workbench

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"rengine/internal/editor/document"
	"rengine/internal/scenedoc"
)

// IsText reports whether a file is for the script panel.
func IsText(file string) bool {
	return slices.Contains([]string{".go", ".glsl", ".json", ".txt", ".md", ".mod", ".rscene", ".toml", ".csv", ".mtl"}, strings.ToLower(path.Ext(file)))
}

// OpenFile opens a scene on the stage, beside the others or in their place, and a text in the
// script panel. A scene that cannot be read is opened as text, at its mistake.
func (w *Workbench) OpenFile(file string, beside bool) error {
	if !document.IsScene(file) {
		return w.Scripts.Open(file)
	}
	if found, err := w.folder.Job().Find(file); err == nil {
		file = found
	}
	if text := w.Store.Find(file); text != nil && text.Scene() == nil && !text.Dirty() {
		w.CloseFile(text) // it may have been mended
	}
	opened, err := w.Store.Open(file)
	if opened == nil {
		return err
	}
	if opened.Scene() == nil {
		line := 1
		if problem, ok := errors.AsType[*scenedoc.Problem](err); ok {
			line = problem.Line
		}
		return errors.Join(err, w.Scripts.Show(file, line, 1))
	}
	for _, scene := range w.Stage.Scenes() {
		scene.Hidden = scene.Hidden || !beside && scene.File != opened
	}
	_, err = w.Stage.Open(file)
	return err
}

// CloseFile closes a file, and drops its unsaved edits.
func (w *Workbench) CloseFile(file *document.File) {
	w.Store.Close(file)
	w.Scripts.follow()
	w.Stage.Sync()
}

// NewScene makes an empty scene in the folder scenes, and opens it in place of the others.
func (w *Workbench) NewScene(name string) error {
	file, err := ScenePath(name)
	if err == nil {
		err = w.Store.Create(file, []byte(scenedoc.New(file).String()))
	}
	if err != nil {
		return err
	}
	w.Assets.forget()
	w.folder.Refresh()
	return w.OpenFile(file, false)
}

// ScenePath returns the path of a scene with a name, which may have folders before it.
func ScenePath(name string) (string, error) {
	name = strings.TrimPrefix(strings.TrimSuffix(strings.ReplaceAll(strings.TrimSpace(name), `\`, "/"), ".rscene"), "scenes/")
	for element := range strings.SplitSeq(name, "/") {
		if err := checkName(element); err != nil {
			return "", err
		}
	}
	return "scenes/" + name + ".rscene", nil
}

// checkName refuses a file's name that some system, or an asset's path, could not hold.
func checkName(name string) error {
	switch {
	case strings.TrimSpace(name) == "":
		return errors.New("the name is empty")
	case strings.HasPrefix(name, ".") || strings.ContainsAny(name, `<>:"/\|?*#`) || strings.ContainsFunc(name, func(r rune) bool { return r < ' ' }):
		return fmt.Errorf(`%q cannot be a file's name: it may not start with a dot, or hold any of < > : " / \ | ? * #`, name)
	}
	return nil
}

// Save writes every file that has unsaved edits, and reports whether all were.
func (w *Workbench) Save() bool { return w.save(w.Store.Unsaved()) }

func (w *Workbench) save(files []*document.File) (ok bool) {
	var saved []string
	ok = true
	for _, f := range files {
		if w.Report(w.Store.Save(f)) {
			saved = append(saved, f.Path)
		} else {
			ok = false
		}
	}
	if len(saved) > 0 {
		w.Log.Info("Saved " + strings.Join(saved, ", "))
	}
	return ok
}

// reopenMended puts a scene that was open as text on the stage, once it can be read.
func (w *Workbench) reopenMended(text *document.File) {
	if text == nil || text.Dirty() {
		return
	}
	if _, err := scenedoc.Parse(text.Path, []byte(text.Content().String())); w.Report(err) {
		w.Report(w.OpenFile(text.Path, true))
	}
}

// FilesChanged looks at files, or folders, that may have changed on disk. "." is all.
func (w *Workbench) FilesChanged(paths []string) {
	affects := func(file string) bool {
		return slices.ContainsFunc(paths, func(changed string) bool {
			return changed == "." || changed == file || strings.HasPrefix(file, changed+"/")
		})
	}
	for _, f := range w.Store.Files() {
		if affects(f.Path) && w.Store.Refresh(f) && f.Conflict == document.NoConflict {
			w.Log.Info("Reloaded " + f.Path + ", which changed on disk")
		}
	}
	if slices.ContainsFunc(paths, document.IsScene) {
		w.folder.Refresh() // its own watcher may not have yet
	}
	for _, changed := range paths {
		if open := w.Store.Find(changed); document.IsScene(changed) && (open == nil || open.Scene() == nil) {
			w.Stage.FileChanged(changed)
			w.reopenMended(open)
		}
	}
	if slices.ContainsFunc(paths, func(changed string) bool { return path.Ext(changed) == ".go" }) {
		w.readComments(&w.comments.project, w.host.Dir)
	}
	w.Assets.forget()
	w.thumbnails.forget(affects)
}
