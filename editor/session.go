package editor

import "rengine/engine"

// Session is the editor as a plugin sees it. Each edit made through it can be undone, and all
// those of one click, drag or command are one step.
//
// While the game plays, entities are the game's, and edits of them last until it stops. Otherwise
// they are the stage's, and edits go into their scenes. Writing to the stage's world directly
// changes no scene. Do not keep an entity: undo and Play make new ones.
type Session interface {
	// App returns the game while it plays, and otherwise the stage.
	App() *engine.App
	Playing() bool

	// Selection returns the selected entities. The caller must not change the slice.
	Selection() []engine.Entity
	Select(entities ...engine.Entity)
	// Name returns what the hierarchy calls an entity.
	Name(entity engine.Entity) string

	// Create adds an entity with a transform, under parent, or at the top of the active scene if that is zero.
	Create(name string, parent engine.Entity) (engine.Entity, error)
	// Delete removes entities with their descendants.
	Delete(entities ...engine.Entity) error
	// Set gives fields of a component new values, of the types that ecs.FieldKind describes, and
	// keeps the others. It adds the component if the entity lacks it; fields may be nil.
	Set(entity engine.Entity, component string, fields map[string]any) error
	// Remove takes a component off an entity.
	Remove(entity engine.Entity, component string) error

	// ReadFile returns a file by its path in the project, with its unsaved edits.
	ReadFile(path string) ([]byte, error)
	// WriteFile gives a file new content, unsaved until the user saves. The stage and Play load it
	// as an asset at once, and autosave keeps it. A file that does not exist is made on disk.
	WriteFile(path string, data []byte) error
	// Record adds a change that the caller has made to its own state to the current step of undo.
	Record(undo, redo func())

	// Redraw asks for another frame. Without input, an editor that is not playing draws none.
	Redraw()
}
