package settings

import (
	"fmt"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rengine/engine"
	"rengine/engine/userdir"
	"rengine/plugins/audio"
	"rengine/plugins/render"
	"rengine/plugins/ui"
	"rengine/plugins/window"
)

type run struct {
	*engine.App
	store *Store
	log   *strings.Builder
}

func resource[T any](r run) *T {
	value, _ := engine.GetResource[T](r.App)
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// open starts a game whose own default for music is a half.
func open(t *testing.T, folder string) run {
	r := run{log: &strings.Builder{}}
	r.App = engine.New(engine.Config{Checked: true, Log: slog.New(slog.NewTextHandler(r.log, nil))})
	t.Cleanup(func() { check(t, r.Close()) })
	r.AddPlugin(ui.Plugin, audio.Plugin, Plugin)
	r.BindButton("jump", engine.KeySpace)
	r.BindAxis("move = x", engine.KeyA, engine.KeyD)
	r.AddSystem(engine.Startup, engine.Run(func(_ *engine.Frame, mixer *audio.Mixer) { mixer.Bus(audio.Music).Volume = 0.5 }))
	r.store, resource[userdir.Folders](r).Settings = resource[Store](r), userdir.Folder(folder)
	check(t, r.Start())
	check(t, r.Draw())
	return r
}

func (r run) state() string {
	return fmt.Sprintln(resource[window.Settings](r).Fullscreen, resource[render.Settings](r).Quality, resource[audio.Mixer](r).Bus(audio.Music).Volume,
		r.Keys().DeadZone(), r.Bindings("jump"), r.Bindings("move = x"), r.store.Text("name", "nobody"), r.store.Number("speed", 1))
}

func TestOnlyWhatChangedIsSavedAndItComesBack(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "new földer")
	first := open(t, folder)
	resource[render.Settings](first).Quality = render.Low
	first.Keys().SetDeadZone(0.35)
	first.Rebind("jump")
	first.Rebind("move = x", engine.Binding{Key: engine.PadLeft, Negative: true}, engine.Binding{Key: engine.Key7})
	first.store.SetText("name", " \"x\"\nvideo.fullscreen = true \xff")
	first.store.SetNumber("speed", 2.5)
	for range engine.TickRate {
		check(t, first.Draw())
	}
	data, err := os.ReadFile(filepath.Join(folder, File))
	if check(t, err); strings.Contains(string(data), "audio") || strings.Count(string(data), " = ") != 9 {
		t.Errorf("the file is:\n%s", data)
	}
	second := open(t, folder)
	if second.state() != first.state() || second.store.Problem() != "" {
		t.Errorf("got %s with %q, want %s", second.state(), second.store.Problem(), first.state())
	}
	second.ResetBindings()
	second.store.Save()
	check(t, second.Close()) // before the delay is over
	if third := open(t, folder); fmt.Sprint(third.Bindings("jump")) != "[Space]" {
		t.Errorf("after a reset jump has %v", third.Bindings("jump"))
	}
}

func TestAFileAsPeopleSaveItIsRead(t *testing.T) {
	const text = "# mine\r\n\tvideo.fullscreen=TRUE  \r\nvideo.quality = high # for now\r\naudio.music = 0,25\r\n" +
		"game.name = \"No #1\"\t# me\r\ninput.jump = j, mouseleft"
	wide := []byte{0xff, 0xfe}
	for _, b := range []byte(text) {
		wide = append(wide, b, 0)
	}
	for _, data := range []string{text, "\ufeff" + text, string(wide)} {
		folder := t.TempDir()
		check(t, os.WriteFile(filepath.Join(folder, File), []byte(data), 0o644))
		if r := open(t, folder); r.state() != "true High 0.25 0.2 [J MouseLeft] [-A D] No #1 1\n" || r.log.Len() > 0 {
			t.Errorf("%q gives %s%s", data, r.state(), r.log)
		}
	}
}

func TestADamagedFileGivesAMessageAndDefaultsAndIsKept(t *testing.T) {
	const defaults = "false Auto 0.5 0.2 [Space] [-A D] nobody 1\n"
	for data, want := range map[string]string{
		"audio.music = NaN\ngame.speed = inf":  ":1: audio.music must be a number from 0 to 1",
		"\naudio.music = 11":                   ":2: audio.music must be",
		"input.jump = J Spcae":                 `:1: input.jump cannot be bound: "Spcae"`,
		"video.quality = ultra":                "must be Auto",
		"video.fulls":                          ":1: a line should be name = value",
		"game.name = \"cut":                    "not closed",
		"version = 2\nvideo.fullscreen = true": "of version 2",
		"\x00\x00\xc3\x28\x9f":                 File,
		strings.Repeat("game.x = 1\n", 1<<15):  File,
	} {
		folder := t.TempDir()
		check(t, os.WriteFile(filepath.Join(folder, File), []byte(data), 0o644))
		r := open(t, folder)
		kept, _ := os.ReadFile(filepath.Join(folder, keptFile))
		if r.state() != defaults || !strings.Contains(r.store.Problem(), want) || !strings.Contains(r.log.String(), "WARN") || string(kept) != data {
			t.Errorf("%.40q gives %s with the problem %q, and %d bytes kept", data, r.state(), r.store.Problem(), len(kept))
		}
	}
}

func TestOneBadLineCostsOneSettingAndUnknownLinesStay(t *testing.T) {
	folder := t.TempDir()
	check(t, os.WriteFile(filepath.Join(folder, File), []byte("???\nvideo.fullscreen = true\nlater.thing = 4\ninput.gone = K\n"), 0o644))
	r := open(t, folder)
	r.store.Save()
	check(t, r.Close())
	if data, _ := os.ReadFile(filepath.Join(folder, File)); !strings.HasSuffix(string(data), "input.gone = K\nlater.thing = 4\nvideo.fullscreen = true\n") {
		t.Errorf("the file is:\n%s", data)
	}
}

func TestAFolderThatCannotBeWrittenIsReported(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "settings")
	r := open(t, folder)
	check(t, os.WriteFile(folder, nil, 0o644))
	r.store.SetText("name", "x")
	if check(t, r.Close()); !strings.Contains(r.store.Problem(), "could not be saved") {
		t.Errorf("the problem is %q", r.store.Problem())
	}
}

func FuzzFile(f *testing.F) {
	f.Add("version = 1\n\"a = b\" = \"c\\n\"\nd=e=f\n'g' = `h`\n= \n\"#\" = #")
	f.Fuzz(func(t *testing.T, text string) {
		first, _ := parse(text)
		second, problems := parse(format(first))
		if len(problems) > 0 || !maps.EqualFunc(first, second, func(a, b entry) bool { return a.value == b.value }) {
			t.Errorf("%v reads back as %v, with %v", first, second, problems)
		}
	})
}
