package view

import (
	"fmt"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/gameplay"
	"rengine/plugins/render"
	"rengine/plugins/ui"

	"sundering/scripts/heroes"
	"sundering/scripts/rules"
)

func addAbilities(app *engine.App) { during(app, isPlaying, engine.Run(showAbilities)) }

type ownHero struct {
	Hero   rules.Hero
	Unit   gameplay.Unit
	Health gameplay.Health
	Caster gameplay.Caster
	Stocks gameplay.Stocks
}

// showAbilities is the panel at the bottom: the player's hero, its abilities, its health and its mana.
func showAbilities(f *engine.Frame, u *ui.UI, seat Seat, pointer *Pointer, all engine.Query[ownHero], treasuries engine.Query[gameplay.Stocks]) {
	hero, found := all.Get(seat.Hero)
	if !found {
		return
	}
	amounts := map[string]gameplay.Stock{}
	for entity, stocks := range treasuries.All() {
		if entity == seat.Hero || stocks.Team == hero.Unit.Team {
			for _, stock := range stocks.All {
				amounts[stock.Name] = stock
			}
		}
	}
	panel := u.Panel("abilities").At(ui.Bottom).Padding(10, 10).Row().Gap(10)
	left := panel.Column().Gap(4)
	face(left, hero.Hero.Kind, hero.Unit.Team, 86).Column().At(ui.BottomRight).Color(ink).Radius(6).Padding(6, 1).
		Label(fmt.Sprint(hero.Hero.Level)).Font(render.Bold).TextSize(16).Color(gold)
	left.Bar(hero.Hero.Experience/hero.Hero.NextLevel()).Size(86, 6).Tooltip("Experience towards the next level")

	right := panel.Column().Gap(4)
	buttons, skills := right.Row().Gap(8), hero.Hero.Kind.Sheet().Skills
	pointer.Preview = 0
	for slot := 1; slot < min(len(skills), len(hero.Caster.Slots)); slot++ {
		affordable := !hero.Health.Dead
		for _, cost := range skills[slot].Costs {
			affordable = affordable && amounts[cost.Stock].Amount >= cost.Amount
		}
		button := abilityButton(buttons, skills[slot], f.Prompt(castActions[slot]), hero.Caster.Slots[slot].Cooldown, affordable)
		if hero.Caster.Cast.Ability == skills[slot].Name {
			button.Border(gold).Color(gold.Lerp(slate, 0.6))
		}
		if button.Hovered() {
			pointer.Preview = uint8(slot)
		}
	}
	gauge(right, hero.Health.Points, hero.Health.Max, green)
	gauge(right, amounts[heroes.Mana].Amount, amounts[heroes.Mana].Max, violet)
}

func abilityButton(row ui.Node, skill heroes.Skill, key string, cooldown float32, affordable bool) ui.Node {
	hero, _ := splitAbility(skill.Name)
	button, tint := row.Column().Key(skill.Name).Size(62, 58).Radius(6).Color(slate), heroLooks[hero].color
	if cooldown > 0 || !affordable {
		tint = muted.WithAlpha(0.35)
	} else {
		button.Border(tint.WithAlpha(0.7))
	}
	button.Image(abilityIcon(skill.Name)).Size(38, 38).Color(tint).At(ui.Center).Offset(2, -2)
	if cooldown > 0 {
		button.Cooldown(cooldown / skill.Cooldown).Label(wholeSeconds(cooldown)).At(ui.Center).Font(render.Bold).TextSize(22)
	}
	button.Column().At(ui.BottomLeft).Color(ink).Radius(4).Padding(4, 0).Label(key).Font(render.Bold).TextSize(13).MaxWidth(54).OneLine()
	if tip, shown := button.Tip(); shown {
		describe(tip.Width(280).Gap(4), skill)
	}
	return button
}

// describe fills a column with all that there is to know of a skill.
func describe(column ui.Node, skill heroes.Skill) {
	column.Label(skill.Title).Font(render.Bold).TextSize(18).Color(gold)
	column.Label(skill.Help).TextSize(15)
	figures := fmt.Sprintf("Cooldown %g s · Range %g m", skill.Cooldown, skill.Range)
	for _, cost := range skill.Costs {
		figures += fmt.Sprintf(" · %g %s", cost.Amount, cost.Stock)
	}
	column.Note(figures).TextSize(13)
	for _, effect := range skill.Effects {
		if effect.Kind == gameplay.ReshapeEffect {
			column.Label("Moving ground costs team mass.").TextSize(13).Color(teal)
			break
		}
	}
}

func gauge(column ui.Node, amount, most float32, color fmath.Color) {
	frame := column.Column()
	frame.Bar(amount / max(most, 1)).Height(15).Radius(3).Color(color.Lerp(ink, 0.3))
	frame.Label(fmt.Sprintf("%.0f / %.0f", max(amount, 0), most)).At(ui.Center).Font(render.Bold).TextSize(12)
}
