package script

import (
	"fmt"

	"rengine/engine"
	"rengine/internal/interp"
	"rengine/internal/watch"
)

// author keeps the scripts' components registered on the editor's stage. The first load is a
// reload of nothing, before the first tick, so that the app starts whether they compile or not.
func author(app *engine.App, dir string, loader *interp.Loader) {
	r := &reloader{app: app, dir: dir, loader: loader}
	load := func() {
		program, err := r.load()
		app.Post(func() { r.declare(program, err) })
	}
	watcher, err := watch.Start(dir, quiet, func(paths []string) {
		for _, path := range paths {
			if r.concerns(path) {
				load()
				return
			}
		}
	})
	if err != nil {
		app.Log().Warn(fmt.Sprintf("scripts will not reload: %v", err))
	} else {
		app.OnShutdown(watcher.Close)
	}
	app.AddScript(func(*engine.App) {})
	load()
}

func (r *reloader) declare(program *interp.Program, err error) {
	if err == nil {
		_, err = r.app.ReloadScript(program.Plugin) // the scenes hold the data, so none is lost
	}
	notice := ""
	if err != nil {
		notice = r.shorten(err.Error())
		r.app.Log().Error(notice)
	}
	r.app.SetNotice(compileNotice, notice)
}
