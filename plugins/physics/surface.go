package physics

import (
	"fmt"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/physics/internal/shape"
	"rengine/plugins/physics/internal/solver"
)

// Surface is a static shape of a plugin's own, such as terrain, that makes its triangles on demand.
// A Collider uses it through a Shape of kind SurfaceShape. It is in that shape's space, and is never scaled.
//
// Several threads call it at once, so it must be compiled code, not a script. Its answers may depend
// only on simulation state that is written by systems which take *Space, and call Space.Refresh.
type Surface interface {
	// Bounds returns a box that the surface never leaves. It is asked once.
	Bounds() fmath.AABB
	// Triangles appends all that overlap a box, and may add others. Corners run anticlockwise as seen
	// from outside. Neighbours must share their corners exactly, or bodies can catch on the seam,
	// and a triangle must be the same whichever box is asked for.
	Triangles(box fmath.AABB, triangles [][3]fmath.Vec3) [][3]fmath.Vec3
}

// AddSurface makes a surface known by a name. It is for a plugin to call, and requires this one.
func AddSurface(app *engine.App, name string, surface Surface) {
	app.Require(Plugin)
	space, ok := engine.GetResource[Space](app)
	if !ok {
		return // Require has failed the app
	}
	surfaces, bounds := space.simulation().library.surfaces, surface.Bounds()
	switch {
	case surfaces[name] != nil:
		app.Fail(fmt.Errorf("physics: there are two surfaces named %q", name))
	case bounds.Empty() || !within(bounds.Min, solver.Range) || !within(bounds.Max, solver.Range):
		app.Fail(fmt.Errorf("physics: the surface %q has the bounds %v, which are empty or out of range", name, bounds))
	default:
		surfaces[name] = &shape.Surface{Box: bounds, Triangles: surface.Triangles}
	}
}
