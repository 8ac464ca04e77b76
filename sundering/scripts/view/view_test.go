package view_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"rengine/engine"
	"rengine/engine/animation"
	"rengine/engine/asset"
	"rengine/engine/enginetest"
	"rengine/engine/fmath"
	"rengine/plugins/audio"
	"rengine/plugins/gameplay"
	"rengine/plugins/net"
	"rengine/plugins/render"
	"rengine/plugins/render/effects"
	"rengine/plugins/terrain"
	"rengine/plugins/ui"
	"rengine/stdlib/playback"

	"sundering/scripts/arena"
	"sundering/scripts/heroes"
	"sundering/scripts/rules"
	"sundering/scripts/view"
)

func TestAClickWalksAndAKeyCastsAtTheCursor(t *testing.T) {
	d := battle(t, "Mason")
	hero := d.seat.Hero
	goal := d.place(hero).Add(fmath.V3(2, 0, -6))
	d.see("Move")
	d.pointAt(goal)
	d.Tap(engine.MouseRight)
	if order := d.order(); order.Kind != gameplay.MoveOrder || order.Point.Distance(goal) > 0.5 {
		t.Fatalf("a click on %v gives %+v", goal, order)
	}
	d.play(20)
	if clip := enginetest.Get[animation.Player](d.Game, hero).Clip; clip != "walk" || !d.shows("Cast") {
		t.Errorf("the hero plays %q, and the hints say %q", clip, d.Texts())
	}

	d.App.Rebind("cast_1", engine.Binding{Key: engine.KeyZ})
	d.see("Z")
	site := goal.Add(fmath.V3(6, 0, 0))
	d.pointAt(site)
	d.Tap(engine.KeyZ)
	d.until("the wall's telegraph", func() bool {
		return slices.ContainsFunc(enginetest.All[view.Marker](d.Game), func(marker engine.Entity) bool {
			decal := enginetest.Get[effects.Decal](d.Game, marker)
			return !decal.Hidden && decal.Fill > 0 && enginetest.Get[engine.ViewTransform](d.Game, marker).Position.Distance(site) < 0.5
		})
	})
	d.until("the wall", func() bool { return enginetest.Resource[terrain.Volume](d.Game).Solid(site.Add(fmath.Up())) })
	d.Tap(engine.KeyZ)
	d.see(gameplay.NotReady.String())
}

func TestAnEnemyIsShownAndCanBeClickedOnlyWhileItIsSeen(t *testing.T) {
	d := battle(t, "Anchor")
	rival := d.rival()
	hidden := func() bool { return enginetest.Get[render.Model](d.Game, rival).Hidden }
	if !hidden() || enginetest.Get[render.Model](d.Game, d.seat.Hero).Hidden {
		t.Fatal("the enemy is shown in its own base, or the hero is not")
	}
	engine.Send(d.App, gameplay.Inflict{Target: rival, Status: gameplay.Status{Name: "stunned", Seconds: 9, Stun: true}})
	enginetest.Set(d.Game, rival, engine.At(d.place(d.seat.Hero).Add(fmath.V3(0, 0, -6))))
	d.see("STUNNED")
	d.pointAt(d.place(rival).Add(fmath.Up()))
	d.Tap(engine.MouseRight)
	if order := d.order(); hidden() || order != gameplay.Attack(rival) {
		t.Errorf("beside the hero, hidden is %v, and a click gives %+v", hidden(), order)
	}
	d.pointAt(d.place(rival).Add(fmath.V3(2, 0, 0)))
	d.Tap(engine.KeyW)
	d.play(1)
	if cast := enginetest.Get[gameplay.Caster](d.Game, d.seat.Hero).Cast; cast.Ability != "anchor.heavy" || cast.Target != rival {
		t.Errorf("a cast that is nearly on the enemy gives %+v", cast)
	}
	engine.Send(d.App, gameplay.Damage{Target: rival, Source: d.seat.Hero, Amount: 1e6})
	d.see("felled")
}

func TestTheCameraCutsAwayRockOverTheHero(t *testing.T) {
	d := battle(t, "Gale")
	ground := enginetest.Resource[terrain.View](d.Game)
	if ground.CutawayRadius != 0 {
		t.Errorf("in the open the cut is %v m", ground.CutawayRadius)
	}
	engine.Send(d.App, terrain.Fill(terrain.Box(d.place(d.seat.Hero).Add(fmath.V3(0, 5, 3)), fmath.V3(6, 1, 8)), terrain.Bedrock))
	d.until("the cut", func() bool { return ground.CutawayRadius > 3 })
}

func TestWhatBreaksOnTheLeftIsHeardOnTheLeft(t *testing.T) {
	d := battle(t, "Gale")
	mixer := enginetest.Resource[audio.Mixer](d.Game)
	mixer.Bus(audio.Music).Mute, mixer.Bus(audio.Interface).Mute = true, true
	if _, err := asset.Wait(asset.From(d.App), asset.Named[audio.Sound]("assets/sounds/crash.flac")); err != nil {
		t.Fatal(err)
	}
	output, samples := audio.Open(d.App), make([]float32, 2*audio.SampleRate/engine.TickRate)
	engine.Send(d.App, terrain.Fracture(terrain.Sphere(enginetest.Resource[view.Eye](d.Game).Now.Focus.Add(fmath.V3(-13, 0, 0)), 3), 2))
	var energy [2]float32
	for range 30 {
		d.play(1)
		output.Read(samples)
		for i, sample := range samples {
			energy[i%2] += sample * sample
		}
	}
	if energy[0] < 1 || energy[0] < 2*energy[1] {
		t.Errorf("the energy is %v on the left and %v on the right", energy[0], energy[1])
	}
}

func TestAMatchEndsInAResultAndCanBeWatched(t *testing.T) {
	d := battle(t, "Breaker", engine.Run(func(_ *engine.Tick, match *gameplay.Match) {
		if match.Ticks == 30 {
			match.End(arena.Blue)
		}
	}))
	d.see("Play again")
	if !d.shows("Victory") || !d.shows("Tonnes") {
		t.Errorf("the result is %q", d.Texts())
	}
	d.press("Back to the title", "Watch a replay", "Watch", "Team 2")
	deck := enginetest.Resource[playback.Deck](d.Game)
	d.see("Blue wins")
	if d.seat.Hero != 0 || d.seat.Team != arena.Red || deck.Err != nil || d.shows("Q") {
		t.Errorf("the viewer is %+v, with %v and %q", *d.seat, deck.Err, d.Texts())
	}
	d.press("Stop watching", "Delete", "Delete it for good", "Back", "Play against bots", "Choose heroes", "Red team", "Ready")
	d.until("another battle", d.playing)
	if d.seat.Team != arena.Red || len(deck.Names) != 1 {
		t.Errorf("the player is %+v, and the replays are %q", *d.seat, deck.Names)
	}
}

func TestOnePlayerHostsAndAnotherJoins(t *testing.T) {
	host, guest := sit(t, arena.Pass), sit(t, arena.Valley) // The guest must change maps.
	both := func(what string, done func() bool) {
		t.Helper()
		host.until(what, func() bool {
			time.Sleep(engine.TickDuration / 2) // a server takes only so much input a second
			guest.play(1)
			return done()
		})
	}
	host.press("Host a match", "Host", "Choose heroes", "Gale")
	host.see("Copy the address")
	enginetest.Resource[view.Foyer](guest.Game).Address = enginetest.Resource[net.Session](host.Game).Address
	guest.press("Join a match", "Join")
	both("both picks", func() bool { return len(enginetest.Resource[rules.Lobby](guest.Game).Picks) == 2 })
	host.press("Ready")
	guest.press("Anchor", "Ready")
	both("the battle", guest.playing)
	if kind := enginetest.Get[rules.Hero](guest.Game, guest.seat.Hero).Kind; kind != heroes.Anchor || guest.seat.Team != arena.Red || !guest.shows("Team mass") {
		t.Errorf("the guest has %v as %+v, and sees %q", kind, *guest.seat, guest.Texts())
	}
	from := guest.place(guest.seat.Hero)
	guest.pointAt(from.Add(fmath.V3(0, 0, -7)))
	guest.Tap(engine.MouseRight)
	both("the guest's walk", func() bool { return guest.place(guest.seat.Hero).Distance(from) > 4 })

	host.Tap(engine.KeyEscape)
	host.press("Back to the title")
	both("the end of the connection", func() bool { return guest.shows("Disconnected") })
	guest.press("Back to the title")
	guest.see("Play against bots")
	host.see("Play against bots")
}

func TestTheViewChangesNoHash(t *testing.T) {
	seen, unseen := sit(t, arena.Pass), sit(t, arena.Pass)
	seen.press("Watch the bots", "Red's fog")
	seen.play(int(12*engine.TickRate - seen.App.Tick()))
	unseen.Step(int(12*engine.TickRate - unseen.App.Tick()))
	if seen.App.Hash() != unseen.App.Hash() || enginetest.Resource[ui.UI](seen.Game).MenuOpen() {
		t.Errorf("the hashes are %x and %x, under %q", seen.App.Hash(), unseen.App.Hash(), seen.Texts())
	}
}

// The view makes these paths from names, so rengine check cannot vouch for them.
func TestEveryAbilityHasAnIconAndEveryUnitAModel(t *testing.T) {
	d := battle(t, "Gale")
	d.play(5) // for the first creeps
	assets := asset.From(d.App)
	for _, kind := range heroes.Kinds() {
		skills := kind.Sheet().Skills
		for _, skill := range skills[1:] {
			_, verb, _ := strings.Cut(skill.Name, ".")
			if _, err := asset.Wait(assets, asset.Named[asset.Texture]("assets/icons/"+verb+".png")); err != nil {
				t.Error(err)
			}
		}
	}
	for _, entity := range slices.Concat(enginetest.All[gameplay.Unit](d.Game), enginetest.All[view.Plant](d.Game)) {
		if _, err := asset.Wait(assets, enginetest.Get[render.Model](d.Game, entity).Asset); err != nil {
			t.Error(err)
		}
	}
}

func TestATetherIsDrawnBetweenItsEndsForAsLongAsItHolds(t *testing.T) {
	d := battle(t, "Anchor")
	rival, here := d.rival(), d.place(d.seat.Hero)
	engine.Send(d.App, gameplay.Inflict{Target: rival, Status: gameplay.Status{Name: "stunned", Seconds: 9, Stun: true}})
	enginetest.Set(d.Game, rival, engine.At(here.Add(fmath.V3(0, 0, -6))))
	d.see("STUNNED")
	isDrawn := func() bool {
		return slices.ContainsFunc(enginetest.All[view.Marker](d.Game), func(marker engine.Entity) bool {
			decal, at := enginetest.Get[effects.Decal](d.Game, marker), enginetest.Get[engine.ViewTransform](d.Game, marker)
			return !decal.Hidden && decal.Shape == effects.Rectangle && at.Position.Distance(here.Lerp(d.place(rival), 0.5)) < 0.5
		})
	}
	engine.Send(d.App, gameplay.Tied{Entity: rival, Holder: d.seat.Hero, Seconds: 0.5})
	if d.play(20); !isDrawn() {
		t.Error("there is no rope")
	}
	if d.play(20); isDrawn() {
		t.Error("the rope outlasts the tether")
	}
}
