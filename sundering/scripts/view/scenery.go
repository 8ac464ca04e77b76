package view

import (
	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/plugins/gameplay"
	"rengine/plugins/render"
	"rengine/plugins/terrain"

	"sundering/scripts/arena"
)

// Plant is the presentation component of a tree or a patch of grass. Nothing meets one, so trees keep to the cliff tops.
type Plant struct {
	Root fmath.Vec3
	Tree bool
}

// Garden is the presentation resource that says which map has been planted.
type Garden struct {
	mapHash uint64
	turn    int
}

const (
	plantSpacing = 2.6 // metres
	// treeLine is how many metres above the lanes trees begin.
	treeLine = 3.5
	// tendTurns is how many frames it takes to visit every plant.
	tendTurns = 8
)

func addScenery(app *engine.App) {
	engine.PresentationComponent[Plant](app)
	engine.PresentationResource(app, Garden{})
	during(app, isShown, engine.Run(sow), engine.Run(tend))
}

// sow plants a new map. A plant's place depends on the map alone, so every player sees the same.
func sow(_ *engine.Frame, garden *Garden, volume terrain.Volume, ground *terrain.View, layouts engine.Query[arena.Layout], plants engine.Query[Plant], commands *engine.Commands) {
	layout, found := layouts.First()
	if !found || !volume.Exists() || garden.mapHash == volume.MapHash() && ground.DeepTop == layout.Home.Y-1 {
		return
	}
	garden.mapHash, ground.DeepTop, ground.DeepBottom = volume.MapHash(), layout.Home.Y-1, layout.Home.Y-9
	for entity := range plants.All() {
		commands.Destroy(entity)
	}
	bounds, chance := volume.Bounds(), fmath.NewRand(garden.mapHash, "plants")
	for z := bounds.Min.Z + 2; z < bounds.Max.Z-3; z += plantSpacing {
		for x := bounds.Min.X + 2; x < bounds.Max.X-3; x += plantSpacing {
			root, luck := fmath.V3(x+chance.Range(0, 2), bounds.Max.Y-0.1, z+chance.Range(0, 2)), chance.Float32()
			// Waves at odd angles make groves and clearings.
			if luck > 0.3+0.3*fmath.Sin(0.19*x+0.07*z)*fmath.Sin(0.23*z-0.05*x+1) {
				continue
			}
			if root.Y, found = volume.Floor(root); found && root.Y > ground.DeepTop {
				plant(commands, volume, Plant{Root: root, Tree: root.Y > layout.Home.Y+treeLine}, fmath.Mod(97*luck, 1))
			}
		}
	}
}

// plant spawns one where the ground is level. Its luck, from 0 to 1, decides its looks.
func plant(commands *engine.Commands, volume terrain.Volume, p Plant, luck float32) {
	file := "grass"
	switch {
	case !p.isRooted(volume):
		return
	case p.Tree && luck < 0.22:
		file = "birch"
	case p.Tree:
		file = "pine"
	}
	for _, step := range [4]fmath.Vec3{{X: 1.2}, {X: -1.2}, {Z: 1.2}, {Z: -1.2}} {
		if !(Plant{Root: p.Root.Add(step)}).isRooted(volume) {
			return
		}
	}
	at := engine.At(p.Root)
	at.Scale = at.Scale.Scale(0.75 + 0.5*fmath.Mod(7*luck, 1))
	at.RotateY(40 * luck)
	commands.Spawn(p, engine.ViewTransform(at), render.Model{Asset: asset.Named[asset.Model]("assets/models/" + file + ".glb"), NoShadow: !p.Tree})
}

func (p Plant) isRooted(volume terrain.Volume) bool {
	under := volume.At(above(p.Root, -0.35))
	return under.Material == terrain.Soil && !under.Scar && !volume.Solid(above(p.Root, 0.35))
}

// tend looks at a few of the plants. It hides those whose ground has gone or is cut away, and dims those in fog.
// None is destroyed, so they are back when a replay is wound back.
func tend(_ *engine.Frame, garden *Garden, seat Seat, eye Eye, volume terrain.Volume, ground terrain.View, vision gameplay.Vision, plants engine.Query[Plant], models engine.Query[*render.Model]) {
	garden.turn = (garden.turn + 1) % tendTurns
	toEye, number := eye.Now.place().Position.Sub(ground.Cutaway).Normalize(), 0
	for entity, p := range plants.All() {
		if number++; number%tendTurns != garden.turn && !seat.Jumped {
			continue
		}
		model, _ := models.Get(entity)
		inTheWay := p.Tree && eye.Subject != 0 && above(p.Root, 1.5).Sub(ground.Cutaway).Cross(toEye).Length() < ground.CutawayRadius+2.5
		model.Hidden, model.Tint = inTheWay || !p.isRooted(volume), white
		if !vision.Sees(seat.Team, p.Root) {
			model.Tint = fmath.Hex(0x9c9fc0)
		}
	}
}
