package gameplay

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/zeebo/xxh3"

	"rengine/engine"
	"rengine/engine/fmath"
)

// Aim is what an ability is cast at.
type Aim uint8

// The ways to aim.
const (
	AimPoint     Aim = iota // a point within Range; the unit walks until it is
	AimDirection            // towards a point, from where the unit stands; the point is brought within Range
	AimEnemy                // a unit of another team, within Range and in the caster's line of sight
	AimAlly                 // the same, of its own team
	AimUnit                 // the same, of any team
	AimSelf                 // nothing
)

func (a Aim) needsTarget() bool { return a == AimEnemy || a == AimAlly || a == AimUnit }

// Ability is something that a unit can cast. A Caster names it. Times are in seconds.
type Ability struct {
	Name string
	Aim  Aim `rengine:"enum=Point|Direction|Enemy|Ally|Unit|Self"`
	// Range is the distance to the point, or to the target's edge.
	Range float32
	// CastTime passes between the beginning and the effects. The unit stands still, and the cast can be broken.
	CastTime float32
	// Cooldown starts, and Costs are paid, when the cast lands.
	Cooldown float32
	Costs    []Cost
	// Telegraph is shown to all during the CastTime. The default is the first of the effects' areas that has a Radius.
	Telegraph Area
	Effects   []Effect
}

// Catalog is the resource that holds the abilities which Define gave.
type Catalog struct {
	abilities []Ability // by name
	digest    uint64
}

// Find returns an ability, as for a tooltip. Its slices are only to be read.
func (c Catalog) Find(name string) (ability Ability, found bool) {
	if a := c.find(name); a != nil {
		return *a, true
	}
	return Ability{}, false
}

func (c *Catalog) find(name string) *Ability {
	at, found := slices.BinarySearchFunc(c.abilities, name, func(a Ability, name string) int { return cmp.Compare(a.Name, name) })
	if !found {
		return nil
	}
	return &c.abilities[at]
}

// Define gives the game all its abilities. Call it once, in the game's plugin. They are code and not saved data:
// after a reload, or in a save that is loaded, the next cast uses the new ones. A mistake fails the app, naming the ability.
func Define(app *engine.App, abilities ...Ability) {
	app.Require(Plugin)
	abilities = cloneAbilities(abilities)
	slices.SortStableFunc(abilities, func(a, b Ability) int { return cmp.Compare(a.Name, b.Name) })
	for i := range abilities {
		a := &abilities[i]
		if i > 0 && abilities[i-1].Name == a.Name {
			app.Fail(fmt.Errorf("gameplay.Define: two abilities are named %q", a.Name))
		} else if mistake := a.mistake(); mistake != "" {
			app.Fail(fmt.Errorf("gameplay.Define: the ability %q %s", a.Name, mistake))
		}
	}
	digest := xxh3.HashString(fmt.Sprintf("%#v", abilities))
	app.AddSystem(engine.FixedUpdate, engine.Run(func(_ *engine.Tick, catalog *Catalog) {
		if catalog.digest != digest {
			*catalog = Catalog{cloneAbilities(abilities), digest}
		}
	}).Named("gameplay.define").Before(Step).OnReplicas())
}

func cloneAbilities(abilities []Ability) []Ability {
	clones := slices.Clone(abilities)
	for i := range clones {
		clones[i].Costs, clones[i].Effects = slices.Clone(clones[i].Costs), slices.Clone(clones[i].Effects)
	}
	return clones
}

func areMeasures(numbers ...float32) bool {
	return !slices.ContainsFunc(numbers, func(x float32) bool { return x < 0 || !fmath.IsFinite(x) })
}

func (a *Ability) mistake() string {
	switch {
	case a.Name == "":
		return "needs a Name"
	case !areMeasures(a.Range, a.CastTime, a.Cooldown, a.Telegraph.Radius, a.Telegraph.Length):
		return "has a Range, CastTime, Cooldown or Telegraph that is negative or not finite"
	case a.Range == 0 && a.Aim != AimSelf:
		return "needs a Range, or AimSelf"
	}
	for i, cost := range a.Costs {
		if !areMeasures(cost.Amount) || slices.ContainsFunc(a.Costs[:i], func(c Cost) bool { return c.Stock == cost.Stock }) {
			return fmt.Sprintf("has a cost in %q that is negative, not finite or given twice", cost.Stock)
		}
	}
	for i := range a.Effects {
		if mistake := a.Effects[i].mistake(a.Aim); mistake != "" {
			return fmt.Sprintf("has an effect, number %d, that %s", i+1, mistake)
		}
	}
	return ""
}

func (a *Ability) telegraph() Area {
	area := a.Telegraph
	for i := 0; area.Radius == 0 && i < len(a.Effects); i++ {
		area = a.Effects[i].Area
	}
	return area
}
