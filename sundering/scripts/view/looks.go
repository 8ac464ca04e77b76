package view

import (
	"fmt"
	"strings"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/plugins/gameplay"
	"rengine/plugins/render"
	"rengine/plugins/terrain"
	"rengine/plugins/ui"

	"sundering/scripts/arena"
	"sundering/scripts/heroes"
)

// The palette. Blue and red belong to the teams, so Scar is neither.
var (
	white  = fmath.RGB(1, 1, 1)
	ink    = fmath.Hex(0x11131f)
	slate  = fmath.Hex(0x2d3550)
	muted  = fmath.Hex(0xa3abc2)
	gold   = fmath.Hex(0xffc94f)
	green  = fmath.Hex(0x5fd469)
	violet = fmath.Hex(0xa58bff) // mana
	teal   = fmath.Hex(0x6fe6d6) // mass, and the crystal that gives it
	sand   = fmath.Hex(0xd6c5a8)
	scar   = fmath.Hex(0x6b4470)
)

// fogDimming is the share of its light that the ground loses in fog.
const fogDimming = 0.6

func teamColor(team gameplay.Team) fmath.Color {
	switch team {
	case arena.Blue:
		return fmath.Hex(0x3d93ff)
	case arena.Red:
		return fmath.Hex(0xff5a33)
	}
	return muted
}

// heroLook is what marks one hero's abilities.
type heroLook struct {
	name, file string
	color      fmath.Color
}

// heroLooks is by heroes.Kind.
var heroLooks = [...]heroLook{
	lookOf(heroes.Any, 0xffffff), lookOf(heroes.Breaker, 0xffb347), lookOf(heroes.Mason, 0xf2dfa8), lookOf(heroes.Anchor, 0xc49bff), lookOf(heroes.Gale, 0xaef5dc),
}

func lookOf(kind heroes.Kind, color uint32) heroLook {
	return heroLook{kind.String(), strings.ToLower(kind.String()), fmath.Hex(color)}
}

// splitAbility parts a name such as "gale.leap". The hero is Any for a creep's or a structure's.
func splitAbility(name string) (hero heroes.Kind, verb string) {
	owner, verb, _ := strings.Cut(name, ".")
	for kind, look := range heroLooks {
		if look.file == owner {
			hero = heroes.Kind(kind)
		}
	}
	return hero, verb
}

func portrait(kind heroes.Kind, team gameplay.Team) asset.Handle[asset.Texture] {
	return asset.Named[asset.Texture](fmt.Sprintf("assets/portraits/%s-%d.png", heroLooks[kind].file, team))
}

func icon(name string) asset.Handle[asset.Texture] {
	return asset.Named[asset.Texture]("assets/icons/" + name + ".png")
}

func abilityIcon(ability string) asset.Handle[asset.Texture] {
	_, verb := splitAbility(ability)
	return icon(verb)
}

// face adds a square with a hero's head and shoulders.
func face(parent ui.Node, kind heroes.Kind, team gameplay.Team, size float32) ui.Node {
	frame := parent.Column().Size(size, size).Radius(size / 6).Color(teamColor(team).Lerp(ink, 0.66)).Border(teamColor(team))
	frame.Image(portrait(kind, team)).Region(render.RectAt(fmath.V2(0.2, 0.06), fmath.V2(0.56, 0.56))).Size(size-2, size-2).At(ui.Center)
	return frame
}

// clock gives seconds as minutes and seconds.
func clock(seconds float32) string {
	whole := fmath.ToInt(seconds)
	return fmt.Sprintf("%d:%02d", whole/60, whole%60)
}

// wholeSeconds rounds a wait up.
func wholeSeconds(seconds float32) string { return fmt.Sprint(fmath.ToInt(fmath.Ceil(seconds))) }

func above(point fmath.Vec3, height float32) fmath.Vec3 {
	return fmath.V3(point.X, point.Y+height, point.Z)
}

func addLooks(app *engine.App) {
	app.AddSystem(engine.Startup, engine.Run(setLooks))
}

func setLooks(_ *engine.Frame, theme *ui.Theme, ground *terrain.View, skies engine.Query[*render.Environment]) {
	theme.Accent, theme.Muted, theme.Panel, theme.Margin, theme.Radius = gold, muted, ink.WithAlpha(0.9), 12, 6
	ground.ScarColor, ground.FogDimming, ground.DeepColor = scar.WithAlpha(0.85), fogDimming, fmath.Hex(0x252c4d).WithAlpha(0.93)
	// The camera sees the sky only below the horizon, round the map, where a dark one sets it off.
	for _, sky := range skies.All() {
		sky.Sky, sky.Horizon, sky.Ground, sky.Ambient = fmath.Hex(0x8fb0f0), fmath.Hex(0x6f7fb5), fmath.Hex(0x1c2140), 1.15
		sky.Exposure = -0.25
	}
}
