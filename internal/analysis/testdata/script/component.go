package script

import (
	"strings"

	"rengine/engine"
	"rengine/engine/fmath"
)

type Plain struct {
	Where  fmath.Vec3
	Target engine.Entity
	Items  []struct{ Name string }
}

type slot struct {
	Owner *Plain // want component a pointer in Slots.Owner
}

type Bag struct {
	Slots  [2][]slot
	Counts map[string]int  // want component the component script.Bag holds a map in Counts
	OnUse  func()          // want component a function
	Extra  any             // want component an interface
	Notes  strings.Builder // want component a pointer in Notes.addr
}

type Index map[int]int

type View struct{ Cache map[int]int }

func register(app *engine.App) {
	engine.Component[Plain](app)
	engine.Component[Bag](app)
	engine.Resource(app, Index{}) // want component the resource script.Index holds a map
	engine.PresentationComponent[View](app)
}
