package workbench

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rengine/engine/fmath"
	"rengine/internal/atomicfile"
	"rengine/internal/editor/space"
	"rengine/internal/textfile"
)

const (
	preferencesVersion = 1
	maxPreferences     = 1 << 20
)

// Preferences are what the editor remembers of a project on this machine. Losing them loses no work.
type Preferences struct {
	Version int
	// Layout is the view's own account of its panels, and Panels says which are open where that is not the default.
	Layout string
	Panels map[string]bool
	// Zoom multiplies the display's scale.
	Zoom float32

	Camera          space.Camera
	Steps           space.Steps
	Snap, LocalAxes bool
	Grid, Icons     bool
	// AllOutlines draws the shapes of lights and colliders that are not selected too.
	AllOutlines bool

	Scenes, HiddenScenes, Scripts []string
}

func defaultPreferences() Preferences {
	return Preferences{
		Version: preferencesVersion, Panels: map[string]bool{}, Zoom: 1, Camera: space.DefaultCamera(),
		Steps: space.Steps{Metres: 0.5, Degrees: 15, Factor: 0.1}, Grid: true, Icons: true,
	}
}

func parsePreferences(text string) (Preferences, error) {
	p := defaultPreferences()
	if err := json.Unmarshal([]byte(text), &p); err != nil {
		return defaultPreferences(), err
	}
	if p.Version != preferencesVersion {
		return defaultPreferences(), fmt.Errorf("they are of version %d", p.Version)
	}
	if p.Zoom = fmath.Clamp(p.Zoom, 0.5, 3); p.Panels == nil {
		p.Panels = map[string]bool{}
	}
	p.Camera.Zoom(0) // which keeps the distance within its bounds
	return p, nil
}

// restore opens what was open, or the project's first scene, and then what was left unsaved.
func (w *Workbench) restore() {
	w.Preferences = defaultPreferences()
	if text, err := textfile.Read(w.workFile("preferences.json"), maxPreferences); err == nil {
		if w.Preferences, err = parsePreferences(text); err != nil {
			w.Log.Warn(fmt.Sprintf("the editor's preferences cannot be read, and start afresh: %v", err))
		}
	}
	p := &w.Preferences
	for _, path := range slices.Concat(p.Scenes, p.Scripts) {
		if _, err := os.Stat(w.Store.Source(path)); err == nil {
			w.Report(w.OpenFile(path, true))
		}
	}
	if config, err := w.Settings(); len(w.Stage.Scenes()) == 0 && w.Report(err) && config.Scene != "" {
		w.Report(w.OpenFile(config.Scene, true))
	}
	for _, scene := range w.Stage.Scenes() {
		scene.Hidden = slices.Contains(p.HiddenScenes, scene.File.Path)
	}
	w.Scripts.Wanted = w.Scripts.Wanted && len(w.Stage.Scenes()) == 0 // as for a scene with bad syntax
	w.recoverWork()
}

func (w *Workbench) recoverWork() {
	files, err := w.autosave.Recover()
	w.Report(err)
	var paths []string
	for _, f := range files {
		if paths = append(paths, f.Path); f.Scene() == nil && IsText(f.Path) {
			w.Report(w.Scripts.Open(f.Path))
		}
	}
	if len(paths) > 0 {
		w.Log.Warn("Recovered unsaved work in " + strings.Join(paths, ", ") + ". Save to keep it, or undo to drop it.")
	}
	w.Stage.Sync()
}

// SavePreferences writes the preferences, with what is open now.
func (w *Workbench) SavePreferences() error {
	p := &w.Preferences
	p.Scenes, p.HiddenScenes, p.Scripts = nil, nil, nil
	for _, scene := range w.Stage.Scenes() {
		if p.Scenes = append(p.Scenes, scene.File.Path); scene.Hidden {
			p.HiddenScenes = append(p.HiddenScenes, scene.File.Path)
		}
	}
	for _, script := range w.Scripts.List {
		p.Scripts = append(p.Scripts, script.File.Path)
	}
	data, err := json.MarshalIndent(p, "", "  ")
	if err == nil {
		err = os.MkdirAll(filepath.Dir(w.workFile("preferences.json")), 0o777)
	}
	if err == nil {
		err = atomicfile.Write(w.workFile("preferences.json"), data, 0o644)
	}
	return err
}
