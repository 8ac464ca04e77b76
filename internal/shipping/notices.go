package shipping

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"rengine/internal/textfile"
)

// Package is a linked package, as `go list -json` describes it. One of the standard library has no Module.
type Package struct {
	Dir, Root string
	CgoFiles  []string
	Module    *struct{ Path, Version, Dir string }
}

// PackageFields is the value for the -json flag of `go list` that fills a Package.
const PackageFields = "Dir,Root,CgoFiles,Module"

const maxNotice = 1 << 20

var noticeName = regexp.MustCompile(`(?i)^(.*[-_. ])?(licen[cs]es?|copying|copyright|notices?|credits|ofl|unlicense)([-_][^.]*)?(\.(txt|md|rst))?$`)

// unusualNotices are licences under other names, by the folder of the packages that they cover.
var unusualNotices = map[string]string{"gofont": "ttfs/README"}

// source is a module, or the game's assets, and its files of notice by their paths in it.
type source struct {
	dir   string
	files map[string]bool
}

// Notices gathers the licences of the packages' modules and of the game's assets into one text.
// The modules in own are the game's, and are left out. bare lists the others that have no licence.
func Notices(packages []Package, own []string, gameDir string, pluginDirs []string) (text []byte, bare []string, err error) {
	sources := map[string]source{}
	for _, pkg := range packages {
		title, dir := "The Go runtime and standard library", pkg.Root
		if pkg.Module != nil {
			title, dir = strings.TrimSuffix(pkg.Module.Path+" "+pkg.Module.Version, " v0.0.0"), pkg.Module.Dir
		}
		if pkg.Module != nil && slices.Contains(own, pkg.Module.Path) || dir == "" {
			continue
		}
		if _, seen := sources[title]; !seen {
			sources[title] = source{dir, map[string]bool{}}
			if slices.Contains(pluginDirs, dir) {
				sources[title].addBelow("assets")
			}
		}
		sources[title].addFor(pkg)
	}
	assets := source{gameDir, map[string]bool{}}
	if assets.addBelow("assets"); len(assets.files) > 0 {
		sources["Assets"] = assets
	}

	var out bytes.Buffer
	out.WriteString("This program holds work by others, under the terms that follow.\n")
	for _, title := range slices.Sorted(maps.Keys(sources)) {
		if len(sources[title].files) == 0 {
			bare = append(bare, title)
		}
		if err := sources[title].write(&out, title); err != nil {
			return nil, nil, err
		}
	}
	return out.Bytes(), bare, nil
}

// addFor adds the notices in a package's folder and above it, and beside any C code that it bundles.
func (s source) addFor(pkg Package) {
	folder, err := filepath.Rel(s.dir, pkg.Dir)
	if err != nil || pkg.Module == nil {
		folder = "."
	} else if len(pkg.CgoFiles) > 0 && pkg.Module.Path != "rengine" {
		s.addBelow(folder)
	}
	for ; ; folder = filepath.Dir(folder) {
		entries, _ := os.ReadDir(filepath.Join(s.dir, folder))
		for _, entry := range entries {
			s.consider(filepath.Join(folder, entry.Name()), entry)
		}
		if name := unusualNotices[filepath.Base(folder)]; name != "" {
			if _, err := os.Stat(filepath.Join(s.dir, folder, name)); err == nil {
				s.files[filepath.ToSlash(filepath.Join(folder, name))] = true
			}
		}
		if folder == "." {
			return
		}
	}
}

func (s source) addBelow(folder string) {
	_ = fs.WalkDir(os.DirFS(s.dir), filepath.ToSlash(folder), func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && entry.Name() == "testdata" {
			return fs.SkipDir
		} else if err == nil {
			s.consider(name, entry)
		}
		return nil
	})
}

func (s source) consider(name string, entry fs.DirEntry) {
	if !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") && noticeName.MatchString(entry.Name()) {
		s.files[filepath.ToSlash(name)] = true
	}
}

func (s source) write(out *bytes.Buffer, title string) error {
	if len(s.files) == 0 {
		fmt.Fprintf(out, "\n==== %s ====\n\nIt came with no licence file.\n", title)
	}
	for _, name := range slices.Sorted(maps.Keys(s.files)) {
		path := filepath.Join(s.dir, name)
		text, err := textfile.Read(path, maxNotice)
		if err != nil { // a licence in an old encoding still has to be shipped
			data, readErr := os.ReadFile(path)
			if text = strings.ToValidUTF8(string(data), "\ufffd"); readErr != nil || len(data) > maxNotice {
				return err
			}
		}
		fmt.Fprintf(out, "\n==== %s: %s ====\n\n%s\n", title, name, strings.TrimRight(text, " \n"))
	}
	return nil
}
