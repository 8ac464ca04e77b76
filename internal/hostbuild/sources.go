package hostbuild

import (
	"fmt"
	"slices"

	"rengine/internal/pluginset"
	"rengine/internal/project"
	"rengine/internal/toolchain"
)

// sources is the code that a game is made of.
type sources struct {
	scripts imports
	plugins pluginset.Set
}

// imports reports whether a script or an outside plugin imports a package.
func (s sources) imports(pkg string) bool {
	_, direct := s.scripts.outside[pkg]
	return direct || slices.ContainsFunc(s.plugins, func(p pluginset.Plugin) bool { return p.Imports(pkg) })
}

// plugins resolves a project's plugins in the host's module, which has been written.
func (h Host) plugins(p *project.Project) (pluginset.Set, error) {
	if h.Kind == Viewer {
		return nil, nil
	}
	// The host's go command would fetch the latest version, and no file would record which.
	for _, plugin := range p.Plugins {
		if !required(p, plugin) {
			return nil, fmt.Errorf("%s names the plugin %s, which go.mod does not require; run: rengine plugin add %[2]s", project.ConfigFile, plugin)
		}
	}
	for name, driver := range p.Drivers {
		if driver != "" && !required(p, driver) && !within(p.ModulePath(), driver) {
			return nil, fmt.Errorf("%s: go.mod requires no module with %s, the driver of %s; in the project's folder, run: go get %[2]s", project.ConfigFile, driver, name)
		}
	}
	set, err := pluginset.Resolve(p.Config, h.Dir(p), toolchain.HostEnv())
	if err != nil {
		if missing := toolchain.Go.Check(); missing != nil {
			return nil, missing
		}
	}
	return set, err
}
