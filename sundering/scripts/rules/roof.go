package rules

import (
	"slices"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/terrain"
)

const (
	// standSeconds is how long a newly cut roof holds with no help from an opening near by.
	standSeconds = 12
	// propReach is how far an opening's relief reaches under the ground, in metres.
	propReach = 9
	// headroom is how high above a point a roof is looked for.
	headroom = 6
	// leastCut is the kilograms of a cut that leaves room to stand in.
	leastCut = 15_000
)

// Roofs is the resource that lists the cuts whose roofs have yet to be tried.
type Roofs struct{ Fresh []Cut }

// Cut is a point in a space that has been dug out.
type Cut struct {
	Point fmath.Vec3
	// Along is the level direction of the digging.
	Along fmath.Vec3
	// Due is the tick at which its roof is tried.
	Due uint64
}

func addRoofs(app *engine.App) {
	engine.Resource(app, Roofs{})
	app.AddSystem(engine.FixedUpdate, engine.Run(noteCuts), engine.Run(tryRoofs))
}

// noteCuts lists the middle of any cut, or a point for each four metres of a box, whoever made it.
func noteCuts(t *engine.Tick, roofs *Roofs, answers engine.Events[terrain.Applied], changes engine.Events[terrain.Changed]) {
	for _, change := range changes.All() {
		if change.Whole {
			roofs.Fresh = nil
		}
	}
	for _, applied := range answers.All() {
		if applied.Command.Kind != terrain.CarveCommand || applied.Mass < leastCut {
			continue
		}
		shape := applied.Command.Shape
		along := shape.Rotation.Rotate(fmath.V3(0, 0, -1))
		along = fmath.V3(along.X, 0, along.Z).Normalize()
		for offset := min(2-shape.Size.Z/2, 0); offset <= shape.Size.Z/2; offset += 4 {
			roofs.Fresh = append(roofs.Fresh, Cut{shape.Position.Add(along.Scale(offset)), along, t.Number + standSeconds*engine.TickRate})
		}
	}
}

// tryRoofs brings down the roof of a cut that lies too far from the open air.
func tryRoofs(t *engine.Tick, roofs *Roofs, volume terrain.Volume, ground engine.Sender[terrain.Command]) {
	for len(roofs.Fresh) > 0 && roofs.Fresh[0].Due <= t.Number {
		cut := roofs.Fresh[0]
		roofs.Fresh = slices.Delete(roofs.Fresh, 0, 1)
		if roof, covered := volume.Raycast(cut.Point, fmath.Up(), headroom); covered && !volume.Solid(cut.Point) && !isNearOpening(volume, cut) {
			ground.Send(terrain.Fracture(terrain.Sphere(roof.Point.Add(fmath.V3(0, 1.5, 0)), 2.6).Roughened(0.3), 0))
		}
	}
}

func isNearOpening(volume terrain.Volume, cut Cut) bool {
	const ways, stride = 8, 3
	for way := range ways {
		direction := fmath.QuatAxisAngle(fmath.Up(), fmath.Tau*float32(way)/ways).Rotate(cut.Along)
		for metres := float32(stride); metres <= propReach; metres += stride {
			point := cut.Point.Add(direction.Scale(metres))
			if !volume.Visible(cut.Point, point) {
				break
			}
			if volume.Visible(point, point.Add(fmath.V3(0, headroom, 0))) {
				return true
			}
		}
	}
	return false
}
