//go:build long

package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"rengine/internal/testenv"
)

// sundering returns a copy of that project, which opens on the match that lobby describes in JSON.
func sundering(t testing.TB, lobby string) game {
	g := game{newShell(t)}
	source := os.DirFS(filepath.Join(testenv.Root(t), "sundering"))
	err := fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case name == ".rengine" || name == "dist":
			return fs.SkipDir
		case entry.IsDir():
			return nil
		}
		data, err := fs.ReadFile(source, name)
		g.write(name, string(data))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	g.replace("rengine.json", `"settings": {`, `"window": {"width": 480, "height": 270}, "settings": {"rules.Lobby": `+lobby+",")
	return g
}

// probe adds a file that has func addTest(*engine.App) to Sundering, and has Plugin call that.
func (g game) probe(source string) {
	g.write("scripts/added.go", source)
	g.replace("scripts/game.go", "\tview.Plugin(app)\n", "\tview.Plugin(app)\n\taddTest(app)\n")
}

func TestLongFiveMinutesOfSunderingAreTheSameInterpreted(t *testing.T) {
	g := sundering(t, "{}")
	recording := filepath.Join(t.TempDir(), "match.replay")
	want := g.hash(g.release("--server"), "--ticks", "18000", "--workers", "3", "--record", recording)
	if got := g.hash(words("rengine run --headless --ticks 18000")...); got != want {
		t.Errorf("interpreted, five minutes end on %swant %s", got, want)
	}
	g.run("rengine", "replay", "verify", recording) // every tick's hash, interpreted
}

const wholeMatch = "75000" // ticks, by which the probe must have seen the result

const resultProbe = `package game

import (
	"fmt"

	"rengine/engine"
	"rengine/plugins/gameplay"
)

func addTest(app *engine.App) {
	app.AddSystem(engine.FixedUpdate, engine.Run(func(t *engine.Tick, changes engine.Events[gameplay.PhaseChanged]) {
		for _, change := range changes.All() {
			if change.Phase == gameplay.Over {
				fmt.Println("team", change.Winner, "won at tick", t.Number)
			}
		}
	}))
}
`

func TestLongAWholeMatchOfSunderingIsTheSameOnArm64AndWithPresentation(t *testing.T) {
	g := sundering(t, "{}")
	g.probe(resultProbe)
	said := g.run(g.release("--server"), "--ticks", wholeMatch)
	if t.Log(said); !strings.Contains(said, "won at tick") {
		t.Fatal("the match did not end")
	}
	for name, program := range map[string][]string{
		"presentation": {g.release(), "--headless", "--screenshot", filepath.Join(t.TempDir(), "end.png")},
		"arm64":        {testenv.Program(t, "qemu-aarch64"), g.release("--server", "--target", "linux/arm64")},
	} {
		t.Run(name, func(t *testing.T) {
			g.TB = t
			if got := g.run(append(program, "--ticks", wholeMatch)...); got != said {
				t.Errorf("it says\n%swant\n%s", got, said)
			}
		})
	}
}

const damageProbe = `package game

import (
	"fmt"

	"rengine/engine"
	"rengine/plugins/gameplay"

	"sundering/scripts/heroes"
	"sundering/scripts/rules"
)

// Two creeps that cannot die hit each other in a corner.
func addTest(app *engine.App) {
	app.AddSystem(engine.FixedUpdate, engine.Run(func(t *engine.Tick, match gameplay.Match, blows engine.Events[gameplay.Damaged], census gameplay.Census, commands *engine.Commands) {
		for team := gameplay.Team(1); team <= 2 && match.Ticks == 1; team++ {
			at := engine.Transform{}
			at.Position.X, at.Position.Y, at.Position.Z = float32(team), 8, 18
			commands.Spawn(engine.At(at.Position), rules.Fielded{}, gameplay.Unit{Team: team, Kind: "dummy", Sight: 5}, gameplay.Health{Max: 1e5}, gameplay.Knowing(heroes.CreepAttack))
		}
		for _, blow := range blows.All() {
			if source, _ := census.Find(blow.Source); source.Kind == "dummy" {
				fmt.Println("hit for", blow.Amount)
			}
		}
	}))
}
`

func TestLongAChangedAbilityTakesEffectMidMatch(t *testing.T) {
	g := sundering(t, `{"Map": "Pass", "TeamSize": 1}`)
	g.probe(damageProbe)
	play := g.start(words("rengine run --headless")...)
	play.expect(`^hit for 16\n`)
	saved := time.Now()
	g.replace("scripts/heroes/heroes.go", "attack(CreepAttack, 1.5, 16)", "attack(CreepAttack, 1.5, 32)")
	play.expect(`^reloaded in \d+ ms`)
	t.Logf("the new code ran %v after the save", time.Since(saved))
	if next := play.expect(`^hit for (\d+)\n`)[1]; next != "32" {
		t.Errorf("the next hit is for %s", next)
	}
	play.interrupt()
}

// seatProbe goes through the lobby, and reports what the client knows.
const seatProbe = `package game

import (
	"fmt"

	"rengine/engine"
	"rengine/plugins/gameplay"
	"rengine/plugins/net"

	"sundering/scripts/arena"
	"sundering/scripts/heroes"
	"sundering/scripts/rules"
)

type Probe struct{ Next float64 }

func addTest(app *engine.App) {
	engine.PresentationResource(app, Probe{})
	app.AddSystem(engine.Update, engine.Run(func(f *engine.Frame, p *Probe, session net.Session, lobby rules.Lobby, board rules.Board, match gameplay.Match,
		vision gameplay.Vision, places engine.Query[engine.Transform]) {
		switch {
		case session.State != net.Connected || f.Time < p.Next:
		case lobby.Stage == rules.Battle && lobby.Exhibition:
			f.Submit(rules.Arrange{Map: arena.Pass, TeamSize: 3})
			p.Next = f.Time + 5
		case lobby.Stage == rules.Choosing: // again and again, since the game's own screen makes a choice too
			f.Submit(rules.Choose{Team: arena.Blue, Hero: heroes.Mason, Ready: true})
			p.Next = f.Time + 1
		case len(board.Rows) == 6:
			at, _ := places.Get(board.Rows[0].Entity)
			fmt.Printf("phase=%d winner=%d x=%.0f ground=%.0f desyncs=%d compared=%d differed=%d seconds=%.0f\n", match.Phase, match.Winner,
				at.Position.X, board.Rows[0].Ground, session.Stats.Desyncs, vision.Compared, vision.Differed, match.Seconds())
			p.Next = f.Time + 1
		}
	}))
}
`

func TestLongSunderingOnADedicatedServerWithASeatInAWindow(t *testing.T) {
	g, xdotool := sundering(t, `{"Map": "Pass", "TeamSize": 1}`), testenv.Program(t, "xdotool")
	g.probe(seatProbe)
	recording, client := filepath.Join(t.TempDir(), "match.replay"), g.release()
	server := g.start(g.release("--server"), "--host", "127.0.0.1:0", "--metrics", "127.0.0.1:0", "--record", recording)
	address := server.expect(`"(127\.0\.0\.1:\d+#[^"]+)"`)[1]
	g.shell = g.with("DISPLAY="+testenv.Xvfb(t), "RENGINE_QUALITY=lowest", "RENGINE_VALIDATE=0")
	seat := g.start(client, "--join", address, "--lag", "200ms", "--loss", "2")

	seat.expect(`^joined`)
	seat.expect(`^phase=0 winner=0 x=-47 ground=0 `)
	g.run(xdotool, "search", "--sync", "--onlyvisible", "--name", ".", "windowfocus", "--sync", "mousemove", "--window", "%1", "340", "80", "click", "3")
	seat.expect(`^phase=0 winner=0 x=-(3\d|4[0-4]) `)
	g.run(xdotool, "key", "q")
	seat.expect(` ground=[1-9]`)
	var last []string
	for last == nil || last[1] != "3" {
		last = seat.expect(`^phase=(\d) winner=(\d) .* desyncs=(\d+) compared=(\d+) differed=(\d+) .*\n`)
	}
	t.Log(last[0])
	if compared, _ := strconv.Atoi(last[4]); last[2] == "0" || last[3] != "0" || compared < 300 || last[5] != "0" {
		t.Errorf("the client ends with %s%s", last[0], server.text())
	}
	seat.interrupt()
	server.interrupt()
	t.Log(g.run("rengine", "replay", "verify", "--native", recording))
}

// BenchmarkSunderingInterpreted plays the first three minutes, with the development checks. The baseline is real time.
// With a screenshot, the view's scripts also run once for each tick, and only the last frame is drawn.
func BenchmarkSunderingInterpreted(b *testing.B) {
	const seconds = 180
	for _, match := range []struct{ name, lobby string }{{"1v1", `{"Map": "Pass", "TeamSize": 1}`}, {"5v5", "{}"}} {
		b.Run(match.name, func(b *testing.B) {
			g := sundering(b, match.lobby)
			speed := func(flags ...string) float64 {
				var took [3]time.Duration
				for i, ticks := range []int{1, 1, 1 + 60*seconds} { // to build, to start, and to play
					began := time.Now()
					g.run(append(words("rengine run --headless --ticks "+strconv.Itoa(ticks)), flags...)...)
					took[i] = time.Since(began)
				}
				return seconds / (took[2] - took[1]).Seconds()
			}
			for b.Loop() {
				b.ReportMetric(speed(), "x-real-time")
				b.ReportMetric(speed("--screenshot", filepath.Join(b.TempDir(), "last.png")), "x-with-the-view")
			}
		})
	}
}
