package edit

import (
	"errors"

	"rengine/editor"
	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/plugins/terrain"
)

type brushKind struct {
	name, hint string
	// plain is what it does, and shifted what it does with Shift held.
	plain, shifted terrain.CommandKind
}

var brushKinds = [...]brushKind{
	{"Raise", "Shift lowers.", terrain.RaiseCommand, terrain.RaiseCommand},
	{"Carve", "Shift builds with the material.", terrain.CarveCommand, terrain.FillCommand},
	{"Smooth", "", terrain.SmoothCommand, terrain.SmoothCommand},
	{"Paint", "", terrain.PaintCommand, terrain.PaintCommand},
}

// brush is the settings that all the tools share, and the stroke under way.
type brush struct {
	radius, strength, roughness float32
	material                    int
	// last is where the pointer's ray met the ground at the last dab, and aim is that ray's direction.
	last, aim fmath.Vec3
}

func (b *brush) options(kind brushKind, ui editor.UI, s editor.Session) {
	ui.Number("Radius", &b.radius, 0.5, 16)
	if kind.plain == terrain.RaiseCommand || kind.plain == terrain.SmoothCommand {
		ui.Number("Strength", &b.strength, 0.05, 1)
	} else if volume, found := volumeOf(s); found {
		var names []string
		for i, m := range volume.Materials() {
			names = append(names, materialLabel(i, m))
		}
		b.material = min(b.material, len(names)-1)
		ui.Choice("Material", &b.material, names...)
	}
	ui.Number("Roughness", &b.roughness, 0, 1)
	if kind.hint != "" {
		ui.Hint(kind.hint)
	}
}

// use dabs at the start of a stroke, and whenever the pointer has moved by a third of the radius.
// Ground that moves under a still pointer does not count, or Carve would bore through the map.
func (b *brush) use(kind brushKind, s editor.Session, p editor.Pointer, lines editor.Lines) error {
	volume, found := volumeOf(s)
	if !found {
		return nil
	}
	hit, found := volume.Raycast(p.Origin, p.Direction, fmath.MaxFloat)
	if !found {
		return nil
	}
	color := fmath.Hex(0xffd84a)
	lines.Circle(hit.Point.Add(hit.Normal.Scale(0.1)), hit.Normal, b.radius, color)
	lines.Line(hit.Point, hit.Point.Add(hit.Normal), color)
	if moved := hit.Point.Sub(b.last).Cross(b.aim).Length(); !p.Pressed && (!p.Down || moved < b.radius/3) {
		return nil
	}
	b.last, b.aim = hit.Point, p.Direction
	command := b.dab(kind, hit.Point, p.Shift, len(volume.Materials()))
	if s.Playing() {
		engine.Send(s.App(), command)
		return nil
	}
	s.Redraw()
	return appendEdit(s, command)
}

// tidy rounds to a centimetre, so that a scene file stays readable.
func tidy(x float32) float32 { return fmath.Round(x*100) / 100 }

func (b *brush) dab(kind brushKind, at fmath.Vec3, shift bool, materials int) terrain.Command {
	shape := terrain.Sphere(fmath.V3(tidy(at.X), tidy(at.Y), tidy(at.Z)), tidy(b.radius)).Roughened(tidy(b.roughness * b.radius / 3))
	c := terrain.Command{Kind: kind.plain, Shape: shape}
	if shift {
		c.Kind = kind.shifted
	}
	switch c.Kind {
	case terrain.RaiseCommand:
		if c.Amount = tidy(b.strength * b.radius / 4); shift {
			c.Amount = -c.Amount
		}
	case terrain.SmoothCommand:
		c.Amount = tidy(b.strength)
	case terrain.FillCommand, terrain.PaintCommand:
		c.Material = terrain.MaterialID(min(b.material+1, materials))
	}
	return c
}

func appendEdit(s editor.Session, c terrain.Command) error {
	owners := terrains(s)
	if len(owners) != 1 {
		return errors.New("a brush needs the open scenes to have exactly one terrain")
	}
	store, _ := ecs.GetDynamicStore(s.App().World(), component)
	current, _ := store.Get(owners[0])
	value, err := current.Get("Edits")
	if err != nil {
		return err
	}
	edits, _ := value.([]any)
	shape := map[string]any{"Position": c.Shape.Position, "Radius": c.Shape.Radius, "Roughness": c.Shape.Roughness}
	edit := map[string]any{"Kind": uint8(c.Kind), "Shape": shape, "Material": uint8(c.Material), "Amount": c.Amount}
	return s.Set(owners[0], component, map[string]any{"Edits": append(edits, edit)})
}
