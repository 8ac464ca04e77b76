package hostbuild

import (
	"cmp"
	"errors"
	"go/token"
	"os/exec"
	"strings"

	"rengine/internal/pluginset"
	"rengine/internal/project"
	"rengine/internal/sdk"
)

// Plugins returns the plugins that a project's hosts link.
func Plugins(p *project.Project) (pluginset.Set, error) {
	h := Development("plugins", false)
	unlock, err := sdk.Lock(p, h.name())
	if err != nil {
		return nil, err
	}
	defer unlock()
	if err := writeFiles(h.Dir(p), moduleFiles(p)); err != nil {
		return nil, err
	}
	return h.plugins(p)
}

// Try finds out whether a project's plugins compile, in all their parts, and go together with
// each other and with its scripts. It leaves the headless player up to date.
func Try(p *project.Project) error {
	h := Development(Player, false)
	executable, err := h.Build(p)
	if err != nil {
		return err
	}
	plugins, err := h.plugins(p)
	if err != nil {
		return err
	}
	if parts := plugins.Outside().Packages(); len(parts) > len(plugins.Outside()) {
		if messages, err := h.goCommand(p, "build", parts...).CombinedOutput(); err != nil {
			return h.explain(p, string(messages))
		}
	}
	if messages, err := exec.Command(executable, "try", p.Dir).CombinedOutput(); err != nil {
		return errors.New(cmp.Or(strings.TrimPrefix(strings.TrimSpace(string(messages)), "rengine: "), err.Error()))
	}
	return nil
}

// FindImport returns a place at which a project's scripts import a package of a module.
func FindImport(p *project.Project, module string) (place token.Position, found bool) {
	scripts, _ := readImports(p) // scripts that cannot be read are the next build's to report
	for imported, at := range scripts.outside {
		if within(module, imported) && (!found || at.String() < place.String()) {
			place, found = at, true
		}
	}
	return place, found
}
