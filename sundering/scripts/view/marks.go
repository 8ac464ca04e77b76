package view

import (
	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/gameplay"
	"rengine/plugins/render/effects"

	"sundering/scripts/arena"
	"sundering/scripts/heroes"
	"sundering/scripts/rules"
)

// Marks is the presentation resource that gathers this frame's rings and telegraphs. Like the interface
// they are described anew in each frame, so none outlives its cause.
type Marks struct {
	wanted []mark
	ropes  []rope
}

type rope struct {
	gameplay.Tied
	until uint64 // the tick
}

type mark struct {
	decal effects.Decal
	place engine.Transform
}

// Marker is the presentation component of an entity that shows one of the Marks.
type Marker struct{}

func addMarks(app *engine.App) {
	engine.PresentationResource(app, Marks{})
	engine.PresentationComponent[Marker](app)
	during(app, isShown, engine.Run(markUnits), engine.Run(markRopes))
	during(app, isPlaying, engine.Run(markRange))
	during(app, isShown, engine.Run(layMarks))
}

// ring adds a line round a point.
func (m *Marks) ring(point fmath.Vec3, radius, width float32, color fmath.Color) {
	decal := effects.Decal{Size: fmath.V2(2*radius, 2*radius), Depth: max(radius/2, 1.2), Hole: 1 - width/radius, Color: color, Unlit: true}
	m.wanted = append(m.wanted, mark{decal, engine.At(point)})
}

// telegraph returns the outline of an area: a disc, or a rectangle along it.
func telegraph(area gameplay.Footprint, color fmath.Color) mark {
	m := mark{effects.Telegraph(area.Radius, color), engine.At(area.From)}
	m.decal.Border, m.decal.Depth = 0.16, max(area.Radius, 4)
	if along := area.To.Sub(area.From); along.XZ().Length() > 0.1 {
		along.Y = 0
		ahead := along.Normalize()
		m.decal.Shape, m.decal.Size.Y = effects.Rectangle, along.Length()+area.Radius
		m.place.Position, m.place.Rotation = area.From.Add(ahead.Scale(m.decal.Size.Y/2)), fmath.QuatLookAt(ahead, fmath.Up())
	}
	return m
}

type markedRow struct {
	Unit   gameplay.Unit
	Health gameplay.Health
	Caster gameplay.Caster
	At     engine.DrawTransform
}

func markUnits(_ *engine.Frame, marks *Marks, seat Seat, pointer Pointer, units engine.Query[markedRow]) {
	hero, playing := units.Get(seat.Hero)
	for entity, row := range units.All() {
		if row.Unit.Kind == rules.CreepUnit && entity != pointer.Enemy || row.Health.Dead || !seat.sees(row.Unit) {
			continue
		}
		color, feet := teamColor(row.Unit.Team), row.At.Position
		switch {
		case entity == pointer.Enemy:
			marks.ring(feet, row.Unit.Radius+0.8, 0.22, color.Lerp(white, 0.4))
		case entity == seat.Hero:
			marks.ring(feet, 1.4, 0.26, gold)
		case !row.Unit.Landmark:
			marks.ring(feet, 1.3, 0.22, color)
		}
		if cast := row.Caster.Cast; cast.Telegraph.Radius > 0 && cast.Seconds > 0 {
			warning := telegraph(cast.Telegraph, color)
			warning.decal.Fill = 1 - cast.Left/cast.Seconds
			marks.wanted = append(marks.wanted, warning)
		}
		if playing && row.Unit.Landmark && row.Unit.Team != hero.Unit.Team {
			reach := float32(heroes.TowerRange)
			if row.Unit.Kind == rules.CoreUnit {
				reach = heroes.CoreRange
			}
			if danger := (reach + 8 - arena.Apart(feet, hero.At.Position)) / 8; danger > 0 {
				marks.ring(feet, reach, 0.18, color.WithAlpha(0.8*min(danger, 1)))
			}
		}
	}
}

func markRopes(f *engine.Frame, marks *Marks, seat Seat, ties engine.Events[gameplay.Tied], units engine.Query[gameplay.Unit], places engine.Query[engine.DrawTransform]) {
	for _, tie := range ties.All() {
		marks.ropes = append(marks.ropes, rope{tie, f.Tick + uint64(tie.Seconds*engine.TickRate)})
	}
	kept := marks.ropes[:0]
	for _, rope := range marks.ropes {
		from, tied := places.Get(rope.Entity)
		to, held := places.Get(rope.Holder)
		if f.Tick >= rope.until || !tied || !held || seat.Jumped {
			continue
		}
		kept = append(kept, rope)
		holder, _ := units.Get(rope.Holder)
		if other, isUnit := units.Get(rope.Entity); seat.sees(holder) && (!isUnit || seat.sees(other)) {
			line := telegraph(gameplay.Footprint{From: from.Position, To: to.Position, Radius: 0.2}, heroLooks[heroes.Anchor].color)
			line.decal.Fill = 1
			marks.wanted = append(marks.wanted, line)
		}
	}
	marks.ropes = kept
}

// markRange shows the reach of the ability whose button the cursor is on.
func markRange(_ *engine.Frame, marks *Marks, seat Seat, pointer Pointer, catalog gameplay.Catalog, units engine.Query[markedRow]) {
	if hero, found := units.Get(seat.Hero); found && pointer.Preview > 0 && int(pointer.Preview) < len(hero.Caster.Slots) {
		if ability, _ := catalog.Find(hero.Caster.Slots[pointer.Preview].Ability); ability.Range > 0 {
			marks.ring(hero.At.Position, ability.Range, 0.15, gold)
		}
	}
}

type markerRow struct {
	Decal *effects.Decal
	At    *engine.ViewTransform
	_     engine.With[Marker]
}

func layMarks(_ *engine.Frame, marks *Marks, markers engine.Query[markerRow], commands *engine.Commands) {
	left := marks.wanted
	for _, marker := range markers.All() {
		if marker.Decal.Hidden = true; len(left) > 0 {
			*marker.Decal, *marker.At, left = left[0].decal, engine.ViewTransform(left[0].place), left[1:]
		}
	}
	for _, m := range left {
		commands.Spawn(Marker{}, m.decal, engine.ViewTransform(m.place))
	}
	marks.wanted = marks.wanted[:0]
}
