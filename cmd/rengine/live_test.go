package main

import (
	"image/color"
	"strconv"
	"strings"
	"testing"

	"rengine/internal/testenv"
)

// probe prints the game's state every ten ticks and whenever the score changes.
const probe = `package game

import (
	"fmt"

	"rengine/engine"
	"rengine/plugins/physics"
)

type Shown struct {
	Tick  uint64
	Score int
}

func addTest(app *engine.App) {
	engine.PresentationResource(app, Shown{})
	app.AddSystem(engine.Update, engine.Each4(func(f *engine.Frame, player physics.Character, at engine.Transform, round Round, shown *Shown) {
		if f.Tick >= shown.Tick+10 || round.Score != shown.Score {
			*shown = Shown{f.Tick, round.Score}
			fmt.Printf("speed=%v vx=%d score=%d x=%v y=%v z=%v\n", runSpeed, int(player.Velocity.X*100), round.Score, at.Position.X, at.Position.Y, at.Position.Z)
		}
	}))
}
`

func TestASavedScriptChangesTheGameInItsWindow(t *testing.T) { editWhilePlaying(sharedGame(t)) }

// editWhilePlaying plays the starter in a real window, with real key presses.
func editWhilePlaying(g game, flags ...string) {
	xdotool := testenv.Program(g, "xdotool")
	g.shell = g.with("DISPLAY=" + testenv.Xvfb(g))
	g.addScript(probe)
	g.setRunSpeed("1") // so that a late key cannot walk the player off the island
	g.addEntity(`{"id": "near", "prefab": "scenes/prefabs/gem.rscene", "components": {"engine.Transform": {"Position": [1.3, 0.7, 1.5]}}}`)
	screenshot := g.TempDir() + "/last.png"
	play := g.start(append([]string{"rengine", "run", "--screenshot", screenshot}, flags...)...)
	press := func(key, until string) {
		g.Helper()
		g.run(xdotool, "search", "--sync", "--onlyvisible", "--name", ".", "windowfocus", "--sync")
		g.run(xdotool, "keydown", key)
		play.expect(until)
		g.run(xdotool, "keyup", key)
	}

	play.expect(`^speed=1 vx=0 score=0 x=0 `)
	press("d", `^speed=1 vx=100 score=1 `)
	play.expect(`^speed=1 vx=0 `)
	before := play.expect(`^speed=1 vx=0 (score=1 x=(\S+) .*)\n`)

	g.setRunSpeed("-1")
	play.expect(`^reloaded in \d+ ms at tick \d+\n`)
	if after := play.expect(`^speed=-1 vx=0 (.*)\n`); after[1] != before[1] {
		g.Errorf("the reload turned %s into %s", before[1], after[1])
	}
	press("d", `^speed=-1 vx=-100 `)
	x, _ := strconv.ParseFloat(play.expect(`^speed=-1 vx=0 score=1 x=(\S+) `)[1], 32)
	if was, _ := strconv.ParseFloat(before[2], 32); x >= was {
		g.Errorf("under the new code the key led from x=%v to %v, and should lead left", was, x)
	}

	g.setRunSpeed("quickly")
	play.expect(`scripts/game.go:\d+:\d+: undefined: quickly`)
	g.run(xdotool, "search", "--onlyvisible", "--name", ".", "windowsize", "--sync", "640", "400")
	press("a", `^speed=-1 vx=100 score=1 `)
	play.interrupt()

	if strings.Contains(play.text(), "validation") {
		g.Errorf("the validation layers spoke:\n%s", play.text())
	}
	last := g.picture(screenshot)
	if size := last.Bounds().Size(); size.X != 640 || size.Y != 400 {
		g.Errorf("the last frame is %v, and the window 640x400", size)
	}
	if count(last, isNotice) < 10_000 {
		g.Errorf("the compile error is not shown over the game")
	}
}

// isNotice is true of the near black behind a notice, and of little in the starter.
func isNotice(c color.RGBA) bool { return max(c.R, c.G, c.B) < 56 }

func TestAGameThatLackedASceneGoesOnOnceItIsThere(t *testing.T) {
	g := sharedGame(t)
	g.addScript(`package game

import (
	"fmt"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/scene"
)

func addTest(app *engine.App) {
	app.AddSystem(engine.FixedUpdate, engine.Run(func(t *engine.Tick, commands *engine.Commands) {
		if t.Number == 3 {
			scene.Load(commands, asset.Named[scene.Scene]("scenes/late.rscene"))
		} else if t.Number == 4 {
			fmt.Println("went on")
		}
	}))
}
`)
	play := g.start("rengine", "run", "--headless")
	play.expect("Paused at tick 2")
	g.write("scenes/late.rscene", `{"version": 1, "entities": [{"id": "late"}]}`)
	play.expect("went on")
	play.interrupt()
}
