// Package userdir gives a game the folders in which the player's system expects its saves,
// settings and logs. They are for presentation systems and hooks: what a simulation read
// from them would differ between machines.
package userdir

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"rengine/engine"
	"rengine/internal/atomicfile"
)

// Folders is a presentation resource. Every host sets it before any other plugin runs,
// and the test kit points it at temporary folders.
type Folders struct {
	Saves, Settings, Logs Folder
}

// Plugin registers Folders. Until a host sets them, they hold nothing and take nothing.
func Plugin(app *engine.App) { engine.PresentationResource(app, Folders{}) }

// From returns the app's folders. Call it in a plugin; a system takes Folders as a parameter.
func From(app *engine.App) Folders {
	if _, ok := engine.GetResource[Folders](app); !ok {
		app.Require(Plugin)
	}
	if folders, ok := engine.GetResource[Folders](app); ok {
		return *folders
	}
	return Folders{} // Require has failed the app
}

// Folder is the path of a folder that need not exist yet. Its methods take the plain name
// of a file, which must be one that every system allows, so a player may type it.
type Folder string

// Path returns where the named file is, and makes the folder, for functions that write to a path.
func (f Folder) Path(name string) (string, error) {
	path, err := f.join("write", name)
	if err != nil {
		return "", err
	}
	return path, os.MkdirAll(string(f), 0o700)
}

// Read returns a file's content. If there is no such file, the error is an fs.ErrNotExist.
func (f Folder) Read(name string) ([]byte, error) {
	path, err := f.join("open", name)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

// Write replaces a file's content. After an error, a crash or a power cut, the old content is whole.
func (f Folder) Write(name string, data []byte) error {
	path, err := f.Path(name)
	if err != nil {
		return err
	}
	return atomicfile.Write(path, data, 0o644)
}

// Remove deletes a file, if there is one.
func (f Folder) Remove(name string) error {
	path, err := f.join("remove", name)
	if err == nil {
		err = os.Remove(path)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// List returns the names of the files, in order.
func (f Folder) List() ([]string, error) {
	entries, err := os.ReadDir(string(f))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var names []string
	for _, entry := range entries {
		if !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			names = append(names, entry.Name())
		}
	}
	return names, err
}

func (f Folder) join(operation, name string) (string, error) {
	err := checkName(name)
	if err == nil && f == "" {
		err = errNoFolder{}
	}
	if err != nil {
		return "", &fs.PathError{Op: operation, Path: name, Err: err}
	}
	return filepath.Join(string(f), name), nil
}

type errNoFolder struct{}

func (errNoFolder) Error() string {
	return "the game has no folder for the user's files; set " + override
}

func (errNoFolder) Is(target error) bool { return target == fs.ErrNotExist }
