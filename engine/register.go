package engine

import (
	"rengine/internal/gotype"
	"rengine/internal/storage"
)

// Component registers T as a simulation component, under the name "package.Type".
// T is plain data: no pointers, maps, funcs or interfaces. See ecs.Schema for its tags.
func Component[T any](app *App) {
	_, err := (*storage.World)(app.World()).Declare(gotype.For[T](), storage.ComponentRole, storage.Simulation)
	app.Fail(err)
}

// PresentationComponent registers T, which may be any Go data, as a component
// that the simulation can give to an entity but never read.
func PresentationComponent[T any](app *App) {
	_, err := (*storage.World)(app.World()).Declare(gotype.For[T](), storage.ComponentRole, storage.Presentation)
	app.Fail(err)
}

// Resource registers T as simulation state of which there is one. It starts as
// initial, with zero fields at their defaults; a reload keeps the running value.
func Resource[T any](app *App, initial T) {
	_, err := (*storage.World)(app.World()).DeclareResource(gotype.For[T](), storage.Simulation, gotype.AddressOf(&initial))
	app.Fail(err)
}

// PresentationResource is Resource for presentation state, which may be any Go data.
func PresentationResource[T any](app *App, initial T) {
	_, err := (*storage.World)(app.World()).DeclareResource(gotype.For[T](), storage.Presentation, gotype.AddressOf(&initial))
	app.Fail(err)
}

// Event registers T as something that the simulation sends, and either side reads. T is plain data.
func Event[T any](app *App) {
	_, err := (*storage.World)(app.World()).Declare(gotype.For[T](), storage.EventRole, storage.Simulation)
	app.Fail(err)
}

// PresentationEvent registers T as something that presentation sends and reads.
func PresentationEvent[T any](app *App) {
	_, err := (*storage.World)(app.World()).Declare(gotype.For[T](), storage.EventRole, storage.Presentation)
	app.Fail(err)
}

// Requires makes adding the component T add Needed too, at its defaults, where it is missing.
func Requires[T, Needed any](app *App) {
	app.Fail((*storage.World)(app.World()).Require(gotype.For[T](), gotype.For[Needed]()))
}

// Migrate has migrate finish each T that a reload or a save brings from other
// fields. By then next holds what could be carried by name; previous holds the old
// fields as ecs.FieldKind describes. An error refuses the whole reload or save.
func Migrate[T any](app *App, migrate func(previous map[string]any, next *T) error) {
	app.Fail((*storage.World)(app.World()).SetMigration(gotype.For[T](), func(previous map[string]any, next gotype.Address) error {
		return migrate(previous, gotype.Pointer[T](next))
	}))
}

// GetResource returns the resource T, for hosts, drivers and tests. Systems take it as a parameter.
func GetResource[T any](app *App) (*T, bool) {
	at := (*storage.World)(app.World()).Resource(gotype.For[T]())
	return gotype.Pointer[T](at), !at.Nil()
}
