package workbench

import (
	"image"
	"slices"
	"time"

	"rengine/editor"
	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/internal/editor/space"
	"rengine/internal/paint"
	"rengine/plugins/window"
)

// Button is the state of a mouse button in one frame.
type Button struct{ Pressed, Down bool }

// Pointer is the input that the viewport gets in one frame. Places are in pixels from its corner.
type Pointer struct {
	Size, At, Motion fmath.Vec2
	// Scale is how many pixels make a point.
	Scale               float32
	Hovered             bool
	Left, Middle, Right Button
	Wheel               float32
	Shift, Control, Alt bool
	// Cancel calls off a drag.
	Cancel bool
	// Fly is where the keys steer, along the camera's axes.
	Fly     fmath.Vec3
	Elapsed time.Duration
}

// gesture is what a held button is doing.
type gesture uint8

const (
	resting gesture = iota
	orbiting
	panning
	flying
	choosing // a click, until it has moved far enough to be a box
	boxing
	dragging
	stroking
)

// Viewport is the picture of the current world, and what the mouse does in it.
type Viewport struct {
	Mode space.Mode
	// Tool is the index of a plugin's tool that replaces the gizmo, or -1.
	Tool int
	// GameCamera shows the world as a player sees it, and gives a running game the input.
	GameCamera bool

	// These are what a view draws over the picture in this frame.
	Shapes  []space.Shape
	Hot     space.Handle
	Drag    *space.Drag
	Markers []Marker

	w       *Workbench
	pointer Pointer
	view    space.View
	gesture gesture
	start   fmath.Vec2
	grabbed map[engine.Entity]engine.Transform
	roots   []engine.Entity
	lines   space.Lines
	drawn   picture
}

// picture is all that the viewport's texture depends on.
type picture struct {
	frame, selection uint64
	view             space.View
	gameCamera       bool
	lines            space.Lines
}

// Box returns the corners of the box that is being dragged out.
func (v *Viewport) Box() (from, to fmath.Vec2, active bool) {
	return v.start.Min(v.pointer.At), v.start.Max(v.pointer.At), v.gesture == boxing
}

// Flying reports whether the keys steer the camera, and Busy whether any gesture goes on.
func (v *Viewport) Flying() bool { return v.gesture == flying }

// Busy is described at Flying.
func (v *Viewport) Busy() bool { return v.gesture != resting }

// View returns the editor's camera on the viewport.
func (v *Viewport) View() space.View { return v.view }

func (v *Viewport) release() { v.gesture, v.Drag = resting, nil }

// Update follows one frame's input.
func (v *Viewport) Update(p Pointer) {
	v.pointer, v.lines, v.Shapes, v.Markers, v.Hot = p, v.lines[:0], nil, v.Markers[:0], space.NoHandle
	if v.Tool >= 0 && !v.w.Offers(v.w.Extensions.Tools[v.Tool]) {
		v.Tool = -1
	}
	v.steer()
	v.view = v.w.Preferences.Camera.View(p.Size)
	if v.GameCamera {
		v.release()
		return
	}
	v.findMarkers()
	if v.Tool >= 0 {
		v.useTool(v.w.Extensions.Tools[v.Tool])
	} else {
		v.useGizmo()
		v.choose()
	}
	if !p.Left.Down && !p.Middle.Down && !p.Right.Down {
		v.release()
	}
	v.addLines()
}

func (v *Viewport) steer() {
	p, camera := v.pointer, &v.w.Preferences.Camera
	if v.GameCamera {
		return
	}
	if p.Hovered && v.gesture == resting {
		switch {
		case p.Right.Pressed:
			v.gesture = flying
		case p.Middle.Pressed && (p.Shift || p.Alt) || p.Left.Pressed && p.Alt && p.Shift:
			v.gesture = panning
		case p.Middle.Pressed || p.Left.Pressed && p.Alt:
			v.gesture = orbiting
		}
		camera.Zoom(p.Wheel)
		return
	}
	switch motion := p.Motion.Scale(1 / p.Scale); v.gesture {
	case orbiting:
		camera.Orbit(motion)
	case panning:
		camera.Pan(p.Motion.Scale(1 / p.Size.Y))
	case flying:
		speed := max(camera.Distance*0.8, 2)
		if p.Shift {
			speed *= 3
		}
		camera.Look(motion)
		camera.Fly(p.Fly.Scale(speed * float32(min(p.Elapsed, 100*time.Millisecond).Seconds())))
		v.w.redraw = true
	}
}

// Offers reports whether a plugin's tool has anything to work on.
func (w *Workbench) Offers(tool editor.Tool) bool {
	return tool.Component == "" || len(w.having(tool.Component, 1)) > 0
}

func (v *Viewport) useTool(tool editor.Tool) {
	p := v.pointer
	pressed := p.Hovered && p.Left.Pressed && v.gesture == resting
	if pressed {
		v.gesture = stroking
		v.w.History().Begin(tool.Name)
	}
	if v.gesture != stroking && (v.gesture != resting || !p.Hovered) || tool.Use == nil {
		return
	}
	ray, stroke := v.view.Ray(p.At), v.gesture == stroking
	v.w.Guard("the tool "+tool.Name, func() {
		v.w.Report(tool.Use(v.w.Session(), editor.Pointer{
			Origin: ray.Origin, Direction: ray.Direction, Shift: p.Shift, Control: p.Control,
			Pressed: pressed, Down: stroke && p.Left.Down, Released: stroke && !p.Left.Down,
		}, &v.lines))
	})
	if stroke {
		v.w.Session().Redraw()
	}
}

// gizmo stands at the last selected entity.
func (v *Viewport) gizmo() (space.Gizmo, bool) {
	const reach = 92 // points
	last := v.w.Selection.Last()
	if last == 0 {
		return space.Gizmo{}, false
	}
	at := space.InWorld(v.w.App().World(), last)
	g := space.Gizmo{Mode: v.Mode, View: v.view, Center: at.Position, Rotation: fmath.QuatIdentity(), Reach: reach * v.pointer.Scale}
	if v.w.Preferences.LocalAxes || v.Mode == space.Scale { // a transform has no scale along other axes
		g.Rotation = at.Rotation
	}
	return g, true
}

func (v *Viewport) useGizmo() {
	p := v.pointer
	if v.gesture == dragging {
		v.pull()
	}
	g, shown := v.gizmo()
	if !shown {
		return
	}
	if v.Shapes = g.Shapes(); v.Drag != nil {
		v.Hot = v.Drag.Handle
	} else if p.Hovered && v.gesture == resting {
		v.Hot = g.HandleAt(p.At)
	}
	if v.gesture == resting && v.Hot != space.NoHandle && p.Left.Pressed {
		world := v.w.App().World()
		v.gesture, v.Drag, v.grabbed = dragging, g.Grab(v.Hot, p.At), map[engine.Entity]engine.Transform{}
		v.roots = space.Roots(world, v.w.Selection.Entities())
		for _, e := range v.roots {
			v.grabbed[e] = space.InWorld(world, e)
		}
		v.w.History().Begin([...]string{"Move", "Rotate", "Scale"}[v.Mode])
	}
}

func (v *Viewport) pull() {
	p, world := v.pointer, v.w.App().World()
	if p.Cancel {
		v.w.History().Cancel()
		v.w.sync()
		v.release()
		return
	}
	if p.Motion == (fmath.Vec2{}) {
		return
	}
	var steps space.Steps
	if v.w.Preferences.Snap != p.Control {
		steps = v.w.Preferences.Steps
	}
	v.Drag.To(p.At, steps)
	v.roots = slices.DeleteFunc(v.roots, func(e engine.Entity) bool { return !world.EntityExists(e) })
	if !v.w.Report(v.w.Subject().Set(v.roots, space.TransformName, func(e engine.Entity) map[string]any {
		return space.Fields(world, e, world.Parent(e), v.Drag.Apply(v.grabbed[e]))
	})) {
		v.release()
	}
}

// Render brings ViewportTexture up to date.
func (v *Viewport) Render() error {
	w := v.w
	if w.Game == nil && w.seen.stage != w.Stage.Revision() {
		w.settleStage()
	}
	if w.Game == nil && w.Preferences.Camera == space.DefaultCamera() && v.drawn.frame != w.pictures {
		v.climbOut()
	}
	next := picture{w.pictures, w.Selection.revision, v.view, v.GameCamera, v.lines}
	if last := v.drawn; next.frame == last.frame && next.selection == last.selection && next.view == last.view &&
		next.gameCamera == last.gameCamera && slices.Equal(next.lines, last.lines) {
		return nil
	}
	if next.view.Size != v.drawn.view.Size {
		w.Session().Redraw() // the game's own UI is laid out for the new size in the next frame
	}
	next.lines = append(v.drawn.lines[:0], v.lines...)
	v.drawn = next
	view := paint.View{Size: image.Pt(int(v.view.Size.X), int(v.view.Size.Y))}
	if state, ok := engine.GetResource[window.State](w.App()); ok {
		*state = window.State{Width: view.Size.X, Height: view.Size.Y, Focused: true}
	}
	if !v.GameCamera {
		view.Camera, view.Lines, view.Outlined = &v.view.Camera, v.lines, v.selectedFamily()
	}
	return w.host.Worlds.DrawWorld(ViewportTexture, w.App(), view)
}

// climbOut shows everything if a camera that was never moved lies under the ground, or in it.
func (v *Viewport) climbOut() {
	eye := v.w.Preferences.Camera.Eye()
	for _, bounds := range v.w.host.Worlds.Bounds(v.w.App()) {
		if bounds.Contains(fmath.V3(eye.X, max(eye.Y, bounds.Min.Y), eye.Z)) {
			v.frame(nil)
			v.w.redraw = true
			return
		}
	}
}

func (v *Viewport) selectedFamily() map[engine.Entity]bool {
	world, family := v.w.App().World(), map[engine.Entity]bool{}
	for _, e := range space.Family(world, space.Roots(world, v.w.Selection.Entities())...) {
		family[e] = true
	}
	return family
}

// Focus turns the camera on the selection, or with none on everything.
func (v *Viewport) Focus() {
	v.frame(v.selectedFamily())
	v.GameCamera = false
}

func (v *Viewport) frame(family map[engine.Entity]bool) {
	box := fmath.EmptyAABB()
	for e, bounds := range v.w.host.Worlds.Bounds(v.w.App()) {
		if family[e] || len(family) == 0 {
			box = box.Union(bounds)
		}
	}
	for _, e := range v.w.Selection.Entities() {
		box = box.Include(space.InWorld(v.w.App().World(), e).Position)
	}
	v.w.Preferences.Camera.Focus(box)
}
