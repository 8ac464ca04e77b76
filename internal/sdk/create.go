package sdk

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"go/format"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/text/unicode/norm"

	"rengine"
	"rengine/internal/atomicfile"
	"rengine/internal/project"
	"rengine/internal/scenemerge"
)

// Templates lists the starters that Create copies.
func Templates() []string {
	entries, _ := rengine.Source.ReadDir("scripts")
	var names []string
	for _, entry := range entries {
		if _, err := fs.Stat(rengine.Source, path.Join("scripts", entry.Name(), "scripts")); err == nil {
			names = append(names, entry.Name())
		}
	}
	return names
}

// Create makes a project in dir from a starter. dir must be absent or empty,
// but for what git and file managers leave in an empty folder.
func Create(dir, template string) error {
	if !slices.Contains(Templates(), template) {
		return fmt.Errorf("there is no template %q; choose from: %s", template, strings.Join(Templates(), ", "))
	}
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	files, err := starterFiles(template, cmp.Or(strings.TrimSpace(filepath.Base(absolute)), "game"))
	if err != nil {
		return err
	}
	return WriteNew(dir, files)
}

// WriteNew fills an absent or empty folder with files, by their paths in it, or leaves none of them.
// It finishes a folder that it was killed while filling.
func WriteNew(dir string, files map[string][]byte) error {
	if err := checkEmpty(dir); err != nil && !unfinished(dir, files) {
		return err
	}
	if err := write(dir, inOrder(files)); err != nil {
		// The folder held nothing else under these names, so this removes only our own files.
		for name := range files {
			top, _, _ := strings.Cut(name, "/")
			_ = os.RemoveAll(filepath.Join(dir, top))
		}
		return fmt.Errorf("cannot fill %s: %w", dir, err)
	}
	return nil
}

// inOrder puts rengine.json last, as it marks a project whole.
func inOrder(files map[string][]byte) (list []file) {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if name != project.ConfigFile {
			list = append(list, file{name, files[name]})
		}
	}
	if config, found := files[project.ConfigFile]; found {
		list = append(list, file{project.ConfigFile, config})
	}
	return list
}

// clutter is what git and file managers leave in an empty folder.
var clutter = []string{".git", ".DS_Store", "Thumbs.db", "desktop.ini"}

// unfinished reports whether dir holds the beginnings of some of files and nothing else, so that writing them all loses nothing.
func unfinished(dir string, files map[string][]byte) bool {
	whole, ours := 0, map[string]bool{}
	for name := range files {
		for ; !ours[name]; name = path.Dir(name) {
			ours[name] = true
		}
	}
	folder := os.DirFS(dir)
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case slices.Contains(clutter, name) && entry.IsDir():
			return fs.SkipDir
		case slices.Contains(clutter, name) || ours[name] && entry.IsDir():
			return nil
		case files[name] == nil || !entry.Type().IsRegular():
			return fs.ErrExist
		}
		found, err := fs.ReadFile(folder, name)
		if err != nil || !bytes.HasPrefix(files[name], found) {
			return fs.ErrExist
		} else if len(found) == len(files[name]) {
			whole++
		}
		return nil
	})
	return err == nil && whole < len(files)
}

func checkEmpty(dir string) error {
	if strings.TrimSpace(dir) == "" {
		return errors.New("the folder's name is empty; for the one you are in, write a dot")
	}
	if info, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file; name a new or empty folder", dir)
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if !slices.Contains(clutter, entry.Name()) {
			return fmt.Errorf("%s is not empty (it holds %s); name a new or empty folder", dir, entry.Name())
		}
	}
	return nil
}

func starterFiles(template, name string) (map[string][]byte, error) {
	root := path.Join("scripts", template)
	modulePath := Slug(name)
	config := project.DefaultConfig(name)
	config.Engine = Version
	files := ModuleFiles(modulePath)
	err := fs.WalkDir(rengine.Source, root, func(source string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		target, data := strings.TrimPrefix(source, root+"/"), embedded(source)
		switch {
		case target == project.ConfigFile:
			config, err = project.ParseConfig(source, string(data), config)
			config.Name = name
			return err
		case strings.HasSuffix(target, ".go"):
			data, err = format.Source(bytes.ReplaceAll(data, []byte(`"rengine/`+root+"/"), []byte(`"`+modulePath+"/")))
		}
		files[target] = data
		return err
	})
	files[".gitignore"] = []byte("/.rengine/\n/dist/\n" + atomicfile.TempPattern + "\n")
	files[".gitattributes"] = []byte(scenemerge.Attributes + "assets.sum merge=union\n")
	files[project.ConfigFile] = config.Encode()
	return files, err
}

// ModuleFiles returns the go.mod and the go.sum of a new module that builds on the engine.
func ModuleFiles(modulePath string) map[string][]byte {
	return map[string][]byte{"go.mod": goMod(modulePath), "go.sum": Sums()}
}

// goMod lists all that the engine requires, so that the go command and gopls
// work at once, whichever of its packages a script imports.
func goMod(modulePath string) []byte {
	engine := Module()
	var text bytes.Buffer
	fmt.Fprintf(&text, "module %s\n\ngo %s\n\nrequire rengine v%s\n\n", modulePath, engine.Go.Version, Version)
	text.WriteString("// Any rengine command restores this folder.\nreplace rengine => ./.rengine/sdk\n\nrequire (\n")
	slices.SortFunc(engine.Require, func(a, b *modfile.Require) int { return strings.Compare(a.Mod.Path, b.Mod.Path) })
	for _, required := range engine.Require {
		fmt.Fprintf(&text, "\t%s %s // indirect\n", required.Mod.Path, required.Mod.Version)
	}
	text.WriteString(")\n")
	return text.Bytes()
}

var (
	accents    = regexp.MustCompile(`\p{Mn}`)
	separators = regexp.MustCompile(`[^a-z0-9]+`)
	// reserved names mean something to the go command, or begin import paths of the standard library.
	reserved = strings.Fields(`rengine rengine-host go toolchain std cmd all tool work main internal vendor testdata
		archive bufio bytes cmp compress container context crypto database debug embed encoding errors expvar flag fmt
		hash html image index io iter log maps math mime net os path plugin reflect regexp runtime slices sort strconv
		strings structs sync syscall testing text time unicode unique unsafe weak`)
)

// Slug turns a project's name into one fit for a module or a file: "Mon Été"
// becomes "mon-ete".
func Slug(name string) string {
	plain := accents.ReplaceAllString(norm.NFKD.String(name), "")
	slug := strings.Trim(separators.ReplaceAllString(strings.ToLower(plain), "-"), "-")
	if slices.Contains(reserved, slug) || module.CheckImportPath(slug) != nil {
		return strings.TrimPrefix(slug+"-game", "-")
	}
	return slug
}
