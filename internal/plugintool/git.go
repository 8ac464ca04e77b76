package plugintool

import (
	"bytes"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"
	"golang.org/x/mod/zip"

	"rengine/internal/toolchain"
)

// repository is the git repository that holds a plugin's module.
type repository struct {
	dir    string // the module's folder
	root   string
	folder string // the module's, below root; empty if it is the root
	prefix string // of the module's tags
}

func openRepository(m Module) (repository, error) {
	if err := toolchain.Git.Check(); err != nil {
		return repository{}, err
	}
	r := repository{dir: m.Dir}
	var err error
	if r.root, err = r.git("rev-parse", "--show-toplevel"); err != nil {
		return r, fmt.Errorf("a plugin is published from a git repository; run git init in %s, and commit (%w)", m.Dir, err)
	}
	if r.prefix, err = r.git("rev-parse", "--show-prefix"); err != nil {
		return r, err
	}
	r.folder = strings.TrimSuffix(r.prefix, "/")
	// The go command expects the tags of a module in a folder "v2" without that folder's name.
	if _, major, _ := module.SplitPathVersion(m.ModulePath()); major == "/"+path.Base(r.folder) {
		r.prefix = strings.TrimSuffix(r.prefix, major[1:]+"/")
	}
	return r, nil
}

func (r repository) git(args ...string) (string, error) {
	return output(r.dir, nil, "git", append([]string{"-c", "core.quotePath=false"}, args...)...)
}

func (r repository) checkClean() error {
	changed, err := r.git("status", "--porcelain", "--untracked-files=normal", "--", ".")
	if err != nil || changed == "" {
		return err
	}
	const most = 5
	lines := strings.Split(changed, "\n")
	if len(lines) > most {
		lines = append(lines[:most], fmt.Sprintf("and %d more", len(lines)-most))
	}
	return fmt.Errorf("a version is a commit, and these changes are not committed:\n%s", strings.Join(lines, "\n"))
}

func (r repository) ref(version string) string { return "refs/tags/" + r.prefix + version }

// commit returns the commit that a revision names, or "".
func (r repository) commit(revision string) string {
	hash, _ := r.git("rev-parse", "--quiet", "--verify", revision+"^{commit}")
	return hash
}

func (r repository) commitTime() (time.Time, error) {
	text, err := r.git("show", "--no-patch", "--no-show-signature", "--format=%cI", "HEAD")
	if err != nil {
		return time.Time{}, err
	}
	return time.Parse(time.RFC3339, text)
}

// versions lists those that are tagged and suit the module's path.
func (r repository) versions(modulePath string) (versions []string, err error) {
	refs, err := r.git("for-each-ref", "--format=%(refname)", "refs/tags/")
	for ref := range strings.SplitSeq(refs, "\n") {
		if version, ok := strings.CutPrefix(ref, r.ref("")); ok && semver.Canonical(version) == version && module.Check(modulePath, version) == nil {
			versions = append(versions, version)
		}
	}
	return versions, err
}

// zip returns the module at a revision as the go command would fetch it, if it keeps the rules for that.
func (r repository) zip(version module.Version, revision, scratch string) ([]byte, error) {
	clone, err := r.cloneForZip(scratch)
	if err != nil {
		return nil, err
	}
	var data bytes.Buffer
	if err := zip.CreateFromVCS(&data, version, clone, r.commit(revision), r.folder); err != nil {
		return nil, fmt.Errorf("the go command would refuse this module: %w", err)
	}
	return data.Bytes(), nil
}

// cloneForZip returns a repository with the same commits. Package zip knows no worktree or submodule,
// and obeys export-ignore and export-subst where the go command does not, which would change the checksum.
func (r repository) cloneForZip(scratch string) (string, error) {
	clone, err := os.MkdirTemp(scratch, "clone")
	if err != nil {
		return "", err
	}
	if _, err := r.git("clone", "--quiet", "--shared", "--no-checkout", "--", r.root, clone); err != nil {
		return "", err
	}
	info := filepath.Join(clone, ".git", "info")
	if err := os.MkdirAll(info, 0o777); err != nil {
		return "", err
	}
	return clone, os.WriteFile(filepath.Join(info, "attributes"), []byte("* -export-ignore -export-subst\n"), 0o666)
}
