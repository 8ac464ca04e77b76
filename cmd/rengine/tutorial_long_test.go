//go:build long

package main

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

// codeBlock matches a fenced block's language, the file that it is for, if any, and its text.
var codeBlock = regexp.MustCompile("(?ms)^```(\\w*) ?(\\S*)\n(.*?)^```")

func TestLongEachStepOfTheTutorialLeavesAGameThatRuns(t *testing.T) {
	s := newShell(t)
	page := shell{TB: t, dir: "../../docs"}.read("tutorial.md")
	for _, step := range strings.Split(page, "\n## ")[1:] {
		t.Log(strings.SplitN(step, "\n", 2)[0])
		for _, block := range codeBlock.FindAllStringSubmatch(step, -1) {
			s = follow(s, block[1], block[2], block[3])
		}
		s.hash(words("rengine run --headless --ticks 10")...)
	}
	interpreted := s.hash(words("rengine run --headless --ticks 10 --screenshot shot.png")...)
	if released := s.hash(s.path("dist/tumble"), "--headless", "--ticks", "10"); released != interpreted {
		t.Errorf("the release ends with %s, and the scripts with %s", released, interpreted)
	}
	s.write("scripts/claims_test.go", tutorialClaims)
	s.run(words("go test ./...")...)

	slip := func(right, wrong, advice string) {
		s.replace("scripts/rules.go", right, wrong)
		s.refuses(words("rengine check"), advice)
		s.refuses(words("rengine run --headless --ticks 1"), advice)
		s.replace("scripts/rules.go", wrong, right)
	}
	slip("Each6(judge)", "Each5(judge)", "use engine.Each6")
	slip(", engine.Run(obey))", ", obey)", "wrap the function in engine.Run")
	slip(`"rengine/engine/scene"`, `"tumble/.rengine/sdk/engine/scene"`, `import it as "rengine/engine/scene"`)
}

// follow does what a reader does with one block of the page, and returns the shell as that leaves it.
func follow(s shell, language, file, text string) shell {
	switch {
	case language == "sh":
		for line := range strings.Lines(text) {
			switch args := strings.Fields(line); {
			case args[0] == "cd":
				s.dir = s.path(args[1])
			case slices.Equal(args, words("rengine run")):
				s.hash(append(args, "--headless", "--ticks", "1")...)
			default:
				s.run(args...)
			}
		}
	case file == "":
		s.Fatalf("this block names no file:\n%s", text)
	case language == "diff":
		var before, after strings.Builder
		for line := range strings.Lines(text) {
			if after.WriteString(line[1:]); line[0] != '+' {
				before.WriteString(line[1:])
			}
		}
		s.replace(file, before.String(), after.String())
	default:
		s.write(file, text)
	}
	return s
}

// tutorialClaims checks what the page says of the game, and its own test does not.
const tutorialClaims = `package game

import (
	"slices"
	"testing"

	"rengine/engine"
	"rengine/engine/enginetest"
	"rengine/engine/userdir"
	"rengine/plugins/audio"
)

func TestASaveOpensLevelTwoWhichIsHeardAndCanBeLost(t *testing.T) {
	game := enginetest.Start(t, enginetest.Config{}, func(app *engine.App) {
		app.OnStart(func() error { return userdir.From(app).Saves.Write("progress.txt", []byte("1\r\n")) })
	}, Plugin)
	output, samples, loudest := audio.Open(game.App), make([]float32, 1600), float32(0)
	game.Click("Level 2")
	game.Step(1)
	if err := game.App.Submit(1, Pull{Block: game.Entity("shelf")}); err != nil {
		t.Fatal(err)
	}
	game.StepUntil(15*engine.TickRate, func() bool {
		game.Frame()
		output.Read(samples)
		loudest = max(loudest, slices.Max(samples))
		return slices.Contains(game.Texts(), "Missed")
	})
	if loudest < 0.05 {
		t.Errorf("the loudest sample is %v", loudest)
	}
	if game.Tap(engine.KeyEscape); !slices.Contains(game.Texts(), "Paused") {
		t.Errorf("after Escape the screen says %q", game.Texts())
	}
}
`
