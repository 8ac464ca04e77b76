// Package desktop puts the editor in a window: it opens the window and the device, passes events
// to the view, and sleeps while nothing happens. It must run on the program's main goroutine.
package desktop

import (
	"errors"
	"image"
	"log/slog"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"rengine/engine"
	"rengine/engine/gpu"
	"rengine/internal/editor/view"
	"rengine/internal/editor/workbench"
	"rengine/internal/nativewindow"
	"rengine/internal/paint"
	"rengine/plugins/render/vulkan"
	"rengine/plugins/window"
	driver "rengine/plugins/window/glfw"
)

const (
	// idleInterval is how often an idle editor looks for files that changed, and for work that has finished.
	idleInterval = 100 * time.Millisecond
	// shortestFrame keeps the editor from spinning where presenting does not wait.
	shortestFrame = time.Second / 144
)

type desktop struct {
	// shell is an app with nothing but the window's driver, which also polls the gamepads.
	shell   *engine.App
	window  nativewindow.Window
	painter paint.Painter
	bench   *workbench.Workbench
	view    *view.View
	project string
	cursors map[view.Cursor]*glfw.Cursor
	cursor  view.Cursor
	marks   markFile
}

// Run shows the editor until it is closed. describe gives the project's side of the workbench's host.
func Run(project string, describe func(*gpu.Device) workbench.Host) (err error) {
	log := slog.New(terminal{os.Stderr})
	d := &desktop{project: project, shell: engine.New(engine.Config{Workers: 1, Log: log})}
	defer func() { err = errors.Join(err, d.shell.Close()) }()
	device, err := d.openWindow()
	if err != nil {
		return err
	}
	if d.painter, err = vulkan.NewPainter(device); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, d.painter.Close()) }()
	host := describe(device)
	host.Worlds, host.Log = d.painter, log
	host.Renderer = func(app *engine.App) { app.Require(gpu.Share(device), vulkan.Plugin(vulkan.Options{})) }
	if d.bench, err = workbench.Open(host); err != nil {
		return err
	}
	slog.SetDefault(d.bench.Log)
	defer mirror(&os.Stdout, d.bench.Console)()
	defer mirror(&os.Stderr, d.bench.Console)()
	clipboard, _ := engine.GetResource[window.Clipboard](d.shell)
	d.view = view.New(d.bench, d.painter, view.Clipboard(*clipboard))
	d.marks.open(d.view)
	d.listen()
	err = d.loop()
	d.view.Close()
	return errors.Join(err, d.bench.Close(d.view.Quit() == view.LeaveUnsaved))
}

func (d *desktop) openWindow() (*gpu.Device, error) {
	d.shell.AddPlugin(driver.Plugin(window.Settings{Title: d.project + " - rengine", Width: 1600, Height: 960}), gpu.Plugin)
	if err := d.shell.Start(); err != nil {
		return nil, err
	}
	native, _ := engine.GetResource[nativewindow.Window](d.shell)
	d.window = *native
	if monitor := glfw.GetPrimaryMonitor(); monitor != nil {
		x, y, roomWidth, roomHeight := monitor.GetWorkarea()
		width, height := d.window.Handle.GetSize()
		if width, height = min(width, roomWidth), min(height, roomHeight); width > 0 && height > 0 {
			d.window.Handle.SetSize(width, height)
			d.window.Handle.SetPos(x+(roomWidth-width)/2, y+(roomHeight-height)/2)
		}
	}
	d.cursors = map[view.Cursor]*glfw.Cursor{
		view.Beam: glfw.CreateStandardCursor(glfw.IBeamCursor), view.Hand: glfw.CreateStandardCursor(glfw.HandCursor),
		view.Horizontal: glfw.CreateStandardCursor(glfw.HResizeCursor), view.Vertical: glfw.CreateStandardCursor(glfw.VResizeCursor),
	}
	return gpu.From(d.shell)
}

// loop ends when the user quits. After a signal, an error or a panic, unsaved work is kept for the next start.
func (d *desktop) loop() error {
	defer func() { d.bench.Report(d.bench.Rescue()) }()
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer signal.Stop(signals)
	for last := time.Now(); d.view.Quit() == view.Stay && len(signals) == 0; {
		now := time.Now()
		drew, err := d.frame(now.Sub(last))
		if err != nil {
			return err
		}
		if last = now; drew || d.view.Busy() || d.bench.Game != nil && !d.bench.App().Paused() {
			time.Sleep(shortestFrame - time.Since(now))
		} else {
			glfw.WaitEventsTimeout(idleInterval.Seconds())
		}
	}
	return nil
}

func (d *desktop) frame(elapsed time.Duration) (drew bool, err error) {
	settings, _ := engine.GetResource[window.Settings](d.shell)
	settings.Title, settings.CaptureCursor = d.view.Title(d.project), d.view.CapturesCursor()
	if err := d.shell.Draw(); err != nil {
		return false, err
	}
	for slot := 0; d.bench.Game != nil && slot < engine.MaxGamepads; slot++ {
		d.bench.App().Keys().SetGamepad(slot, d.shell.Keys().Gamepad(slot))
	}
	state, _ := engine.GetResource[window.State](d.shell)
	size := image.Pt(state.Width, state.Height)
	if state.Minimized {
		size = image.Point{}
	}
	scale, _ := d.window.Handle.GetContentScale()
	frame, err := d.view.Frame(size, max(scale, 1), elapsed)
	if frame == nil || err != nil {
		return false, err
	}
	if cursor := d.view.Cursor(); cursor != d.cursor {
		d.cursor = cursor
		d.window.Handle.SetCursor(d.cursors[cursor])
	}
	return true, errors.Join(d.painter.Present(frame), d.marks.write(d.view))
}
