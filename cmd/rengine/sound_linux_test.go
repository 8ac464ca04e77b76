package main

import (
	"encoding/binary"
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"rengine/internal/testenv"
	"rengine/internal/testsound"
)

func TestOneReplayHasTheSameHashesWithEverythingOnAndOff(t *testing.T) { playWithAndWithout(t, "") }

// playWithAndWithout plays the starter in a window, with its interface, effects and a sound card, until a gem has
// been heard and the game has printed some words. Then it plays the same ticks with none of those.
func playWithAndWithout(t *testing.T, words string) {
	g, folder := sharedGame(t), t.TempDir()
	if err := syscall.Mkfifo(folder+"/card", 0o600); err != nil {
		t.Fatal(err)
	}
	card, err := os.OpenFile(folder+"/card", os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer card.Close()
	g.write(folder+"/alsa.conf", fmt.Sprintf(`pcm.!default { type file; slave.pcm { type null }; file "%s/card"; format "raw" }`, folder))
	full, bare := folder+"/full.replay", folder+"/bare.replay"
	play := g.with("DISPLAY="+testenv.Xvfb(t), "ALSA_CONFIG_PATH="+folder+"/alsa.conf").start("rengine", "run", "--input", winningInput, "--record", full)

	const gemLevel = 0.3 // the music and the steps stay under it
	_ = card.SetReadDeadline(time.Now().Add(patience))
	go func() {
		<-play.ended
		_ = card.SetReadDeadline(time.Now())
	}()
	for peak, samples := 0.0, make([]float32, 960); peak < gemLevel || !strings.Contains(play.text(), words); time.Sleep(10 * time.Millisecond) {
		if err := binary.Read(card, binary.LittleEndian, samples); err != nil {
			t.Fatalf("%v\n%s", err, play.text())
		}
		peak = max(peak, testsound.Peak(samples))
	}
	play.interrupt()
	last := lastLine.FindString(play.text())
	ticks, _, _ := strings.Cut(strings.TrimPrefix(last, "tick="), " ")
	got := g.hash("rengine", "run", "--headless", "--without", "audio,ui,render", "--ticks", ticks, "--input", winningInput, "--record", bare)
	if got != last {
		t.Errorf("with everything on it ends at %s, and without at %s", last, got)
	}
	t.Log(g.run("rengine", "replay", "diff", full, bare), g.run("rengine", "replay", "verify", full))
}
