package render

import (
	"cmp"
	"math"
	"slices"
	"strings"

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

func (e *extractor) extractCameras(_ *engine.Frame, world *snapshot.World, cameras engine.Query[placedRow[Camera]]) {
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

func (e *extractor) extractOverlay(_ *engine.Frame, world *snapshot.World, texts engine.Query[placedRow[Text]]) {
	world.Labels, world.Lines, world.Notices = world.Labels[:0], world.Lines[:0], world.Notices[:0]
	for _, row := range texts.All() {
		if !row.Value.Hidden && row.Value.Value != "" {
			world.Labels = append(world.Labels, row.Value.extract(row.Transform.Position))
		}
	}
	debug := e.app.Debug()
	for _, line := range debug.Lines {
		world.Lines = append(world.Lines, snapshot.Line{From: line.From, To: line.To, Color: cmp.Or(line.Color, white).Linear()})
	}
	// Debug texts stack up from the bottom left, which games use least.
	const debugSize, debugLine = 17, 23
	var rise float32
	for _, text := range slices.Backward(debug.Texts) {
		label := Text{Value: text, Anchor: BottomLeft, Font: Mono, Size: debugSize, Offset: fmath.Vec2{Y: -rise}}
		world.Labels = append(world.Labels, label.extract(fmath.Vec3{}))
		rise += debugLine * float32(1+strings.Count(strings.TrimRight(text, "\n"), "\n"))
	}
	for _, notice := range e.app.Notices() {
		world.Notices = append(world.Notices, notice.Text)
	}
}
