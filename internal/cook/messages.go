package cook

import (
	"errors"
	"log/slog"
	"slices"
	"strings"
)

func (f *Folder) sayOnce(level slog.Level, text string) {
	f.mutex.Lock()
	said := f.said[text]
	f.said[text] = true
	f.mutex.Unlock()
	switch {
	case said:
	case level == slog.LevelWarn:
		f.log.Warn(text)
	default:
		f.log.Info(text)
	}
}

// holdBackMissing takes out the warnings that a referenced file is missing. The
// server goes on to ask for that file, and withPlace makes the two messages one.
func (f *Folder) holdBackMissing(r *record) {
	for i := 0; i < len(r.References) && len(r.Warnings) > 0; i++ {
		_, err := f.Resolve(r.References[i])
		if err == nil {
			continue
		}
		about := func(warning string) bool { return strings.HasSuffix(warning, err.Error()) }
		if at := slices.IndexFunc(r.Warnings, about); at >= 0 {
			f.mutex.Lock()
			f.placed[err.Error()] = r.Warnings[at]
			f.mutex.Unlock()
			r.Warnings = slices.DeleteFunc(r.Warnings, about)
		}
	}
}

func (f *Folder) withPlace(err error) error {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if text, ok := f.placed[err.Error()]; ok {
		return errors.New(text)
	}
	return err
}
