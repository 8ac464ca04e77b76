package replay_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rengine/engine/replay"
)

func TestRecordingRepeatsWithoutThePlayer(t *testing.T) {
	for _, detail := range []int{0, -1} {
		r := open(t, game{seed: 7}.record(t, 700, replay.Options{Detail: detail}))
		if report := (game{seed: r.Seed()}).verified(t, r, 700); r.Seed() != 7 || r.Cut() || len(report.Notes) > 0 {
			t.Errorf("seed %d, cut %v: %s", r.Seed(), r.Cut(), report)
		}
	}
}

func TestRecordingMayBeginInTheMiddleOfAGame(t *testing.T) {
	app, _ := game{seed: 7}.start(t)
	step(t, app, 50)
	path := filepath.Join(t.TempDir(), "late.replay")
	_, err := replay.Record(app, path, replay.Options{})
	must(t, err)
	step(t, app, 30)
	must(t, app.Close())
	late := open(t, path)
	game{}.verified(t, late, 80)
	report, err := replay.Diff(late, open(t, game{seed: 7}.record(t, 70, replay.Options{})))
	if err != nil || report.First != 50 || report.Last != 70 || report.Divergence != nil {
		t.Errorf("%v: %s", err, report)
	}
	if _, err := replay.Diff(late, open(t, game{seed: 7}.record(t, 9, replay.Options{}))); err == nil {
		t.Error("replays that share no tick compare as equal")
	}
}

func TestSeekingStepsOnlyFromTheNearestKeyframe(t *testing.T) {
	r, app, steps := open(t, game{seed: 7}.record(t, 1300, replay.Options{})), game{}.app(t), uint64(0)
	app.AfterTick(func() error { steps++; return nil })
	for _, tick := range []uint64{1234, 5, 600, 599, 0, 1300} {
		steps = 0
		must(t, r.Play(app, tick))
		if want, _ := r.Hash(tick); app.Tick() != tick || app.Hash() != want || steps != tick%600 {
			t.Errorf("seeking %d gave tick %d in %d steps, hash %x, want %x", tick, app.Tick(), steps, app.Hash(), want)
		}
	}
	if err := app.Step(); !errors.Is(err, replay.ErrEnded) {
		t.Errorf("past the end: %v", err)
	}
	if err := r.Play(app, 1301); err == nil || app.Tick() != 1300 {
		t.Errorf("seeking past the end: %v, at tick %d", err, app.Tick())
	}
}

func TestOneFlippedBitIsTracedToItsTickEntityAndField(t *testing.T) {
	sound := open(t, game{seed: 7}.record(t, 700, replay.Options{}))
	for _, tick := range []uint64{1, 347, 600, 601, 700} { // on and between keyframes
		faulty := game{seed: 7, faultAt: tick, fault: velocityY}
		app, victim := faulty.start(t)
		verified, err := replay.Verify(app, sound, replay.Identity{})
		must(t, err)
		diffed, err := replay.Diff(sound, open(t, faulty.record(t, 700, replay.Options{})))
		must(t, err)
		for _, report := range []replay.Report{verified, diffed} {
			d := report.Divergence
			if d == nil || d.Tick != tick || d.DifferenceTick != tick || d.Difference == nil || d.Difference.Entity != victim ||
				d.Difference.Component != "replay_test.Mover" || d.Difference.Field != "Velocity.Y" || d.Difference.A == d.Difference.B {
				t.Errorf("want tick %d, entity %v, Mover.Velocity.Y; got\n%s", tick, victim, report)
			}
		}
	}
}

func TestPastItsDetailARecordingKeepsTheTickAndUsesTheNextKeyframe(t *testing.T) {
	options := replay.Options{Detail: 40}
	sound := game{seed: 7}.record(t, 610, options)
	if size := len(read(t, sound)); size > 610*(40+30) {
		t.Errorf("the file has %d bytes", size)
	}
	faulty := game{seed: 7, faultAt: 500, fault: spare}
	diffed, err := replay.Diff(open(t, sound), open(t, faulty.record(t, 610, options)))
	must(t, err)
	verified, err := replay.Verify(faulty.app(t), open(t, sound), replay.Identity{})
	must(t, err)
	for _, report := range []replay.Report{verified, diffed} {
		if d := report.Divergence; d == nil || d.Tick != 500 || d.DifferenceTick != 600 || d.Difference.Field != "Spare" {
			t.Errorf("got %s", report)
		}
	}
	short, err := replay.Diff(open(t, sound), open(t, faulty.record(t, 550, options)))
	if err != nil || short.Divergence.Tick != 500 || !strings.Contains(short.String(), "record again") {
		t.Errorf("%v: %s", err, short)
	}
}

func TestReportsSayWhatElseDiffers(t *testing.T) {
	identity := replay.Identity{Code: "a", Content: "b"}
	base := open(t, game{seed: 7}.record(t, 60, replay.Options{Identity: identity}))
	for want, c := range map[string]struct {
		game     game
		identity replay.Identity
	}{
		"other code":                         {game{seed: 7}, replay.Identity{Code: "c", Content: "b"}},
		"other content":                      {game{seed: 7}, replay.Identity{Code: "a", Content: "c"}},
		"seed: 7 against 8":                  {game{seed: 8}, identity},
		"the inputs first differ at tick 33": {game{seed: 7, strayAt: 33}, identity},
	} {
		report, err := replay.Diff(base, open(t, c.game.record(t, 60, replay.Options{Identity: c.identity})))
		if err != nil || !strings.Contains(report.String(), want) || len(report.Notes) > 1 {
			t.Errorf("want %q; got %v:\n%s", want, err, report)
		}
	}
	report, err := replay.Verify(game{seed: 7, crowd: 6}.app(t), base, replay.Identity{Code: "a", Content: "c"})
	if err != nil || report.Divergence == nil || report.Divergence.Tick != 0 || !strings.Contains(report.String(), "other content") {
		t.Errorf("another starting world gives %v:\n%s", err, report)
	}
}

func TestRunThatFailsStillSaysThatTheCodeIsAnother(t *testing.T) {
	r := open(t, game{}.record(t, 9, replay.Options{Identity: replay.Identity{Code: "old"}}))
	app := game{faultAt: 4, fault: func(*Mover) *float32 { return nil }}.app(t)
	if _, err := replay.Verify(app, r, replay.Identity{Code: "new"}); err == nil || !strings.Contains(err.Error(), "other code") {
		t.Errorf("got %v", err)
	}
}

// The file is of version 1 and is never to be recorded again: it stands for those that users keep.
func TestFirstFormatStillOpens(t *testing.T) {
	r := open(t, "testdata/version1.replay")
	hash, _ := r.Hash(12)
	if r.Seed() != 7 || r.First() != 0 || r.Last() != 12 || r.Identity() != (replay.Identity{Code: "code", Content: "content"}) || hash != 0x3483f34bcedfb6bb {
		t.Errorf("seed %d, ticks %d to %d, %+v, hash %#x", r.Seed(), r.First(), r.Last(), r.Identity(), hash)
	}
	must(t, replay.UnpackLast(r))
}

func TestRewindingRewritesTheRecording(t *testing.T) {
	app, recorder, path := game{seed: 7}.begin(t, replay.Options{})
	step(t, app, 590)
	earlier := app.Snapshot()
	step(t, app, 40)
	recorder.Edited()
	step(t, app, 5)
	must(t, app.Restore(earlier))
	app.SetInputSource(nil)
	step(t, app, 20)
	must(t, recorder.Close())
	r := open(t, path)
	report := game{seed: 7}.verified(t, r, 610)
	if got, _ := r.Hash(610); got != app.Hash() || !strings.Contains(report.String(), "edited while it ran, before tick 591") {
		t.Errorf("hash %x, want %x:\n%s", got, app.Hash(), report)
	}
}

func TestLoadingAnotherGameStopsTheRecordingAndKeepsIt(t *testing.T) {
	for _, ticks := range []int{10, 20, 90} {
		other, _ := game{seed: 8}.start(t)
		step(t, other, ticks)
		app, recorder, path := game{seed: 7}.begin(t, replay.Options{})
		step(t, app, 20)
		must(t, app.Restore(other.Snapshot()))
		step(t, app, 5)
		if err := recorder.Close(); err == nil || !strings.Contains(err.Error(), "up to 20") {
			t.Errorf("after a jump to tick %d, Close gives %v", ticks, err)
		}
		game{seed: 7}.verified(t, open(t, path), 20)
	}
}

func TestRecordingReplacesOnlyAReplay(t *testing.T) {
	path := game{}.record(t, 5, replay.Options{})
	app := game{}.app(t)
	recorder, err := replay.Record(app, path, replay.Options{})
	must(t, err)
	must(t, recorder.Close())
	game{}.verified(t, open(t, path), 0)

	must(t, os.WriteFile(path, []byte("package game\n"), 0o644))
	for _, target := range []string{path, filepath.Dir(path), filepath.Join(path, "below")} {
		if _, err := replay.Record(app, target, replay.Options{}); err == nil || string(read(t, path)) != "package game\n" {
			t.Errorf("recording to %s: %v", target, err)
		}
	}
}

func TestReplayOfAFailureRepeatsItUntilItIsMended(t *testing.T) {
	broken := game{seed: 7, strayAt: 20, panicAt: 20}
	app, _, path := broken.begin(t, replay.Options{})
	step(t, app, 19)
	if app.Step() == nil {
		t.Fatal("the game did not fail")
	}
	must(t, app.Close())

	r := open(t, path)
	_, err := replay.Verify(broken.app(t), r, replay.Identity{})
	if err == nil || !strings.Contains(err.Error(), "off the road") || !strings.Contains(err.Error(), "failed in tick 20") {
		t.Errorf("the same game: got %v", err)
	}
	report, err := replay.Verify(game{seed: 7}.app(t), r, replay.Identity{})
	if err != nil || report.Divergence != nil || r.Last() != 19 || !strings.Contains(report.String(), "gets through tick 20") {
		t.Errorf("the mended game: got %v\n%s", err, report)
	}
}
