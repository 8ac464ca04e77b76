package glfw

import (
	"image"
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// scaled enlarges a size for a dense display. GLFW does that only as it creates the window, and macOS measures in points.
func (d *driver) scaled(width, height int) (int, int) {
	x, y := d.handle.GetContentScale()
	if runtime.GOOS == "darwin" || x <= 0 || y <= 0 {
		return width, height
	}
	return max(int(float32(width)*x), 1), max(int(float32(height)*y), 1)
}

// setFullscreen fills the monitor that the window is on, and leaves its video mode alone.
func (d *driver) setFullscreen(on bool) {
	w := &d.windowed
	if !on {
		if d.handle.GetMonitor() != nil {
			d.handle.SetMonitor(nil, w[0], w[1], w[2], w[3], glfw.DontCare)
		}
		return
	}
	w[0], w[1] = d.handle.GetPos()
	w[2], w[3] = d.handle.GetSize()
	monitors := glfw.GetMonitors()
	modes, areas := make([]*glfw.VidMode, len(monitors)), make([]image.Rectangle, len(monitors))
	for i, monitor := range monitors {
		if modes[i] = monitor.GetVideoMode(); modes[i] != nil { // one that is being unplugged has none
			areas[i] = image.Rect(0, 0, modes[i].Width, modes[i].Height).Add(image.Pt(monitor.GetPos()))
		}
	}
	if i := monitorUnder(image.Rect(w[0], w[1], w[0]+w[2], w[1]+w[3]), areas); i >= 0 {
		d.handle.SetMonitor(monitors[i], 0, 0, modes[i].Width, modes[i].Height, modes[i].RefreshRate)
	}
}

// monitorUnder returns the monitor that shows most of a window, or -1 if none has an area.
// Of equals it takes the first, which GLFW makes the primary one.
func monitorUnder(window image.Rectangle, monitors []image.Rectangle) int {
	best, most := -1, -1
	for i, monitor := range monitors {
		if shown := window.Intersect(monitor); !monitor.Empty() && shown.Dx()*shown.Dy() > most {
			best, most = i, shown.Dx()*shown.Dy()
		}
	}
	return best
}
