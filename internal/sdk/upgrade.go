package sdk

import (
	"cmp"
	"fmt"
	goversion "go/version"
	"os"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/semver"

	"rengine/internal/atomicfile"
	"rengine/internal/jsonedit"
	"rengine/internal/project"
)

// Required returns the version of a module that a go.mod requires, or "".
func Required(module *modfile.File, path string) string {
	if i := slices.IndexFunc(module.Require, func(r *modfile.Require) bool { return r.Mod.Path == path }); i >= 0 {
		return module.Require[i].Mod.Version
	}
	return ""
}

// CheckEngine refuses a module, called what, whose go.mod requires a newer engine than this.
func CheckEngine(module *modfile.File, what string) error {
	if needed := Required(module, "rengine"); semver.Compare(needed, "v"+Version) > 0 {
		return fmt.Errorf("%s needs rengine %s, and this is %s; install the newer rengine", what, needed[1:], Version)
	}
	return nil
}

// Upgrade brings a project that an older rengine made up to this one, and returns the version
// that it had; "" if there was nothing to do. Scenes and assets have versions of their own.
func Upgrade(p *project.Project) (from string, err error) {
	if err := CheckEngine(p.Module, project.Shown(p.Path("go.mod"))); err != nil {
		return "", err
	}
	from = cmp.Or(p.Engine, strings.TrimPrefix(Required(p.Module, "rengine"), "v"), Version)
	if from == Version {
		return "", nil
	}
	unlock, err := Lock(p, "module")
	if err != nil {
		return "", err
	}
	defer unlock()
	if err := upgradeModule(p); err != nil {
		return "", err
	}
	p.Engine = Version // last, so that an upgrade that is cut short is done again
	return from, EditSettings(p, map[string]string{"engine": jsonedit.Quote(Version)})
}

// upgradeModule raises what go.mod requires to what this engine does, as the go command insists.
func upgradeModule(p *project.Project) error {
	engine := Module()
	for _, required := range engine.Require {
		switch had := Required(p.Module, required.Mod.Path); {
		case had == "":
			p.Module.AddNewRequire(required.Mod.Path, required.Mod.Version, true)
		case semver.Compare(had, required.Mod.Version) < 0:
			_ = p.Module.AddRequire(required.Mod.Path, required.Mod.Version) // it returns no error
		}
	}
	_ = p.Module.AddRequire("rengine", "v"+Version)
	if p.Module.Go == nil || goversion.Compare("go"+p.Module.Go.Version, "go"+engine.Go.Version) < 0 {
		if err := p.Module.AddGoStmt(engine.Go.Version); err != nil {
			return err
		}
	}
	sums, _ := os.ReadFile(p.Path("go.sum")) // a project may have none
	if err := atomicfile.Write(p.Path("go.sum"), MergeSums(Sums(), sums), 0o644); err != nil {
		return err
	}
	return SaveModule(p)
}

// MergeSums returns a go.sum with the lines of two.
func MergeSums(a, b []byte) []byte {
	lines := strings.FieldsFunc(string(a)+"\n"+string(b), func(r rune) bool { return r == '\n' || r == '\r' })
	slices.Sort(lines)
	return []byte(strings.Join(slices.Compact(lines), "\n") + "\n")
}
