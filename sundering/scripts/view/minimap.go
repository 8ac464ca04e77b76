package view

import (
	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/plugins/gameplay"
	"rengine/plugins/render"
	"rengine/plugins/terrain"
	"rengine/plugins/ui"

	"sundering/scripts/rules"
)

// minimapWidth is in the interface's units.
const minimapWidth = 190

func addMinimap(app *engine.App) {
	addChart(app, asset.From(app))
	during(app, inBattle, engine.Run(showMinimap))
}

func showMinimap(f *engine.Frame, u *ui.UI, seat Seat, eye *Eye, chart Chart, screen render.Screen, volume terrain.Volume, ground terrain.View, units engine.Query[targetRow]) {
	if !chart.Drawn || !volume.Exists() || eye.Whole {
		return
	}
	corner, size := volume.Bounds().Min, volume.Bounds().Size()
	scale := minimapWidth / size.X
	area := u.Panel("minimap").At(ui.BottomRight).Padding(5, 5).Image(groundTexture).Size(minimapWidth, scale*size.Z).Clip()
	if len(ground.Fog) > 0 && chart.Fogged {
		area.Image(fogTexture).At(ui.Center).Size(minimapWidth, scale*size.Z)
	}
	pin := func(point fmath.Vec3) ui.Node {
		return area.Column().Place((point.X-corner.X)/size.X, (point.Z-corner.Z)/size.Z)
	}
	for _, heroes := range [2]bool{false, true} { // which lie on top
		for entity, row := range units.All() {
			if (row.Unit.Kind == rules.HeroUnit) == heroes && !row.Health.Dead && seat.sees(row.Unit) {
				dot(pin(row.At.Position), row.Unit, entity == seat.Hero)
			}
		}
	}
	depth := 0.9 * eye.Now.Distance * scale
	pin(eye.Now.Focus).Size(0.85*depth*screen.Size().X/max(screen.Size().Y, 1), depth).Border(white.WithAlpha(0.8)).Radius(1)

	cursor := area.Cursor()
	point := corner.Add(size.Mul(fmath.V3(cursor.X, 0.99, cursor.Y)))
	if area.ClickedWith(engine.MouseRight) && seat.Hero != 0 {
		point.Y, _ = volume.Floor(point)
		f.Submit(gameplay.Move(point))
	}
	if area.Clicked() {
		eye.look(point)
	}
}

// dot makes a node a unit's: round for those who walk, and square for structures.
func dot(node ui.Node, unit gameplay.Unit, own bool) {
	node.Color(teamColor(unit.Team))
	switch {
	case own:
		node.Size(11, 11).Radius(5.5).Color(gold).Border(ink)
	case unit.Kind == rules.HeroUnit:
		node.Size(10, 10).Radius(5).Border(white)
	case unit.Landmark:
		node.Size(5*unit.Radius, 5*unit.Radius).Radius(1).Border(ink)
	default:
		node.Size(3, 3)
	}
}
