package hostbuild

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"rengine/internal/project"
	"rengine/internal/sdk"
	"rengine/internal/shipping"
	"rengine/internal/toolchain"
	"rengine/internal/winres"
)

// The files that a release embeds.
const (
	packFile    = "game.pack"
	noticesFile = "notices.txt"
)

// Order says which release to build.
type Order struct {
	Target toolchain.Target
	Server bool
	// Output is a file, a folder, or empty for the project's dist folder. If it is named
	// like an archive, it is one, and no bare executable is written.
	Output  string
	Archive shipping.Format // of an archive to write beside the executable
}

// Built describes a release.
type Built struct {
	Executable, Archive string // paths; one may be empty
	Sizes               shipping.Sizes
	Unlicensed          []string // linked modules that have no licence file
}

// release is one being built.
type release struct {
	Host
	project       *project.Project
	pack, notices []byte
	unused        []string
	unlicensed    []string
	modules       []string
}

// BuildRelease writes one executable that holds the compiled scripts and the cooked data.
func BuildRelease(p *project.Project, order Order) (Built, error) {
	r := &release{Host: Host{Kind: Release, Draws: !order.Server && !slices.Contains(p.Without, "render"), Target: order.Target}, project: p}
	built, err := order.outputs(p)
	if err != nil {
		return Built{}, err
	}
	if err := r.checkCrossCompiler(); err != nil {
		return Built{}, err
	}
	if err := r.cook(); err != nil {
		return Built{}, err
	}
	path, err := r.build(p, r.generate)
	if err != nil {
		return Built{}, err
	}
	executable, err := os.ReadFile(path)
	if err != nil {
		return Built{}, err
	}
	if built.Sizes, err = shipping.Measure(executable, r.pack, r.unused, r.modules); err != nil {
		return Built{}, err
	}
	built.Unlicensed = r.unlicensed
	return built, order.deliver(p, built, executable, r.notices)
}

// checkCrossCompiler spares a long build for another system that could only fail at its end.
func (h Host) checkCrossCompiler() error {
	if !h.Draws || h.Target == toolchain.Here() {
		return nil
	}
	return toolchain.ForWindow(h.Target)[0].Check()
}

// cook packs the scenes and assets that the game can reach. Scenes are checked
// against the scripts' own schemas, so a host with the scripts compiled in does
// the work; it needs neither the interpreter nor a C compiler.
func (r *release) cook() error {
	cooker := Development(Native, false)
	executable, err := cooker.Compile(r.project)
	if err != nil {
		return err
	}
	inspection, err := cooker.Inspect(r.project)
	if err != nil {
		return err
	}
	if err := inspection.Admit(); err != nil {
		return err
	}
	plugins, err := cooker.plugins(r.project)
	if err != nil {
		return err
	}
	inspection.assets += mentionedAssets(append(plugins.Dirs(), r.project.Dir))
	folder, err := os.MkdirTemp(r.project.Work(), "cook")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	pack, unused := filepath.Join(folder, "pack"), filepath.Join(folder, "unused")
	if err := inspection.Cook(r.project, executable, pack, unused); err != nil {
		return err
	}
	if list, _ := os.ReadFile(unused); len(list) > 0 {
		r.unused = strings.Split(string(list), "\n")
	}
	r.pack, err = os.ReadFile(pack)
	return err
}

func (r *release) generate(game sources) (map[string][]byte, error) {
	p := r.project
	code, content, err := p.Fingerprints(sdk.Hash())
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{"main.go": r.releaseMain(p, game, code, content), packFile: r.pack}
	icon, err := shipping.Icon(p) // a bad one fails every target alike
	if err != nil {
		return nil, err
	}
	if r.Target.OS == "windows" {
		files["resources.syso"] = winres.Program{Name: p.Name, Publisher: p.Release.Publisher, Version: p.Release.Version, Icon: icon}.Object(r.Target.Arch)
	}
	if err := writeFiles(r.Dir(p), files); err != nil { // main.go decides whose notices are due
		return nil, err
	}
	err = r.gatherNotices(game)
	return map[string][]byte{noticesFile: r.notices}, err
}

func (r *release) gatherNotices(game sources) error {
	p := r.project
	output, err := r.goCommand(p, "list", "-e", "-deps", "-json="+shipping.PackageFields, ".").Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		return r.explain(p, string(failed.Stderr))
	} else if err != nil {
		return r.explain(p, err.Error())
	}
	var packages []shipping.Package
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var pkg shipping.Package
		if err := decoder.Decode(&pkg); err != nil {
			return fmt.Errorf("listing the release's packages: %w", err)
		}
		if packages = append(packages, pkg); pkg.Module != nil && !slices.Contains(r.modules, pkg.Module.Path) {
			r.modules = append(r.modules, pkg.Module.Path)
		}
	}
	r.notices, r.unlicensed, err = shipping.Notices(packages, []string{hostModulePath, p.ModulePath()}, p.Dir, game.plugins.Dirs())
	return err
}
