// Package edit adds terrain to the editor: brushes, a summary in the inspector, and a command that makes a new one.
// A brush adds to the Edits of the scene's Terrain, so its strokes are saved, undone and merged as any field is.
package edit

import (
	"errors"
	"fmt"

	"rengine/editor"
	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/plugins/terrain"
)

const component = "terrain.Terrain"

// Plugin adds them to the editor's stage.
func Plugin(app *engine.App) {
	app.Require(terrain.Plugin)
	x, shared := editor.From(app), &brush{radius: 3, strength: 0.5, material: int(terrain.Rock) - 1}
	for _, kind := range brushKinds {
		x.AddTool(editor.Tool{
			Name: kind.name, Component: component,
			Options: func(ui editor.UI, s editor.Session) { shared.options(kind, ui, s) },
			Use: func(s editor.Session, p editor.Pointer, lines editor.Lines) error {
				return shared.use(kind, s, p, lines)
			},
		})
	}
	x.AddInspector(editor.Inspector{Component: component, Draw: inspect})
	x.AddOutline(editor.Outline{Component: component, Draw: outline})
	x.AddCommand(editor.Command{Name: "Add terrain", Run: add})
}

// volumeOf returns the volume that the session shows, if there is one.
func volumeOf(s editor.Session) (*terrain.Volume, bool) {
	volume, found := engine.GetResource[terrain.Volume](s.App())
	return volume, found && volume.Exists()
}

func terrains(s editor.Session) []engine.Entity {
	if store, found := ecs.GetDynamicStore(s.App().World(), component); found {
		return store.Entities()
	}
	return nil
}

func add(s editor.Session) error {
	if existing := terrains(s); len(existing) > 0 {
		s.Select(existing[0])
		return errors.New("a world has one terrain, and it is now selected")
	}
	entity, err := s.Create("Terrain", 0)
	if err != nil {
		return err
	}
	s.Select(entity)
	// Its ground lies around the height of zero, where other new things appear.
	fields := map[string]any{"Position": fmath.V3(0, -8, 0), "Ground": map[string]any{"Height": 8, "Hills": 2, "Soil": 1, "Bedrock": 1}}
	return errors.Join(s.Set(entity, component, fields), s.Remove(entity, "engine.Transform"))
}

func outline(s editor.Session, _ engine.Entity, _ engine.Transform, lines editor.Lines) {
	if volume, found := volumeOf(s); found {
		lines.Box(volume.Bounds().Center(), volume.Bounds().Size(), fmath.QuatIdentity(), fmath.Hex(0x7fb356))
	}
}

func inspect(ui editor.UI, s editor.Session, entity engine.Entity) {
	offerMaterials(ui, s, entity)
	volume, found := volumeOf(s)
	if !found {
		ui.Hint("There is no volume. The console says why.")
		return
	}
	x, z := volume.Columns()
	ui.Value("Voxels", fmt.Sprintf("%d x %.0f x %d", x, volume.Bounds().Size().Y/volume.VoxelSize(), z))
	ui.Value("Memory", fmt.Sprintf("%.1f MB", float32(volume.Bytes())/1e6))
	ui.Value("Mass", fmt.Sprintf("%d t", volume.Ledger().Standing/1000))
	if debug, found := engine.GetResource[terrain.Debug](s.App()); found {
		ui.Checkbox("Show support", &debug.Support)
		ui.Tooltip("Marks each overhang from green to red. What is magenta falls when the game starts.")
	}
	ui.Section("Spans", func() {
		for i, m := range volume.Materials() {
			if !m.Unbreakable {
				ui.Value(materialLabel(i, m), fmt.Sprintf("%.1f m", m.Span()))
			}
		}
	})
}

// offerMaterials writes out the default materials, since a list of one's own replaces them all.
func offerMaterials(ui editor.UI, s editor.Session, entity engine.Entity) {
	store, _ := ecs.GetStore[terrain.Terrain](s.App().World())
	if t, _ := store.Read(entity); len(t.Materials) > 0 || !ui.Button("Edit the default materials") {
		return
	}
	var list []any
	for _, m := range terrain.DefaultMaterials() {
		list = append(list, map[string]any{
			"Name": m.Name, "Density": m.Density, "Strength": m.Strength, "Unbreakable": m.Unbreakable, "Color": m.Color, "TopColor": m.TopColor, "Glow": m.Glow,
		})
	}
	if err := s.Set(entity, component, map[string]any{"Materials": list}); err != nil {
		s.App().Log().Error("terrain: " + err.Error())
	}
}

func materialLabel(index int, m terrain.Material) string {
	return fmt.Sprintf("%d %s", index+1, m.Name)
}
