package game

import (
	"testing"
	"time"

	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/engine/enginetest"
	"rengine/engine/fmath"
	"rengine/plugins/net"
	"rengine/plugins/net/quic"
	"rengine/plugins/render"
)

// Run these with `go test ./...`. They need no window.

// heroOf returns zero if the game has none for the player.
func heroOf(game *enginetest.Game, player engine.Player) engine.Entity {
	owners, _ := ecs.GetStore[net.Owner](game.App.World())
	for _, entity := range owners.Entities() {
		if owner, _ := owners.Read(entity); owner.Player == player {
			return entity
		}
	}
	return 0
}

func TestAPlayerAloneScoresAtTheOrb(t *testing.T) {
	game := enginetest.Start(t, enginetest.Config{}, Plugin)
	game.Hold("move_z", -1)
	game.Step(35)
	game.Press("jump")
	game.StepUntil(2*engine.TickRate, func() bool { return enginetest.Resource[Scores](game).Points[engine.FirstPlayer] == 1 })
}

// This one is a real server and client, on this machine.
func TestAClientSeesTheHostExceptInABush(t *testing.T) {
	host := enginetest.Start(t, enginetest.Config{}, quic.Plugin, Plugin)
	guest := enginetest.Start(t, enginetest.Config{}, quic.Plugin, Plugin)
	until := func(done func() bool) {
		t.Helper()
		host.StepUntil(60*engine.TickRate, func() bool {
			time.Sleep(engine.TickDuration / 2) // a server takes only so much input a second
			guest.Step(1)
			guest.Frame()
			return done()
		})
	}
	press := func(game *enginetest.Game, lobby Lobby, button string) {
		open, _ := engine.GetResource[Lobby](game.App)
		*open = lobby
		game.Click(button)
		game.Step(1)
	}
	press(host, Lobby{Open: true, Name: "Ann"}, "Host")
	press(guest, Lobby{Open: true, Name: "Bob", Address: enginetest.Resource[net.Session](host).Address}, "Join")
	until(func() bool {
		return enginetest.Resource[net.Session](guest).State == net.Connected && heroOf(guest, 1) != 0
	})
	if !enginetest.Has[render.Shape](guest, heroOf(guest, 1)) {
		t.Error("the host's hero lacks the looks of its prefab")
	}

	enginetest.Set(host, heroOf(host, 1), engine.At(fmath.V3(-8, 1, -5)))
	until(func() bool { return heroOf(guest, 1) == 0 })
	enginetest.Set(host, heroOf(host, 1), engine.At(fmath.V3(5, 1, 5)))
	until(func() bool { return heroOf(guest, 1) != 0 })

	if err := guest.App.Submit(engine.FirstPlayer, Say{Text: "Found you"}); err != nil {
		t.Fatal(err)
	}
	until(func() bool { return len(enginetest.Resource[Chat](guest).Lines) > 0 })
	if line := enginetest.Resource[Chat](guest).Lines[0]; line != "Bob: Found you" || enginetest.Resource[net.Session](guest).Stats.Desyncs > 0 {
		t.Errorf("the chat says %q, and the session is %+v", line, enginetest.Resource[net.Session](guest))
	}
}
