// Package sdk puts what the rengine command carries on disk: the engine's
// source in a project's .rengine/sdk, and the starters as new projects.
package sdk

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/rogpeppe/go-internal/lockedfile"
	"github.com/zeebo/xxh3"
	"golang.org/x/mod/modfile"

	"rengine"
	"rengine/internal/atomicfile"
	"rengine/internal/project"
)

// Version is the engine's version.
const Version = project.EngineVersion

type file struct {
	name string
	data []byte
}

// commandOnly are the folders that the rengine command alone uses.
var commandOnly = strings.Fields("scripts internal/sdk internal/hostbuild internal/plugintool internal/shipping internal/winres")

// files lists what a game needs of the engine: no tests and no starters.
var files = sync.OnceValue(func() []file {
	var list []file
	// Embedded files cannot fail to be read.
	_ = fs.WalkDir(rengine.Source, ".", func(name string, entry fs.DirEntry, _ error) error {
		switch {
		case entry.IsDir() && (slices.Contains(commandOnly, name) || entry.Name() == "testdata"):
			return fs.SkipDir
		case !entry.IsDir() && !strings.HasSuffix(name, "_test.go"):
			list = append(list, file{name, embedded(name)})
		}
		return nil
	})
	return list
})

func embedded(name string) []byte {
	data, _ := rengine.Source.ReadFile(name)
	return data
}

// Hash identifies the engine's source.
var Hash = sync.OnceValue(func() string {
	sum := xxh3.New()
	for _, file := range files() {
		fmt.Fprintf(sum, "%q %d\n%s", file.name, len(file.data), file.data)
	}
	return fmt.Sprintf("%016x", sum.Sum64())
})

// Module returns the engine's go.mod.
func Module() *modfile.File {
	module, err := modfile.Parse("go.mod", embedded("go.mod"), nil)
	if err != nil {
		panic(err) // the go command read this file to build us
	}
	return module
}

// Sums returns the engine's go.sum.
func Sums() []byte { return embedded("go.sum") }

// Lock waits until no other rengine command is writing to the named part of
// the project's .rengine folder.
func Lock(p *project.Project, part string) (unlock func(), err error) {
	if err := os.MkdirAll(p.Work(), 0o777); err != nil {
		return nil, fmt.Errorf("rengine keeps its builds in the project, and cannot write there: %w", err)
	}
	return lockedfile.MutexAt(p.Work(part + ".lock")).Lock()
}

// Restore makes .rengine/sdk hold this engine's source, and clears away what killed commands left beside it.
func Restore(p *project.Project) error {
	unlock, err := Lock(p, "sdk")
	if err != nil {
		return err
	}
	defer unlock()
	for _, job := range []string{"carry", "cook", "fetch", "publish"} { // each works in a folder of its name and a number
		atomicfile.Sweep(p.Work(), job+"[0-9]*", scratchLife)
	}
	folder, stamp := p.Work("sdk"), p.Work("sdk", ".hash")
	if hash, _ := os.ReadFile(stamp); string(hash) == Hash() && intact(folder) {
		return nil
	}
	if err := os.RemoveAll(folder); err != nil {
		return err
	}
	if err := write(folder, files()); err != nil {
		return err
	}
	// This keeps the folder out of git even if the project's .gitignore is lost.
	if err := os.WriteFile(p.Work(".gitignore"), []byte("*\n"), 0o666); err != nil {
		return err
	}
	return os.WriteFile(stamp, []byte(Hash()), 0o666)
}

// intact notices files lost, or edited by a jump to a definition, at the cost
// of reading them: a few milliseconds.
func intact(folder string) bool {
	for _, file := range files() {
		if data, err := os.ReadFile(filepath.Join(folder, file.name)); err != nil || string(data) != string(file.data) {
			return false
		}
	}
	return true
}

func write(folder string, list []file) error {
	for _, file := range list {
		path := filepath.Join(folder, file.name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, file.data, 0o666); err != nil {
			return err
		}
	}
	return nil
}
