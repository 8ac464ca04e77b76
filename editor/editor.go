// Package editor is how a plugin adds to the editor: panels, inspectors, viewport tools,
// outlines, asset previews, profiler graphs and commands.
//
// A plugin does so from an [engine.Plugin] in its subpackage edit, which only the editor links. That
// plugin is added once, to the stage: the app that shows the open scenes. The editor calls every
// function given here on the goroutine that drives the apps, outside systems. One that panics is
// reported in the console, and is not called again.
//
// The package is free of cgo, and draws nothing itself.
package editor

import (
	"image"

	"rengine/engine"
	"rengine/engine/fmath"
)

// Panel is a window that docks among the editor's own. The Window menu opens it.
type Panel struct {
	Name string
	Draw func(ui UI, s Session)
}

// Inspector adds to the section of one component, below its fields. It is shown while one entity is selected.
type Inspector struct {
	// Component is a registered name, such as "terrain.Volume".
	Component string
	// HideFields leaves out the fields that the editor would make from the component's schema.
	HideFields bool
	Draw       func(ui UI, s Session, entity engine.Entity)
}

// Tool is a mode of the viewport, beside Move, Rotate and Scale. While it is chosen it has the
// left mouse button, and the camera moves as ever.
type Tool struct {
	Name string
	// Component, if set, offers the tool only while some entity has that component.
	Component string
	// Options draws the tool's settings over the viewport. It may be nil.
	Options func(ui UI, s Session)
	// Use is called in each frame in which the pointer is over the viewport, or a stroke goes on.
	// All that one stroke edits is one step of undo.
	Use func(s Session, pointer Pointer, lines Lines) error
}

// Pointer is the mouse in the viewport.
type Pointer struct {
	// Origin and Direction are the ray under it, in world space. Direction has a length of 1.
	Origin, Direction fmath.Vec3
	// Pressed and Released are true in the first and the last frame of a stroke, and Down in all but the last.
	Pressed, Down, Released bool
	Shift, Control          bool
}

// Outline draws a component that has no look of its own, such as a trigger or a sound's range,
// while its entity is selected.
type Outline struct {
	Component string
	// Draw is given where the entity is, in world space.
	Draw func(s Session, entity engine.Entity, at engine.Transform, lines Lines)
}

// Preview shows one kind of file. Each of its functions may be nil, and takes a path in the project.
type Preview struct {
	// Extensions are in lower case, with the dot.
	Extensions []string
	// Asset is the Go type that handles to these files refer to, such as "audio.Clip". Pickers of such handles then offer only them.
	Asset string
	// Thumbnail returns a picture of about size by size pixels. It is asked again when the file changes.
	Thumbnail func(s Session, path string, size int) (image.Image, error)
	// Draw fills the inspector while the file is selected.
	Draw func(ui UI, s Session, path string)
	// Place gives components to the new entity that dragging the file into a scene has made.
	Place func(s Session, entity engine.Entity, path string) error
}

// Graph is a line in the profiler, beside those of systems, passes and budgets.
type Graph struct {
	Name, Unit string
	// Sample is called after each frame of the running game. It returns false if there is nothing to measure.
	Sample func(game *engine.App) (value float32, ok bool)
}

// Command is an entry of the Tools menu and the command palette. All that it edits is one step of undo.
type Command struct {
	Name string
	Run  func(s Session) error
}

// Extensions is all that plugins have added to the editor, in the order they did.
type Extensions struct {
	Panels     []Panel
	Inspectors []Inspector
	Tools      []Tool
	Outlines   []Outline
	Previews   []Preview
	Graphs     []Graph
	Commands   []Command
}

// From returns an app's extensions. Call it in a plugin, and add to the result.
func From(app *engine.App) *Extensions {
	if _, ok := engine.GetResource[installed](app); !ok {
		app.Require(install)
	}
	if found, ok := engine.GetResource[installed](app); ok {
		return found.extensions
	}
	return &Extensions{} // Require has failed the app
}

type installed struct{ extensions *Extensions }

func install(app *engine.App) { engine.PresentationResource(app, installed{&Extensions{}}) }

// AddPanel adds a panel.
func (x *Extensions) AddPanel(panel Panel) { x.Panels = append(x.Panels, panel) }

// AddInspector adds an inspector.
func (x *Extensions) AddInspector(inspector Inspector) {
	x.Inspectors = append(x.Inspectors, inspector)
}

// AddTool adds a tool.
func (x *Extensions) AddTool(tool Tool) { x.Tools = append(x.Tools, tool) }

// AddOutline adds an outline.
func (x *Extensions) AddOutline(outline Outline) { x.Outlines = append(x.Outlines, outline) }

// AddPreview adds a preview.
func (x *Extensions) AddPreview(preview Preview) { x.Previews = append(x.Previews, preview) }

// AddGraph adds a graph.
func (x *Extensions) AddGraph(graph Graph) { x.Graphs = append(x.Graphs, graph) }

// AddCommand adds a command.
func (x *Extensions) AddCommand(command Command) { x.Commands = append(x.Commands, command) }
