package view

import (
	"fmt"

	"rengine/engine"
	"rengine/engine/animation"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/plugins/gameplay"
	"rengine/plugins/render"
	"rengine/plugins/render/effects"
	"rengine/stdlib/playback"

	"sundering/scripts/heroes"
	"sundering/scripts/rules"
)

// Figure is the presentation component of a unit that has its model.
type Figure struct {
	// Last is where it was drawn in the frame before, and Pace its level speed in metres a second.
	Last fmath.Vec3
	Pace float32
	// Flash is 1 as it is hit, and fades. Down is the seconds that it has been dead.
	Flash, Down float32
}

// The models' attack and cast clips are a second long, and land their blow half way.
const blowTime = 0.5

func addFigures(app *engine.App) {
	engine.PresentationComponent[Figure](app)
	during(app, isShown, engine.Run(dress), engine.Run(flash), engine.Run(pose))
}

type bareUnit struct {
	Unit gameplay.Unit
	Hero engine.Optional[rules.Hero]
	At   engine.Transform
	_    engine.Without[Figure]
}

type bareBoulder struct {
	Boulder heroes.Boulder
	_       engine.Without[render.Model]
}

func dress(_ *engine.Frame, seat Seat, units engine.Query[bareUnit], boulders engine.Query[bareBoulder], commands *engine.Commands) {
	for entity, row := range units.All() {
		file := row.Unit.Kind
		if row.Hero.Present {
			file = heroLooks[row.Hero.Value.Kind].file
		}
		model := asset.Named[asset.Model](fmt.Sprintf("assets/models/%s-%d.glb", file, row.Unit.Team))
		commands.Insert(entity, Figure{Last: row.At.Position}, render.Model{Asset: model, Hidden: !seat.sees(row.Unit)},
			animation.Player{Clip: "idle"}, render.NoDecals{}, engine.ViewTransform(engine.At(fmath.Vec3{})))
	}
	for entity, row := range boulders.All() {
		size, color := engine.At(fmath.Vec3{}), teamColor(row.Boulder.Team)
		size.Scale = size.Scale.Scale(heroes.BoulderRadius)
		commands.Insert(entity, render.Model{Asset: asset.Named[asset.Model]("assets/models/boulder.glb")}, engine.ViewTransform(size),
			effects.Trail{Life: 0.35, Width: []float32{1.2, 0}, Color: []fmath.Color{color.WithAlpha(0.6), color.WithAlpha(0)}, Unlit: true})
	}
}

func flash(_ *engine.Frame, blows engine.Events[gameplay.Damaged], figures engine.Query[*Figure]) {
	for _, blow := range blows.All() {
		if figure, found := figures.Get(blow.Target); found && blow.Amount > 10 {
			figure.Flash = 1
		}
	}
}

type posedRow struct {
	Unit     gameplay.Unit
	Health   gameplay.Health
	Caster   gameplay.Caster
	Statuses gameplay.Statuses
	At       engine.DrawTransform
	Figure   *Figure
	Model    *render.Model
	Player   *animation.Player
	View     *engine.ViewTransform
}

func pose(f *engine.Frame, seat Seat, eye Eye, pointer Pointer, deck playback.Deck, units engine.Query[posedRow]) {
	// From far off, those who walk are drawn larger, as on a map.
	size := fmath.Clamp(eye.Now.Distance/afar, 1, 2.2)
	for entity, row := range units.All() {
		figure, model := row.Figure, row.Model
		if f.Delta > 0 {
			speed := min(row.At.Position.Sub(figure.Last).XZ().Length()/f.Delta, 12)
			figure.Pace = fmath.Lerp(figure.Pace, speed, min(12*f.Delta, 1))
		}
		figure.Last, figure.Flash = row.At.Position, max(figure.Flash-6*f.Delta, 0)
		if figure.Down += f.Delta; !row.Health.Dead {
			figure.Down = 0
		}
		if model.Hidden = !seat.sees(row.Unit); model.Hidden {
			continue
		}
		if model.Glow = 0.5 * figure.Flash; entity == pointer.Enemy {
			model.Glow += 0.35
		}
		row.Player.Paused = seat.Replay && deck.Paused
		row.animate()
		row.shape(size)
	}
}

// animate chooses the clip.
func (r posedRow) animate() {
	player, cast := r.Player, r.Caster.Cast
	player.Speed = 1
	switch {
	case r.Health.Dead:
		if player.Clip != "fall" {
			player.PlayOnce("fall", 0.08)
		}
	case r.Unit.Landmark:
		player.Play("idle", 0)
	case cast.Seconds > 0:
		clip := "cast"
		if cast.Slot == gameplay.AttackSlot {
			clip = "attack"
		}
		if player.Clip != clip || player.Time > blowTime+0.1 {
			player.PlayOnce(clip, 0.06)
		}
		player.Speed = fmath.Clamp((blowTime-player.Time)/max(cast.Left, 0.05), 0.1, 4)
	case r.Figure.Pace > 1:
		player.Play("walk", 0.12)
		player.Speed = fmath.Clamp(r.Figure.Pace/(1.9*r.Unit.Height), 0.7, 1.8)
	case !player.Once || player.Time > 0.95 || player.Clip == "fall":
		player.Play("idle", 0.2)
	}
}

// shape shows statuses and death in the model's size and colour.
func (r posedRow) shape(size float32) {
	scale, tint := fmath.V3(size, size, size), white
	if r.Unit.Landmark {
		scale = fmath.V3(1, 1, 1)
	}
	for _, status := range r.Statuses.All {
		switch {
		case status.Root:
			tint, r.Player.Paused = fmath.Hex(0xa8e4ff), true
			r.Model.Glow += 0.4
		case status.Mass > 1:
			scale, tint = scale.Mul(fmath.V3(1.15, 0.78, 1.15)), fmath.Hex(0xb5a0e0)
		case status.Mass > 0 && status.Mass < 1:
			scale = scale.Mul(fmath.V3(0.9, 1.12, 0.9))
		}
	}
	if down := r.Figure.Down; down > 0 {
		tint = white.Lerp(slate, min(down, 0.6))
		if r.Unit.Kind == rules.CreepUnit {
			scale = scale.Scale(fmath.Clamp(4-4*down, 0.01, 1))
		}
	}
	r.View.Scale, r.Model.Tint = scale, tint
}
