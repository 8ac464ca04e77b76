package plugintool

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/exp/apidiff"
	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"
)

// Publication says how to publish a version.
type Publication struct {
	Version  string
	DryRun   bool
	Remote   string // to push the tag to; none if empty
	ProxyDir string
	// Check is `rengine check`, which prints its own findings.
	Check func() error
	Log   io.Writer
}

type publisher struct {
	Publication
	module  Module
	version module.Version
	git     repository
	proxy   proxy
	scratch string
	archive []byte
}

// Publish checks the module, and only then tags it, writes it to a proxy folder and pushes the tag.
// It may be run again for a version whose tag is at the present commit.
func (m Module) Publish(publication Publication) (err error) {
	p := &publisher{Publication: publication, module: m}
	if p.version, err = parseVersion(m.ModulePath(), p.Version); err != nil {
		return err
	}
	if p.git, err = openRepository(m); err != nil {
		return err
	}
	if p.proxy, err = openProxy(p.ProxyDir, m.ModulePath()); err != nil {
		return err
	}
	if p.scratch, err = os.MkdirTemp(m.Work(), "publish"); err != nil {
		return err
	}
	defer os.RemoveAll(p.scratch)
	for _, step := range []struct {
		passed string
		check  func() error
	}{
		{"everything is committed", p.checkCommit},
		{"the module keeps the rules for module zips", p.checkZip},
		{"the version fits the API", p.checkAPI},
		{"the tests pass", p.checkTests},
		{"rengine check finds nothing", p.Check},
	} {
		if err := step.check(); err != nil {
			return err
		}
		fmt.Fprintln(p.Log, "ok  ", step.passed)
	}
	if p.DryRun {
		fmt.Fprintf(p.Log, "%s is ready to publish. This was a dry run, so nothing has changed.\n", p.version)
		return nil
	}
	return p.release()
}

func parseVersion(modulePath, text string) (module.Version, error) {
	version := "v" + strings.TrimPrefix(text, "v")
	if semver.Canonical(version) != version || module.IsPseudoVersion(version) {
		return module.Version{}, fmt.Errorf("%q is not a version like v1.2.0 or v1.2.0-beta.1", text)
	}
	if err := module.CheckPath(modulePath); err != nil {
		return module.Version{}, fmt.Errorf("nobody could fetch this module: %w", err)
	}
	if err := module.Check(modulePath, version); err != nil {
		return module.Version{}, fmt.Errorf("%w; from v2 on, the path in go.mod ends in the major version, as in /v2", err)
	}
	return module.Version{Path: modulePath, Version: version}, nil
}

func (p *publisher) checkCommit() error {
	if err := p.git.checkClean(); err != nil {
		return err
	}
	if tagged := p.git.commit(p.git.ref(p.version.Version)); tagged != "" && tagged != p.git.commit("HEAD") {
		return fmt.Errorf("%s is the tag of commit %.12s, and a version never changes; publish a later one", p.version.Version, tagged)
	}
	if p.Remote == "" {
		return nil
	}
	if remotes, _ := p.git.git("remote"); !slices.Contains(strings.Fields(remotes), p.Remote) {
		return fmt.Errorf("the repository has no remote %q to push to; add one with git remote add, or name another with --remote", p.Remote)
	}
	return nil
}

func (p *publisher) zipFile(version string) string { return filepath.Join(p.scratch, version+".zip") }

func (p *publisher) checkZip() (err error) {
	for _, replace := range p.module.Module.Replace {
		if replace.Old.Path != "rengine" {
			return fmt.Errorf("go.mod:%d: the go command will ignore this replacement of %s for the plugin's users; require a published version", replace.Syntax.Start.Line, replace.Old.Path)
		}
	}
	if err := p.checkLinks(); err != nil {
		return err
	}
	if p.archive, err = p.git.zip(p.version, "HEAD", p.scratch); err != nil {
		return err
	}
	if err := os.WriteFile(p.zipFile(p.version.Version), p.archive, 0o666); err != nil {
		return err
	}
	return p.proxy.checkFree(p.version.Version, p.zipFile(p.version.Version))
}

// checkLinks refuses assets that a module's zip would lose without a word.
func (p *publisher) checkLinks() (err error) {
	for _, folder := range []string{"assets", "scenes"} {
		_ = fs.WalkDir(os.DirFS(p.module.Dir), folder, func(name string, entry fs.DirEntry, _ error) error {
			if entry != nil && entry.Type()&fs.ModeSymlink != 0 {
				err = errors.Join(err, fmt.Errorf("%s is a symbolic link, which a module cannot hold; put a copy there", name))
			}
			return nil
		})
	}
	return err
}

func (p *publisher) checkAPI() error {
	tagged, err := p.git.versions(p.version.Path)
	if err != nil {
		return err
	}
	before, err := predecessor(append(tagged, p.proxy.versions()...), p.version.Version)
	if err != nil {
		return err
	}
	now, err := loadAPI(p.version, p.zipFile(p.version.Version), p.module.Work("sdk"))
	if err != nil {
		return fmt.Errorf("what is committed does not compile: %w", err)
	}
	if before == "" {
		return nil
	}
	old, err := p.earlierAPI(module.Version{Path: p.version.Path, Version: before}, slices.Contains(tagged, before))
	if err != nil {
		// A version that does not compile has no users to break.
		fmt.Fprintf(p.Log, "warning: the API is not compared with that of %s, which cannot be loaded: %v\n", before, err)
		return nil
	}
	return checkFit(before, p.version.Version, apidiff.ModuleChanges(old, now).Changes)
}

func (p *publisher) earlierAPI(version module.Version, tagged bool) (*apidiff.Module, error) {
	var archive []byte
	var err error
	if tagged {
		archive, err = p.git.zip(version, p.git.ref(version.Version), p.scratch)
	} else {
		archive, err = os.ReadFile(p.proxy.file(version.Version, ".zip"))
	}
	if err == nil {
		err = os.WriteFile(p.zipFile(version.Version), archive, 0o666)
	}
	if err != nil {
		return nil, err
	}
	return loadAPI(version, p.zipFile(version.Version), p.module.Work("sdk"))
}

func (p *publisher) checkTests() error {
	if printed, err := output(p.module.Dir, readOnlyEnv(), "go", "test", "./..."); err != nil {
		return fmt.Errorf("the tests fail:\n%s%w", printed, err)
	}
	return nil
}

func (p *publisher) release() error {
	version := p.version.Version
	tag := p.git.prefix + version
	if p.git.commit(p.git.ref(version)) == "" {
		// An empty old value makes git refuse a tag that has appeared meanwhile.
		if _, err := p.git.git("update-ref", p.git.ref(version), "HEAD", ""); err != nil {
			return err
		}
	}
	fmt.Fprintf(p.Log, "Tagged %s.\n", tag)
	if p.proxy != "" {
		at, err := p.git.commitTime()
		if err == nil {
			err = p.proxy.add(p.version, p.archive, at)
		}
		if err != nil {
			return fmt.Errorf("cannot write to the proxy folder: %w", err)
		}
		fmt.Fprintf(p.Log, "Wrote it to %s. Its users put this first in GOPROXY: %s\nand list %s in GONOSUMDB.\n", p.ProxyDir, fileURL(p.ProxyDir), p.version.Path)
	}
	if p.Remote == "" {
		fmt.Fprintln(p.Log, "Nothing was pushed. To push the tag, run this again with --push.")
		return nil
	}
	if _, err := p.git.git("push", "--quiet", "--", p.Remote, p.git.ref(version)); err != nil {
		return fmt.Errorf("the tag is made, and could not be pushed; mend this and run the command again:\n%w", err)
	}
	fmt.Fprintf(p.Log, "Pushed it to %s. Add it to a project with: rengine plugin add %s\n", p.Remote, p.version)
	return nil
}
