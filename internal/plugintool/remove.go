package plugintool

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"rengine/internal/atomicfile"
	"rengine/internal/hostbuild"
	"rengine/internal/pluginset"
	"rengine/internal/project"
	"rengine/internal/sdk"
	"rengine/internal/toolchain"
)

// Removed is the outcome of Remove.
type Removed struct {
	Module string
	// Dormant names the plugins that are gone and whose data the project keeps.
	Dormant []string
	// NeededBy is a plugin that builds on the removed one, and so keeps it in the game.
	NeededBy string
}

// Remove takes a plugin, by its name or its module's path, out of the project in dir, with the
// plugins that only it needed. It builds nothing, so that a broken plugin can be removed.
func Remove(dir, name string) (removed Removed, err error) {
	err = change(dir, func(p *project.Project) error {
		before := discoverEach(p)
		name, _, _ = strings.Cut(name, "@")
		if plugin := before.Named(name); plugin != nil {
			name = plugin.Package
		}
		if !slices.Contains(p.Plugins, name) {
			return notAdded(p, before, name)
		}
		removed.Module, p.Plugins = name, slices.DeleteFunc(p.Plugins, func(module string) bool { return module == name })
		after := discoverEach(p)
		if i := slices.IndexFunc(after, func(plugin pluginset.Plugin) bool { return plugin.Imports(name) }); i >= 0 {
			removed.NeededBy = after[i].Package
		}
		var gone []string
		for _, plugin := range before {
			if slices.ContainsFunc(after, func(kept pluginset.Plugin) bool { return kept.Package == plugin.Package }) {
				continue
			}
			if err := forget(p, plugin); err != nil {
				return err
			}
			if gone = append(gone, plugin.Package); hasData(p, plugin.Name) {
				removed.Dormant = append(removed.Dormant, plugin.Name)
			}
		}
		p.Dormant = append(p.Dormant, removed.Dormant...)
		// Nothing may name a plugin by the time that its module goes, or a kill would leave a project that does not build.
		if err := record(p, after); err != nil {
			return err
		}
		if err := sdk.SaveModule(p); err != nil {
			return err
		}
		return dropSums(p, gone)
	})
	return removed, err
}

// discoverEach is Discover, but guesses at a plugin that cannot be loaded.
func discoverEach(p *project.Project) (all pluginset.Set) {
	for _, module := range p.Plugins {
		var found pluginset.Set
		if sdk.Required(p.Module, module) != "" { // or else the go command would fetch it
			found, _ = pluginset.Discover([]string{module}, p.Dir, toolchain.HostEnv())
		}
		if found == nil {
			found = pluginset.Set{{Package: module}}
			found[0].Name = packageName(module)
		}
		for _, plugin := range found {
			if !slices.ContainsFunc(all, func(known pluginset.Plugin) bool { return known.Package == plugin.Package }) {
				all = append(all, plugin)
			}
		}
	}
	return all
}

func notAdded(p *project.Project, plugins pluginset.Set, name string) error {
	if pluginset.Builtin().Named(name) != nil {
		return fmt.Errorf(`%s is built in; to leave it out, put "without": [%[1]q] in %s`, name, project.ConfigFile)
	}
	if i := slices.IndexFunc(plugins, func(plugin pluginset.Plugin) bool { return plugin.Imports(name) }); i >= 0 {
		return fmt.Errorf("%s is here because %s builds on it, and goes when that does", name, plugins[i].Package)
	}
	return fmt.Errorf("the project has not added a plugin %q; `rengine plugin list` shows those that it has", name)
}

// forget drops all that names a plugin, except for its data.
func forget(p *project.Project, plugin pluginset.Plugin) error {
	if place, found := hostbuild.FindImport(p, plugin.Package); found {
		return fmt.Errorf("%s: this script imports %s; take that out first", place, plugin.Package)
	}
	_ = p.Module.DropRequire(plugin.Package) // it returns no error
	dropReplacements(p.Module, plugin.Package)

	settings := map[string]string{}
	if i := slices.Index(p.Without, plugin.Name); i >= 0 {
		p.Without = slices.Delete(p.Without, i, i+1)
		settings["without"] = list(p.Without)
	}
	if _, replaced := p.Drivers[plugin.Name]; replaced {
		delete(p.Drivers, plugin.Name)
		drivers, _ := json.Marshal(p.Drivers) // strings always encode
		settings["drivers"] = string(drivers)
	}
	return sdk.EditSettings(p, settings)
}

func dropSums(p *project.Project, modules []string) error {
	sums, err := os.ReadFile(p.Path("go.sum"))
	if err != nil {
		return nil // a project may have none
	}
	kept := slices.DeleteFunc(slices.Collect(bytes.Lines(sums)), func(line []byte) bool {
		module, _, _ := bytes.Cut(line, []byte(" "))
		return slices.Contains(modules, string(module))
	})
	return atomicfile.Write(p.Path("go.sum"), bytes.Join(kept, nil), 0o644)
}

// hasData reports whether a scene or the settings name a type of a package.
func hasData(p *project.Project, pkg string) (found bool) {
	for resource := range p.Settings {
		found = found || strings.HasPrefix(resource, pkg+".")
	}
	for _, folder := range []string{"scenes", "assets"} {
		_ = fs.WalkDir(os.DirFS(p.Dir), folder, func(name string, _ fs.DirEntry, _ error) error {
			if !found && strings.EqualFold(path.Ext(name), ".rscene") {
				text, _ := os.ReadFile(p.Path(name))
				found = bytes.Contains(text, []byte(`"`+pkg+"."))
			}
			return nil
		})
	}
	return found
}
