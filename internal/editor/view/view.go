// Package view draws a workbench with Dear ImGui, and turns clicks and keys into its methods.
// It holds what is only about looks, and knows neither the window nor Vulkan.
//
// It is the only package that imports ImGui, which has one context: a program has one View at a time.
package view

import (
	"image"
	"path"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/internal/editor/workbench"
	"rengine/internal/paint"
	"rengine/plugins/window"
)

// settleFrames is how many frames ImGui needs to finish laying out after a change.
const settleFrames = 3

// View is the editor's window, without the window.
type View struct {
	// Marks, if it is not nil, gets the place of each named control in each frame, for tests that click on them.
	Marks map[string]image.Rectangle

	bench     *workbench.Workbench
	worlds    paint.Worlds
	clipboard Clipboard
	context   *imgui.Context
	frame     paint.Frame
	textures  paint.Texture
	images    map[*image.RGBA]*shownImage
	icons     map[icon][]iconStroke
	fonts     fonts
	scale     float32
	elapsed   time.Duration

	queue   []Event
	strokes []stroke
	held    map[engine.Key]bool
	cursor  fmath.Vec2

	commands []command
	panels   []*panel
	relayout bool
	// lastFocused names the panel that had the keyboard before a menu took it.
	lastFocused string
	// later holds what must wait until the panels are drawn, since it changes what they loop over.
	later   []func()
	typing  typing
	dragged dragged
	dialogs

	viewport  viewportPanel
	hierarchy hierarchyPanel
	inspector inspectorPanel
	assets    assetsPanel
	script    scriptPanel
	console   consolePanel

	owed     int           // frames
	sinceUse time.Duration // since the last event
	quit     Quit
}

// Quit says whether, and how, the user has closed the editor.
type Quit uint8

// The answers.
const (
	Stay Quit = iota
	Leave
	LeaveUnsaved
)

// New returns a view of a workbench. Close it before making another.
func New(bench *workbench.Workbench, worlds paint.Worlds, clipboard Clipboard) *View {
	v := &View{
		bench: bench, worlds: worlds, clipboard: clipboard, context: imgui.CreateContext(), textures: workbench.FirstFreeTexture,
		held: map[engine.Key]bool{}, images: map[*image.RGBA]*shownImage{}, icons: map[icon][]iconStroke{}, owed: settleFrames,
	}
	io := imgui.CurrentIO()
	io.SetConfigFlags(imgui.ConfigFlagsDockingEnable)
	io.SetBackendFlags(imgui.BackendFlagsRendererHasTextures | imgui.BackendFlagsRendererHasVtxOffset | imgui.BackendFlagsHasMouseCursors)
	io.CData.IniFilename = nil // the layout is among the preferences
	io.SetConfigInputTrickleEventQueue(false)
	io.SetConfigInputTextCursorBlink(false)
	io.SetConfigDragClickToInputText(true)
	io.SetConfigWindowsMoveFromTitleBarOnly(true)
	io.SetConfigErrorRecoveryEnableAssert(false)
	io.SetConfigErrorRecoveryEnableDebugLog(false)
	imgui.CurrentPlatformIO().SetClipboardHandler(clipboardHandler{clipboard})
	v.fonts.load()
	if v.relayout = bench.Preferences.Layout == ""; !v.relayout {
		imgui.LoadIniSettingsFromMemory(bench.Preferences.Layout)
	}
	v.panels = v.listPanels()
	v.commands = v.listCommands()
	return v
}

// Close hands the layout to the workbench's preferences.
func (v *View) Close() {
	if !v.relayout {
		v.bench.Preferences.Layout = imgui.SaveIniSettingsToMemory()
	}
	imgui.DestroyContextV(v.context)
}

// Quit returns what the user has decided.
func (v *View) Quit() Quit { return v.quit }

// Title is the window's.
func (v *View) Title(project string) string {
	title := project + " - rengine"
	if scene := v.bench.Stage.Active; scene != nil {
		title = path.Base(scene.File.Path) + " - " + title
	}
	if len(v.bench.Store.Unsaved()) > 0 {
		title = "* " + title
	}
	return title
}

// Invalidate asks for frames, as after the window was uncovered or resized.
func (v *View) Invalidate() { v.owed = settleFrames }

// Busy reports whether the next call of Frame is sure to draw.
func (v *View) Busy() bool { return v.owed > 0 || len(v.queue) > 0 }

// CapturesCursor reports whether the cursor should be hidden and unbounded, as the running game may ask.
func (v *View) CapturesCursor() bool {
	if !v.GameHasInput() || v.viewport.freed || v.bench.Game.App().Paused() {
		return false
	}
	settings, ok := engine.GetResource[window.Settings](v.bench.Game.App())
	return ok && settings.CaptureCursor
}

// Cursor is a shape of the mouse cursor.
type Cursor uint8

// The shapes.
const (
	Arrow Cursor = iota
	Beam
	Hand
	Horizontal
	Vertical
)

// Cursor returns the shape that the last frame asked for.
func (v *View) Cursor() Cursor {
	return map[imgui.MouseCursor]Cursor{
		imgui.MouseCursorTextInput: Beam, imgui.MouseCursorHand: Hand, imgui.MouseCursorResizeEW: Horizontal, imgui.MouseCursorResizeNS: Vertical,
	}[imgui.CurrentMouseCursor()]
}

// Frame updates the workbench, and returns what to show in a window of a size in pixels, whose
// display has scale pixels to a point. It returns nil if nothing has changed. The result lasts until the next call.
func (v *View) Frame(size image.Point, scale float32, elapsed time.Duration) (*paint.Frame, error) {
	backlog := len(v.strokes) > 0 && len(v.queue) > 0
	v.takeInput()
	v.forwardInput()
	changed := v.bench.Update(elapsed)
	// A tooltip appears a moment after the last event.
	tooltipDue := v.sinceUse < 2*tooltipDelay && v.sinceUse+elapsed >= tooltipDelay
	if v.sinceUse, v.elapsed = v.sinceUse+elapsed, v.elapsed+elapsed; len(v.strokes) > 0 {
		v.sinceUse, v.owed = 0, settleFrames
	} else if changed || tooltipDue || v.dragged.active || v.held[engine.MouseLeft] {
		v.owed = max(v.owed, 1)
	}
	if size != v.frame.Size {
		v.frame.Size, v.owed = size, settleFrames
	}
	if v.owed == 0 || size.X <= 0 || size.Y <= 0 {
		v.owed = 0
		return nil, nil
	}
	if v.owed--; backlog {
		v.elapsed = min(v.elapsed, 10*time.Millisecond) // the events came closer together than these frames
	}
	v.draw(scale * v.bench.Preferences.Zoom)
	v.elapsed = 0
	if !v.viewport.shown {
		return &v.frame, nil
	}
	return &v.frame, v.bench.Viewport.Render()
}

func (v *View) draw(scale float32) {
	if scale != v.scale {
		v.scale, v.owed = scale, settleFrames
		v.applyTheme()
	}
	io := imgui.CurrentIO()
	io.SetDisplaySize(imgui.Vec2{X: float32(v.frame.Size.X), Y: float32(v.frame.Size.Y)})
	setFloat(&io.CData.DeltaTime, max(float32(v.elapsed.Seconds()), 1e-4))
	clear(v.Marks)
	imgui.NewFrame()
	if v.pressed(engine.MouseLeft) || v.pressed(engine.KeyTab) {
		v.bench.History().Seal()
	}
	v.runShortcuts()
	v.drawMenuBar()
	v.drawToolbar()
	v.drawStatusBar()
	v.drawPanels()
	v.drawDialogs()
	v.finishFrame()
	imgui.Render()
	v.uploadAtlas()
	v.collect()
}

func setFloat[T ~float32](field *T, value float32) { *field = T(value) }

// soon has fn called once the panels are drawn.
func (v *View) soon(fn func()) { v.later = append(v.later, fn) }

func (v *View) finishFrame() {
	if imgui.InternalActiveID() != v.typing.id {
		v.commitTyping()
	}
	v.takeDrops()
	for i := 0; i < len(v.later); i++ {
		v.later[i]()
		v.owed = settleFrames
	}
	v.later = v.later[:0]
	if !v.held[engine.MouseLeft] && !imgui.IsAnyItemActive() {
		v.bench.History().Seal()
		v.bench.Store.Seal()
	}
	v.dragged.active = v.dragged.active && v.held[engine.MouseLeft]
	v.sweepImages()
	if io := imgui.CurrentIO(); io.WantSaveIniSettings() {
		io.SetWantSaveIniSettings(false)
		v.bench.Preferences.Layout = imgui.SaveIniSettingsToMemory()
		v.bench.Report(v.bench.SavePreferences())
	}
}

// takeDrops imports files from outside, and places them if they fell on the viewport.
func (v *View) takeDrops() {
	const mostPlaced = 8
	for _, s := range v.strokes {
		if s.Kind != Dropped {
			continue
		}
		files := v.bench.Assets.Import(s.Files)
		onStage := v.viewport.shown && v.viewport.area.holds(v.cursor) && !v.bench.Viewport.GameCamera && len(files) <= mostPlaced
		if file := firstPlaceable(v.bench, files); file != "" && onStage {
			v.bench.Place(file, 0, v.bench.Viewport.PointAt(v.cursor.Sub(v.viewport.area.Min)))
		} else if len(files) > 0 {
			v.bench.Selection.SetFile(files[0])
			v.show(assetsName)
		}
	}
}

// firstPlaceable prefers a model to the images that came with it.
func firstPlaceable(bench *workbench.Workbench, files []string) (found string) {
	for _, file := range files {
		if bench.CanPlace(file) && (found == "" || iconOfFile(found) == iconImage) {
			found = file
		}
	}
	return found
}
