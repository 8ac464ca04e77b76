package develop

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"

	"rengine/internal/project"
	"rengine/internal/runflags"
	"rengine/internal/scenecook"
)

// cook checks every scene and asset against the game's schemas, with no system
// run, and writes the pack to each of outputs.
func (h Host) cook(dir string, outputs []string) error {
	w, err := h.open(dir, false, scenecook.Options{Strict: true})
	if err != nil {
		return err
	}
	app, err := w.Compose(&runflags.Flags{Headless: true})
	if err != nil {
		return err
	}
	defer app.Close()
	if err := app.Build(); err != nil {
		return err
	}
	w.folder.Add(scenecook.Cooker(scenecook.NewCatalog(app.World()), w.options))
	missing := w.resolve(os.Stdin)
	if len(outputs) == 0 {
		return errors.Join(missing, w.folder.Check())
	}
	pack, err := w.folder.Pack()
	if err := errors.Join(missing, err); err != nil {
		return err
	}
	return os.WriteFile(outputs[0], pack, 0o666)
}

// resolve looks for the first scene, and for the assets that scripts name:
// each line of references is a quoted place and a quoted path.
func (w workspace) resolve(references io.Reader) error {
	var missing []error
	look := func(place, path string) {
		if _, err := w.folder.Resolve(path); err != nil {
			missing = append(missing, fmt.Errorf("%s: %w", place, err))
		}
	}
	if w.Scene != "" {
		look(project.ConfigFile, w.Scene)
	}
	for lines := bufio.NewReader(references); ; {
		var place, path string
		if _, err := fmt.Fscanf(lines, "%q %q\n", &place, &path); err != nil {
			return errors.Join(missing...)
		}
		look(place, path)
	}
}
