package main

import (
	"path/filepath"
	"testing"
)

func TestAReplayIsViewedAtItsRecordedHash(t *testing.T) {
	g := sharedGame(t)
	recording, picture := filepath.Join(t.TempDir(), "a game.replay"), filepath.Join(t.TempDir(), "view.png")
	play := words("rengine run --headless --seed 5 --input " + winningInput + " --ticks")
	g.hash(append(play, "700", "--record", recording)...)
	want := g.hash(append(play, "610")...)
	view := []string{"rengine", "replay", "view", recording, "--screenshot", picture, "--from"}
	if got := g.hash(append(view, "610")...); got != want {
		t.Errorf("the viewer is at %swant %s", got, want)
	}
	if count(g.picture(picture), isNotice) < 3000 {
		t.Error("there is no bar of controls")
	}
	g.refuses(append(view, "701"), "--from 701", "to 700")
}
