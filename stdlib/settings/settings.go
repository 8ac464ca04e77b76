// Package settings keeps what a player has chosen from one run to the next: video, volumes, key bindings, and the
// game's own options. They are presentation, and lie in a text file in the game's folder for settings.
//
// Only what differs from the game's defaults is stored, so a later version's new defaults reach the player.
// A line that cannot be read costs only that setting, and is reported.
package settings

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/engine/userdir"
	"rengine/internal/textfile"
)

const (
	gamePrefix = "game."
	// saveDelay lets a slider come to rest before the disk is written, in seconds.
	saveDelay = 0.5
)

// Store is a presentation resource. Take it by pointer.
type Store struct {
	app      *engine.App
	entries  map[string]entry
	defaults map[string]string // the engine's settings as the game started; nil until they are applied
	problem  string
	unsaved  bool
	saveIn   float32
}

// Plugin registers Store. The game's own options can be read from Startup on. The engine's
// settings are applied after Startup, so that what the game sets there is their default.
func Plugin(app *engine.App) {
	app.Require(userdir.Plugin)
	engine.PresentationResource(app, Store{app: app, entries: map[string]entry{}})
	s, ok := engine.GetResource[Store](app)
	if !ok {
		return // the app has failed
	}
	app.OnStart(func() error {
		s.read()
		app.Post(s.apply)
		return nil
	})
	app.OnShutdown(func() error {
		s.write()
		return nil
	})
	app.AddSystem(engine.AfterFrame, engine.Run(func(f *engine.Frame, s *Store) {
		if s.saveIn -= f.Delta; s.unsaved && s.saveIn <= 0 {
			app.Post(s.write)
		}
	}).Named("settings.save"))
}

// Save has the settings written soon, and at the latest when the game closes. Call it after a player changes one.
func (s *Store) Save() { s.unsaved, s.saveIn = true, saveDelay }

// Problem says, for the player, why settings could not be read or saved. It is empty if they could.
func (s *Store) Problem() string { return s.problem }

// Text returns one of the game's own options, or the fallback if the player has not set it.
func (s *Store) Text(name, fallback string) string {
	if e, ok := s.entries[gamePrefix+name]; ok {
		return e.value
	}
	return fallback
}

// SetText sets an option, and saves.
func (s *Store) SetText(name, value string) {
	if e, ok := s.entries[gamePrefix+name]; !ok || e.value != value {
		s.entries[gamePrefix+name] = entry{value: value}
		s.Save()
	}
}

// Number is Text for a number. One that is not finite gives the fallback.
func (s *Store) Number(name string, fallback float32) float32 {
	if value, err := parseNumber(s.Text(name, "")); err == nil && fmath.IsFinite(value) {
		return value
	}
	return fallback
}

// SetNumber is SetText for a number.
func (s *Store) SetNumber(name string, value float32) { s.SetText(name, formatNumber(value)) }

func (s *Store) folder() userdir.Folder { return userdir.From(s.app).Settings }

func (s *Store) read() {
	if s.folder() == "" {
		return
	}
	text, err := textfile.Read(filepath.Join(string(s.folder()), File), maxFileSize)
	if errors.Is(err, fs.ErrNotExist) {
		return
	}
	problems := []error{err}
	if err == nil {
		s.entries, problems = parse(text)
	}
	s.report(problems)
}

// report tells of what could not be read, and keeps a copy of the file.
func (s *Store) report(problems []error) {
	const mostLogged = 5
	if len(problems) == 0 {
		return
	}
	for _, problem := range problems[:min(len(problems), mostLogged)] {
		s.app.Log().Warn("a default stands in for a setting: "+problem.Error(), "folder", string(s.folder()))
	}
	s.problem = "Some settings could not be read, and are at their defaults. " + problems[0].Error()
	if keep(s.folder()) == nil {
		s.problem += ". The file is kept as " + keptFile + "."
	}
}

// keep copies the file to keptFile. One past the limit is moved, since it may not fit in memory.
func keep(folder userdir.Folder) error {
	path := filepath.Join(string(folder), File)
	if info, err := os.Stat(path); err == nil && info.Size() > maxFileSize {
		return os.Rename(path, filepath.Join(string(folder), keptFile))
	}
	data, err := folder.Read(File)
	if err != nil {
		return err
	}
	return folder.Write(keptFile, data)
}

func (s *Store) apply() {
	var problems []error
	refuse := func(name string, err error) {
		problems = append(problems, fmt.Errorf("%s:%d: %.60s %w", File, s.entries[name].line, name, err))
		delete(s.entries, name)
	}
	s.defaults = map[string]string{}
	for _, f := range fields(s.app) {
		s.defaults[f.name] = f.get()
		if e, ok := s.entries[f.name]; ok {
			if err := f.set(e.value); err != nil {
				refuse(f.name, err)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.entries)) {
		if action, ok := strings.CutPrefix(name, bindingsPrefix); !ok {
			continue
		} else if bindings, err := parseBindings(s.entries[name].value); err != nil {
			refuse(name, err)
		} else {
			s.app.Rebind(action, bindings...)
		}
	}
	s.report(problems)
}

// write keeps the lines that it does not know, which may be those of a plugin that this run lacks.
func (s *Store) write() {
	if !s.unsaved {
		return
	}
	if s.unsaved = false; s.defaults != nil {
		s.gather()
	}
	text := format(s.entries)
	err := fmt.Errorf("they take %d bytes, and the limit is %d", len(text), maxFileSize)
	if len(text) <= maxFileSize {
		err = s.folder().Write(File, []byte(text))
	}
	if s.problem = ""; err != nil {
		s.problem = "The settings could not be saved: " + err.Error()
		s.app.Log().Warn("the settings could not be saved: " + err.Error())
	}
}

func (s *Store) gather() {
	for _, f := range fields(s.app) {
		if value := f.get(); value == s.defaults[f.name] {
			delete(s.entries, f.name)
		} else {
			s.entries[f.name] = entry{value: value}
		}
	}
	maps.DeleteFunc(s.entries, func(name string, _ entry) bool { return strings.HasPrefix(name, bindingsPrefix) })
	for _, action := range s.app.Rebound() {
		s.entries[bindingsPrefix+action] = entry{value: formatBindings(s.app.Bindings(action))}
	}
}
