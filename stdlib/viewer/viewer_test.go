package viewer_test

import (
	"errors"
	"path/filepath"
	"slices"
	"testing"

	"rengine/engine"
	"rengine/engine/enginetest"
	"rengine/engine/fmath"
	"rengine/engine/replay"
	"rengine/plugins/gameplay"
	"rengine/plugins/render"
	"rengine/plugins/terrain"
	"rengine/stdlib/playback"
	"rengine/stdlib/viewer"
)

func skirmish(app *engine.App) {
	app.Require(gameplay.Plugin)
	app.AddSystem(engine.Startup, engine.Run(func(_ *engine.Tick, commands *engine.Commands) {
		commands.Spawn(terrain.Terrain{Size: fmath.V3(16, 8, 16), Ground: terrain.Ground{Height: 4}})
		commands.Spawn(gameplay.Unit{Team: 2})
		commands.Spawn(gameplay.Unit{Team: 5})
	}), engine.Run(func(_ *engine.Frame, commands *engine.Commands) {
		commands.Spawn(render.Camera{}, engine.ViewTransform(engine.At(fmath.V3(1, 2, 3))))
	}))
}

// watching records 25 seconds of a game without the viewer, and shows them in one that has it.
func watching(t *testing.T) (*enginetest.Game, *playback.Deck) {
	played, path := enginetest.Start(t, enginetest.Config{}, skirmish), filepath.Join(t.TempDir(), "a match.replay")
	recorder, err := replay.Record(played.App, path, replay.Options{})
	if err != nil {
		t.Fatal(err)
	}
	played.Step(25 * engine.TickRate)
	if err := recorder.Close(); err != nil {
		t.Fatal(err)
	}
	game := enginetest.Start(t, enginetest.Config{}, viewer.Plugin, skirmish)
	if texts := game.Texts(); len(texts) > 0 {
		t.Errorf("with no replay the bar shows %q", texts)
	}
	deck := enginetest.Resource[playback.Deck](game)
	deck.WatchFile(path)
	game.Frame()
	game.Frame()
	return game, deck
}

func TestTheBarPausesHurriesAndSeeksWithTheRecordedHashes(t *testing.T) {
	game, deck := watching(t)
	game.Click("Pause")
	game.Tap(engine.KeyEqual, engine.KeyEqual, engine.KeyEqual, engine.KeyMinus, engine.KeyPeriod, engine.KeyPeriod)
	game.Step(2 * engine.TickRate)
	if texts := game.Texts(); !deck.Paused || deck.Speed != 4 || deck.Err != nil || !slices.Contains(texts, "0:22 / 0:25") {
		t.Errorf("paused: %v, at speed %d, with %v, showing %q", deck.Paused, deck.Speed, deck.Err, texts)
	}
	game.Tap(engine.KeyComma)
	if game.App.Tick() != 10*engine.TickRate {
		t.Errorf("going back led to tick %d", game.App.Tick())
	}
}

func TestTheFogAndTheCameraAreGivenBackWhenWatchingEnds(t *testing.T) {
	game, deck := watching(t)
	own := enginetest.All[render.Camera](game)[0]
	game.Click("Team 5")
	game.Tap(engine.KeyC)
	cameras := slices.DeleteFunc(enginetest.All[render.Camera](game), func(e engine.Entity) bool { return enginetest.Get[render.Camera](game, e).Disabled })
	if fog := *enginetest.Resource[gameplay.Viewer](game); fog.Team != 5 || len(cameras) != 1 || cameras[0] == own {
		t.Fatalf("the fog is %+v, and the cameras in use are %v", fog, cameras)
	}
	if at := enginetest.Get[engine.ViewTransform](game, cameras[0]).Position; at != fmath.V3(1, 2, 3) {
		t.Errorf("the free camera starts at %v", at)
	}
	deck.Stop()
	game.Frame()
	game.Frame()
	if fog := *enginetest.Resource[gameplay.Viewer](game); fog.Fixed || len(enginetest.All[render.Camera](game)) != 1 || enginetest.Get[render.Camera](game, own).Disabled {
		t.Errorf("afterwards the fog is %+v, and the game's camera is %+v", fog, enginetest.Get[render.Camera](game, own))
	}
}

func TestAReplayOfAnotherGameSaysSoBeforeItsFirstTick(t *testing.T) {
	type score struct{ Points int }
	other := enginetest.Start(t, enginetest.Config{}, func(app *engine.App) { engine.Resource(app, score{3}) })
	path := filepath.Join(t.TempDir(), "other.replay")
	recorder, err := replay.Record(other.App, path, replay.Options{})
	if err = errors.Join(err, recorder.Close()); err != nil {
		t.Fatal(err)
	}
	game := enginetest.Start(t, enginetest.Config{}, viewer.Plugin, skirmish)
	deck := enginetest.Resource[playback.Deck](game)
	deck.WatchFile(path)
	game.Frame()
	game.Frame()
	if !errors.Is(deck.Err, playback.ErrDiffers) || !slices.Contains(game.Texts(), deck.Err.Error()) {
		t.Errorf("got %v, and the bar shows %q", deck.Err, game.Texts())
	}
}
