package plugintool

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"rengine/internal/hostbuild"
	"rengine/internal/pluginset"
	"rengine/internal/project"
	"rengine/internal/sdk"
	"rengine/internal/toolchain"
)

// Added is the outcome of Add.
type Added struct {
	pluginset.Plugin
	Previous string // the version that the project had, if any
}

// Add makes a module, or the module in a folder, one of the plugins of the project in dir, at
// the version named. It succeeds only if the game then builds, and all its plugins go together.
func Add(dir, name string) (added Added, err error) {
	err = change(dir, func(p *project.Project) error {
		c, err := fetch(p, name)
		if err != nil {
			return err
		}
		if slices.Contains(p.Plugins, c.Path) {
			added.Previous = sdk.Required(p.Module, c.Path)
		} else {
			p.Plugins = append(p.Plugins, c.Path)
		}
		plugins, err := require(p, c)
		if err != nil {
			return err
		}
		added.Plugin = plugins[slices.IndexFunc(plugins, func(plugin pluginset.Plugin) bool { return plugin.Package == c.Path })]
		if !c.local && added.Version != c.Version.Version {
			return fmt.Errorf("another of the project's modules needs %s %s, so it cannot have %s", c.Path, added.Version, c.Version.Version)
		}
		if err := record(p, plugins); err != nil {
			return err
		}
		if p, err = project.Open(dir); err != nil {
			return err
		}
		return hostbuild.Try(p)
	})
	return added, err
}

// require puts the module in go.mod, has the go command add what it needs, and returns all outside plugins.
func require(p *project.Project, c candidate) (pluginset.Set, error) {
	version := c.Version.Version
	dropReplacements(p.Module, c.Path)
	if c.local {
		version = cmp.Or(sdk.Required(p.Module, c.Path), hostbuild.AnyVersion(c.Path))
		replaceWithFolders(p, c)
	}
	_ = p.Module.AddRequire(c.Path, version) // it returns no error
	if err := sdk.SaveModule(p); err != nil {
		return nil, err
	}
	plugins, err := pluginset.Discover(p.Plugins, p.Dir, toolchain.HostEnv())
	if err != nil {
		return nil, err
	}
	if _, err := goIn(p.Dir, append([]string{"list", "-deps", "-f", "{{/*nothing*/}}"}, plugins.Packages()...)...); err != nil {
		return nil, err
	}
	resolved, err := project.ReadModule(p.Path("go.mod"))
	if err != nil {
		return nil, err
	}
	return plugins, sdk.CheckEngine(resolved, "a module that "+c.Path+" requires")
}

// replaceWithFolders also adopts the plugin's own local replacements, which the go command would ignore.
func replaceWithFolders(p *project.Project, c candidate) {
	replace := func(path, dir string) {
		if relative, err := filepath.Rel(p.Dir, dir); err == nil {
			if dir = filepath.ToSlash(relative); !strings.HasPrefix(dir+"/", "../") {
				dir = "./" + dir
			} else if dir == ".." {
				dir += "/"
			}
		}
		_ = p.Module.AddReplace(path, "", dir, "") // it returns no error
	}
	replace(c.Path, c.dir)
	for _, own := range c.file.Replace {
		taken := own.Old.Path == "rengine" || own.Old.Path == p.ModulePath() ||
			slices.ContainsFunc(p.Module.Replace, func(r *modfile.Replace) bool { return r.Old.Path == own.Old.Path })
		switch {
		case taken || !isFolder(own):
		case filepath.IsAbs(own.New.Path):
			replace(own.Old.Path, own.New.Path)
		default:
			replace(own.Old.Path, filepath.Join(c.dir, own.New.Path))
		}
	}
}

func dropReplacements(module *modfile.File, path string) {
	for _, replace := range module.Replace {
		if replace.Old.Path == path {
			_ = module.DropReplace(path, replace.Old.Version) // it returns no error
		}
	}
	module.Cleanup()
}

// record writes p.Plugins to rengine.json, and wakes the dormant data of those that are there.
func record(p *project.Project, plugins pluginset.Set) error {
	dormant := slices.DeleteFunc(p.Dormant, func(name string) bool { return plugins.Named(name) != nil })
	if err := writeLinkFile(p, plugins); err != nil {
		return err
	}
	// Last, so that a command that is killed before this can be given again.
	return sdk.EditSettings(p, map[string]string{"plugins": list(p.Plugins), "dormant": list(dormant)})
}
