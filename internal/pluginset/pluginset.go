// Package pluginset works out which plugins a project has: the built-in ones that it
// does not leave out, the modules that it has added, and those that they build on.
// It reads modules through the go command, and changes no project.
package pluginset

import (
	"fmt"
	"slices"
	"strings"

	"rengine/internal/builtin"
	"rengine/internal/project"
)

// Plugin is one of a project's plugins. Only a built-in one has Row.Root.
type Plugin struct {
	builtin.Row
	// Package is the import path of the root, which for an outside plugin is its module's path.
	Package string
	// Version and Dir are those of an outside plugin's module. Local tells that Dir is not in the module cache.
	Version, Dir string
	Local        bool
	// imports are the packages that the root imports, directly or not.
	imports []string
}

// Outside reports whether the plugin is a module of its own.
func (p Plugin) Outside() bool { return p.Dir != "" }

// Imports reports whether an outside plugin's root imports a package, directly or not.
func (p Plugin) Imports(path string) bool { return slices.Contains(p.imports, path) }

// Set is a project's plugins in the order in which they are added.
type Set []Plugin

// Builtin returns the built-in plugins.
func Builtin() Set {
	var set Set
	for _, row := range builtin.Table {
		set = append(set, Plugin{Row: row, Package: "rengine/plugins/" + row.Name})
	}
	return set
}

// Resolve returns the plugins of a project with the given settings. The go command
// runs in dir, with env added to its environment, and only if there are outside plugins.
func Resolve(config project.Config, dir string, env []string) (Set, error) {
	outside, err := Discover(config.Plugins, dir, env)
	if err != nil {
		return nil, err
	}
	set := append(Builtin(), outside...)
	if err := set.checkNames(config); err != nil {
		return nil, err
	}
	for i, plugin := range set {
		if driver, replaced := config.Drivers[plugin.Name]; replaced {
			set[i].Driver, set[i].OnImport = part(driver), false
		}
	}
	return slices.DeleteFunc(set, func(p Plugin) bool { return slices.Contains(config.Without, p.Name) }), nil
}

func part(pkg string) string {
	if pkg == "" {
		return ""
	}
	return pkg + ".Plugin"
}

func (s Set) checkNames(config project.Config) error {
	var names []string
	for _, plugin := range s {
		if i := slices.Index(names, plugin.Name); i >= 0 {
			return fmt.Errorf("the plugins %s and %s are both package %s, so the names of their components clash; a project can have only one of them",
				s[i].Package, plugin.Package, plugin.Name)
		}
		names = append(names, plugin.Name)
	}
	unknown := func(setting, name string) error {
		return fmt.Errorf("%s: %s names %q, and the game has no such plugin; it has %s", project.ConfigFile, setting, name, strings.Join(names, ", "))
	}
	for _, name := range config.Without {
		if !slices.Contains(names, name) {
			return unknown("without", name)
		}
	}
	for name := range config.Drivers {
		if !slices.Contains(names, name) {
			return unknown("drivers", name)
		}
	}
	return nil
}

// Outside returns the plugins that are modules of their own.
func (s Set) Outside() Set {
	return slices.DeleteFunc(slices.Clone(s), func(p Plugin) bool { return !p.Outside() })
}

// Dirs returns the folders of the outside plugins.
func (s Set) Dirs() []string {
	var dirs []string
	for _, plugin := range s.Outside() {
		dirs = append(dirs, plugin.Dir)
	}
	return dirs
}

// Named returns the plugin with a name, or nil.
func (s Set) Named(name string) *Plugin {
	if i := slices.IndexFunc(s, func(p Plugin) bool { return p.Name == name }); i >= 0 {
		return &s[i]
	}
	return nil
}

// Packages returns the import paths of all the plugins' parts.
func (s Set) Packages() []string {
	var paths []string
	for _, plugin := range s {
		paths = append(paths, plugin.Package)
		for _, part := range []string{plugin.Driver, plugin.View, plugin.Edit, plugin.Launch} {
			if part != "" {
				paths = append(paths, part[:strings.LastIndexByte(part, '.')])
			}
		}
	}
	return paths
}
