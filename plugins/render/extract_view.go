package render

import (
	"cmp"
	"math"
	"slices"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/render/internal/snapshot"
)

func (e *extractor) extractLights(frame *engine.Frame, world *snapshot.World, suns engine.Query[placedRow[Sun]],
	points engine.Query[placedRow[PointLight]], spots engine.Query[placedRow[SpotLight]], environments engine.Query[Environment],
) {
	// A float32 of seconds would make shaders judder in a long run.
	const timeWrap = 3600
	world.Time = float32(math.Mod(frame.Time, timeWrap))
	sun, _ := suns.First()
	world.Sun = sun.Value.extract(sun.Transform.Rotation)
	environment, _ := environments.First()
	world.Environment = environment.extract(e.templates.assets)
	world.Lights = world.Lights[:0]
	for _, row := range points.All() {
		addLight(world, row.Value.extract(row.Transform.Position))
	}
	for _, row := range spots.All() {
		addLight(world, row.Value.extract(row.Transform.Position, row.Transform.Rotation.Rotate(fmath.Forward())))
	}
}

// overviewCache holds the camera of a scene that has none. It moves only when things come or go.
type overviewCache struct {
	camera    snapshot.Camera
	depth     float32
	instances int
}

// extractCameras runs with no driver too, for picking. It takes the Screen to declare that this changes.
func (e *extractor) extractCameras(_ *engine.Frame, world *snapshot.World, _ *Screen, cameras engine.Query[placedRow[Camera]]) {
	world.Cameras = world.Cameras[:0]
	for _, row := range cameras.All() {
		if !row.Value.Disabled {
			world.Cameras = append(world.Cameras, row.Value.extract(row.Transform.Position, row.Transform.Rotation))
		}
	}
	slices.SortStableFunc(world.Cameras, func(a, b snapshot.Camera) int { return cmp.Compare(a.Order, b.Order) })
	if len(world.Cameras) > 0 {
		return
	}
	if o := &e.overview; o.depth == 0 || o.instances != world.Count() {
		o.camera, o.depth = overview(world.Extent())
		o.instances = world.Count()
	}
	world.Cameras = append(world.Cameras, e.overview.camera)
	if world.Sun.ShadowDistance > 0 {
		world.Sun.ShadowDistance = e.overview.depth * 1.2
	}
}

func (e *extractor) extractLines(_ *engine.Frame, world *snapshot.World) {
	world.Lines = world.Lines[:0]
	for _, line := range e.app.Debug().Lines {
		world.Lines = append(world.Lines, snapshot.Line{From: line.From, To: line.To, Color: cmp.Or(line.Color, white).Linear()})
	}
}
