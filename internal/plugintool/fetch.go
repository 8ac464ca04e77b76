package plugintool

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"rengine/internal/pluginset"
	"rengine/internal/project"
	"rengine/internal/sdk"
)

// candidate is a module that may be added.
type candidate struct {
	module.Version
	dir   string
	file  *modfile.File
	local bool
}

// fetch finds the module that a user names, as a folder or as MODULE[@VERSION], and checks that it is a plugin.
func fetch(p *project.Project, name string) (c candidate, err error) {
	if modfile.IsDirectoryPath(name) || filepath.IsAbs(name) || exists(filepath.Join(name, "go.mod")) {
		c, err = fetchFolder(name)
	} else {
		c, err = download(p, name)
	}
	switch {
	case err != nil:
		return c, err
	case c.Path == p.ModulePath() || c.Path == "rengine":
		return c, fmt.Errorf("%s is the module of the project or of the engine, so it cannot be a plugin", c.Path)
	case !pluginset.DeclaresPlugin(c.dir):
		return c, pluginset.NotAPlugin(c.Path)
	}
	return c, sdk.CheckEngine(c.file, c.String())
}

func fetchFolder(name string) (candidate, error) {
	dir, err := filepath.Abs(name)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return candidate{}, fmt.Errorf("there is no folder %s", name)
	}
	if !exists(filepath.Join(dir, "go.mod")) {
		return candidate{}, fmt.Errorf("%s has no go.mod, so it is not a plugin; to make one of a script package, use: rengine plugin new DIR --module PATH --from %[1]s", name)
	}
	file, err := project.ReadModule(filepath.Join(name, "go.mod"))
	if err != nil {
		return candidate{}, err
	}
	return candidate{Version: module.Version{Path: file.Module.Mod.Path}, dir: dir, file: file, local: true}, module.CheckImportPath(file.Module.Mod.Path)
}

// download asks for exactly this module, where `go get` would also try each shorter path.
func download(p *project.Project, name string) (candidate, error) {
	path, version, _ := strings.Cut(name, "@")
	if err := module.CheckPath(path); err != nil {
		return candidate{}, fmt.Errorf("%w; name a module as in example.com/patrol@v1.0.0, or a folder as in ./patrol", err)
	}
	// In an empty module, a replacement that the project has now does not answer for the published one.
	empty, err := os.MkdirTemp(p.Work(), "fetch")
	if err != nil {
		return candidate{}, err
	}
	defer os.RemoveAll(empty)
	if err := os.WriteFile(filepath.Join(empty, "go.mod"), []byte("module fetch\n"), 0o666); err != nil {
		return candidate{}, err
	}
	var found struct{ Version, Dir, GoMod, Error string }
	printed, err := goIn(empty, "mod", "download", "-json", path+"@"+cmp.Or(version, "latest"))
	if _ = json.Unmarshal([]byte(printed), &found); found.Error != "" {
		return candidate{}, fmt.Errorf("cannot fetch %s: %s%s", name, found.Error, privacyHint(path, found.Error))
	} else if err != nil {
		return candidate{}, fmt.Errorf("cannot fetch %s: %w", name, err)
	}
	text, err := os.ReadFile(found.GoMod)
	if err != nil {
		return candidate{}, err
	}
	file, err := modfile.ParseLax(name+"/go.mod", text, nil)
	return candidate{Version: module.Version{Path: path, Version: found.Version}, dir: found.Dir, file: file}, err
}

func privacyHint(path, failure string) string {
	if strings.Contains(failure, "verifying") && !strings.Contains(failure, "mismatch") {
		return "\nIf the module is private, the public checksum database cannot know it: set GONOSUMDB=" + path
	}
	return ""
}
