package develop

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"rengine/engine"
	"rengine/internal/assetid"
	"rengine/internal/assetstore"
	"rengine/internal/pack"
	"rengine/internal/project"
	"rengine/internal/runflags"
	"rengine/internal/scenecook"
	"rengine/internal/setting"
)

// assemble builds the game with no system run, for jobs that need only its schemas.
func (h Host) assemble(dir string, options scenecook.Options) (workspace, *engine.App, error) {
	w, err := h.open(dir, false, options)
	if err != nil {
		return w, nil, err
	}
	app, err := w.Compose(&runflags.Flags{Headless: true})
	if err != nil {
		return w, nil, err
	}
	if err := app.Build(); err != nil {
		return w, nil, errors.Join(err, app.Close())
	}
	return w, app, nil
}

// try finds out whether the plugins and the scripts go together.
func (h Host) try(dir string) error {
	_, app, err := h.assemble(dir, scenecook.Options{})
	if err != nil {
		return err
	}
	return app.Close()
}

// cook checks every scene and asset against the game's schemas. With outputs it instead
// packs those that the game can reach into the first, and lists the others in the second.
func (h Host) cook(dir string, outputs []string) error {
	w, app, err := h.assemble(dir, scenecook.Options{Strict: true})
	if err != nil {
		return err
	}
	defer app.Close()
	w.folder.Add(scenecook.Cooker(scenecook.NewCatalog(app.World()), w.options))
	settings, wrong := scenecook.CookSettings(app.World(), w.project.SettingsText(), w.folder, w.options)
	wanted, missing := w.roots(settings.Assets, os.Stdin)
	if len(outputs) < 2 {
		return errors.Join(wrong, missing, w.folder.Check())
	}
	files, unused, err := w.folder.Reach(wanted.has)
	if err := errors.Join(wrong, missing, err, wanted.checkPatterns()); err != nil {
		return err
	}
	cooked := assetstore.Cooked{Path: setting.File, Kind: "settings", Data: setting.Encode(settings.Cooked)}
	data, err := pack.Write(append(files, pack.Prepare(cooked, assetid.OfFile(setting.File))))
	if err != nil {
		return err
	}
	return errors.Join(os.WriteFile(outputs[0], data, 0o666), os.WriteFile(outputs[1], []byte(strings.Join(unused, "\n")), 0o666))
}

// roots gathers what a release must hold, and looks for the files that must exist. Each line of
// references is a quoted place and a quoted path; with no place, it is only how some paths may begin.
func (w workspace) roots(named []string, references io.Reader) (*roots, error) {
	wanted := newRoots(w.project.Release.Keep)
	var missing []error
	look := func(place, path string) {
		wanted.addFile(path)
		if _, err := w.folder.Resolve(path); err != nil {
			missing = append(missing, fmt.Errorf("%s: %w", place, err))
		}
	}
	if w.Scene != "" {
		look(project.ConfigFile, w.Scene)
	}
	for _, path := range named {
		wanted.addFile(path)
	}
	for lines := bufio.NewReader(references); ; {
		var place, path string
		switch _, err := fmt.Fscanf(lines, "%q %q\n", &place, &path); {
		case err != nil:
			return wanted, errors.Join(missing...)
		case place == "":
			wanted.addPrefix(path)
		default:
			look(place, path)
		}
	}
}
