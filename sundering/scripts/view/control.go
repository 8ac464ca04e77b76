package view

import (
	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/gameplay"
	"rengine/plugins/render"
	"rengine/plugins/render/effects"
	"rengine/plugins/terrain"
	"rengine/plugins/ui"
	"rengine/stdlib/menu"

	"sundering/scripts/arena"
	"sundering/scripts/rules"
)

// castActions is by slot. The first slot is the attack, which has none.
var castActions = [...]string{1: "cast_1", 2: "cast_2", 3: "cast_3", 4: "cast_4"}

const (
	// repeatSeconds is how often a held button gives its order again.
	repeatSeconds = 0.2
	// aimHelp is how many metres the cursor may miss the enemy that an ability is cast on.
	aimHelp = 4
)

// Pointer is the presentation resource that says what the cursor is on.
type Pointer struct {
	// Ground counts only while Valid.
	Ground fmath.Vec3
	Valid  bool
	// Enemy is the one under the cursor, and Nearby the hero or creep that an ability would be cast on.
	Enemy, Nearby engine.Entity
	// Preview is the slot whose range is shown, or zero.
	Preview uint8

	wait float32 // seconds until a held button repeats
}

func addControl(app *engine.App) {
	app.BindButton("order", engine.MouseRight)
	for i, key := range []engine.Key{engine.KeyQ, engine.KeyW, engine.KeyE, engine.KeyR} {
		app.BindButton(castActions[i+1], key)
	}
	app.BindButton("advance", engine.KeyA)
	app.BindButton("stop", engine.KeyS)
	engine.PresentationResource(app, Pointer{})
	app.AddSystem(engine.Startup, engine.Run(listActions))
	during(app, isShown, engine.Run(point))
	during(app, isPlaying, engine.Run(giveOrders))
}

func listActions(_ *engine.Frame, m *menu.Menu) {
	m.Actions = []menu.Action{
		{Name: "order", Label: "Move or attack"},
		{Name: "cast_1", Label: "First ability"}, {Name: "cast_2", Label: "Second ability"},
		{Name: "cast_3", Label: "Third ability"}, {Name: "cast_4", Label: "Fourth ability"},
		{Name: "advance", Label: "Advance and fight"}, {Name: "stop"}, {Name: "scores", Label: "Statistics"},
		{Name: "centre", Label: "Centre the camera"}, {Name: "drag", Label: "Drag the camera"},
		{Name: "pan_x", NegativeLabel: "Camera left", Label: "Camera right"},
		{Name: "pan_z", NegativeLabel: "Camera up", Label: "Camera down"},
		{Name: "zoom", NegativeLabel: "Zoom in", Label: "Zoom out"},
	}
}

type targetRow struct {
	Unit   gameplay.Unit
	Health gameplay.Health
	At     engine.DrawTransform
}

func point(f *engine.Frame, p *Pointer, seat Seat, u *ui.UI, screen render.Screen, volume terrain.Volume, ground terrain.View, units engine.Query[targetRow]) {
	p.Valid, p.Enemy, p.Nearby = false, 0, 0
	origin, direction, found := screen.Ray(f.Keys().Cursor())
	hero, playing := units.Get(seat.Hero)
	if !found || !playing || direction.Y >= 0 {
		return
	}
	// Off the edge of the map, the cursor is level with the hero.
	p.Ground, p.Valid = origin.Add(direction.Scale((hero.At.Position.Y-origin.Y)/direction.Y)), true
	if hit, found := ground.Raycast(volume, origin, direction, 300); found {
		p.Ground = hit.Point
	}
	bestMiss, bestGap := float32(0.45), float32(aimHelp)
	for entity, row := range units.All() {
		if row.Unit.Team == hero.Unit.Team || row.Health.Dead || !seat.sees(row.Unit) {
			continue
		}
		miss := missBy(origin, direction, row.At.Position, row.Unit.Height) - row.Unit.Radius
		if miss < bestMiss && !u.CursorOver() {
			p.Enemy, bestMiss = entity, miss
		}
		if row.Unit.Kind == rules.HeroUnit {
			miss -= 2 // A hero among creeps is nearly always what is meant.
		}
		if miss < bestGap && !row.Unit.Landmark {
			p.Nearby, bestGap = entity, miss
		}
	}
}

// missBy returns how far a ray passes from an upright line of a height.
func missBy(origin, direction, feet fmath.Vec3, height float32) float32 {
	level := direction.XZ()
	passing := origin.Y + direction.Y*feet.Sub(origin).XZ().Dot(level)/max(level.LengthSquared(), 1e-6)
	nearest := above(feet, fmath.Clamp(passing-feet.Y, 0, height))
	return nearest.Sub(origin).Cross(direction).Length()
}

type orderedRow struct {
	Caster gameplay.Caster
	Orders engine.Optional[gameplay.Orders]
}

func giveOrders(f *engine.Frame, p *Pointer, seat Seat, catalog gameplay.Catalog, casters engine.Query[orderedRow], fx *effects.Queue) {
	hero, found := casters.Get(seat.Hero)
	if !found || !p.Valid {
		return
	}
	// A held button must not break the cast that the other hand has begun.
	if p.wait -= f.Delta; hero.Orders.Value.Current.Kind == gameplay.CastOrder || hero.Caster.Cast.Slot != gameplay.AttackSlot {
		p.wait = max(p.wait, repeatSeconds)
	}
	if f.Pressed("order") || f.Held("order") && p.wait <= 0 {
		p.wait = repeatSeconds
		if p.Enemy != 0 {
			f.Submit(gameplay.Attack(p.Enemy))
		} else if f.Submit(gameplay.Move(p.Ground)); f.Pressed("order") {
			ping(fx, p.Ground, green)
		}
	}
	if f.Pressed("advance") {
		f.Submit(gameplay.Advance(p.Ground))
		ping(fx, p.Ground, teamColor(arena.Rival(seat.Team)))
	}
	if f.Pressed("stop") {
		f.Submit(gameplay.Stop())
	}
	for slot := 1; slot < min(len(castActions), len(hero.Caster.Slots)); slot++ {
		if f.Pressed(castActions[slot]) {
			ability, _ := catalog.Find(hero.Caster.Slots[slot].Ability)
			f.Submit(p.cast(uint8(slot), ability))
			p.wait = ability.CastTime + 2*repeatSeconds
		}
	}
}

func (p *Pointer) cast(slot uint8, ability gameplay.Ability) gameplay.Order {
	if ability.Aim == gameplay.AimEnemy {
		return gameplay.CastOn(slot, p.Nearby)
	}
	return gameplay.CastAt(slot, p.Ground)
}

// ping shows where an order was given.
func ping(fx *effects.Queue, point fmath.Vec3, color fmath.Color) {
	fx.Burst(effects.Emitter{
		Count: 1, Life: 0.4, Sprite: effects.Ring, Flat: true, Unlit: true, Size: []float32{2.8, 1.4, 0.5}, Color: []fmath.Color{color, color, color.WithAlpha(0)},
	}, above(point, 0.5), fmath.Up())
}
