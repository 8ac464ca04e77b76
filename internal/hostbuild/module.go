package hostbuild

import (
	"bytes"
	"cmp"
	"go/version"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"

	"rengine/internal/project"
	"rengine/internal/sdk"
)

const hostModulePath = "rengine-host"

// hostModule returns the go.mod of a host in .rengine/NAME. It requires all that
// the engine and the project do, and repeats the project's toolchain, replacements
// and exclusions, since the go command heeds only those of the main module.
func hostModule(p *project.Project) []byte {
	engine := sdk.Module()
	versions := map[string]string{}
	for _, required := range slices.Concat(engine.Require, p.Module.Require) {
		if semver.Compare(required.Mod.Version, versions[required.Mod.Path]) > 0 {
			versions[required.Mod.Path] = required.Mod.Version
		}
	}
	versions["rengine"] = "v" + sdk.Version
	versions[p.ModulePath()] = AnyVersion(p.ModulePath())

	var file bytes.Buffer
	line := func(words ...string) {
		for _, word := range words {
			file.WriteString(modfile.AutoQuote(word) + " ")
		}
		file.WriteString("\n")
	}
	line("module", hostModulePath)
	line("go", newestGo(engine, p.Module))
	if chosen := p.Module.Toolchain; chosen != nil {
		line("toolchain", chosen.Name)
	}
	for _, path := range slices.Sorted(maps.Keys(versions)) {
		line("require", path, versions[path])
	}
	line("replace", "rengine", "=>", "../sdk")
	line("replace", p.ModulePath(), "=>", "../..")
	for _, replaced := range p.Module.Replace {
		if replaced.Old.Path == "rengine" {
			continue
		}
		target := replaced.New.Path
		if replaced.New.Version == "" && !filepath.IsAbs(target) {
			target = "../../" + filepath.ToSlash(target)
		}
		words := []string{"replace", replaced.Old.Path, replaced.Old.Version, "=>", target, replaced.New.Version}
		line(slices.DeleteFunc(words, func(word string) bool { return word == "" })...)
	}
	for _, excluded := range p.Module.Exclude {
		line("exclude", excluded.Mod.Path, excluded.Mod.Version)
	}
	for _, setting := range p.Module.Godebug {
		line("godebug", setting.Key+"="+setting.Value)
	}
	return file.Bytes()
}

// AnyVersion returns a version that suits the path: "game/v2" needs a v2.
func AnyVersion(path string) string {
	_, major, _ := module.SplitPathVersion(path)
	return cmp.Or(module.PathMajorPrefix(major), "v0") + ".0.0"
}

func newestGo(engine, game *modfile.File) string {
	if game.Go != nil && version.Compare("go"+game.Go.Version, "go"+engine.Go.Version) > 0 {
		return game.Go.Version
	}
	return engine.Go.Version
}

// moduleFiles returns a host's go.mod and go.sum.
func moduleFiles(p *project.Project) map[string][]byte {
	sums, _ := os.ReadFile(p.Path("go.sum")) // a project may have none
	return map[string][]byte{"go.mod": hostModule(p), "go.sum": slices.Concat(sdk.Sums(), sums)}
}
