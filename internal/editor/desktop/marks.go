package desktop

import (
	"encoding/json"
	"image"
	"os"

	"rengine/internal/editor/view"
)

// A markFile tells a program that drives the editor by mouse, such as a test, where the controls
// are. RENGINE_MARKS names it, and each frame replaces it.
type markFile struct {
	path   string
	frames int
}

func (m *markFile) open(v *view.View) {
	if m.path = os.Getenv("RENGINE_MARKS"); m.path != "" {
		v.Marks = map[string]image.Rectangle{}
	}
}

func (m *markFile) write(v *view.View) error {
	if m.path == "" {
		return nil
	}
	m.frames++
	data, err := json.Marshal(map[string]any{"Frame": m.frames, "Busy": v.Busy(), "Marks": v.Marks})
	if err == nil {
		err = os.WriteFile(m.path+".next", data, 0o666)
	}
	if err != nil {
		return err
	}
	return os.Rename(m.path+".next", m.path)
}
