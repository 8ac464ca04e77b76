package device

import (
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/internal/testsound"
	"rengine/plugins/audio"
)

const rate = audio.SampleRate

// inOwnProcess reports whether this is the process that does a test's work. oto opens its card once and for good, so
// each test starts the program again, with an ALSA configuration that has no real card. The other process gets its output.
func inOwnProcess(t *testing.T, configuration string) (inside bool, output string) {
	const marker = "RENGINE_TEST_AUDIO"
	if os.Getenv(marker) != "" {
		return true, ""
	}
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "alsa.conf"), []byte(configuration), 0o644))
	command := exec.Command(must1(os.Executable()), "-test.run=^"+t.Name()+"$", "-test.v", "-test.timeout=5m")
	command.Dir, command.Env = dir, append(os.Environ(), marker+"=1", "ALSA_CONFIG_PATH="+filepath.Join(dir, "alsa.conf"))
	text, err := command.CombinedOutput()
	if t.Logf("%s", text); err != nil {
		t.Fatal(err)
	}
	return false, string(text)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func must1[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func startGame(t *testing.T, update func(*engine.Frame, *engine.Commands)) (*speaker, *audio.Mixer) {
	s := &speaker{app: engine.New(engine.Config{})}
	t.Cleanup(func() { must(t, s.app.Close()) })
	s.app.Require(audio.Plugin)
	s.install()
	s.app.AddSystem(engine.Update, engine.Run(update))
	must(t, s.app.Start())
	<-card.ready
	mixer, _ := engine.GetResource[audio.Mixer](s.app)
	return s, mixer
}

func TestNoCardGivesOneWarningAndTheGameRunsOn(t *testing.T) {
	if inside, output := inOwnProcess(t, ""); !inside {
		if strings.Count(output, "no sound card") != 1 || strings.Contains(output, "ALSA lib") {
			t.Error("want one warning, and nothing from ALSA")
		}
		return
	}
	s, mixer := startGame(t, func(*engine.Frame, *engine.Commands) {})
	for range 5 {
		mixer.Play(audio.Source{})
		must(t, s.app.Advance(engine.TickDuration))
	}
	if s.app.Tick() != 5 || mixer.Audible() {
		t.Errorf("the game is at tick %d, and Audible is %v", s.app.Tick(), mixer.Audible())
	}
}

// A tap is the other end of the card: a pipe that is read no faster than a card would play it.
type tap struct {
	*testing.T
	pipe    *os.File
	speaker *speaker
}

func (t tap) listen(seconds float64) (left, right []float32) {
	const piece = rate / 200
	samples := make([]float32, 2*int(seconds*rate))
	for at := 0; at < len(samples); at += 2 * piece {
		time.Sleep(time.Second * piece / rate)
		// Other tests may starve the mixer's thread. The card's clock then waits too.
		for t.speaker.player.BufferedSize() < int(card.latency/2*rate/time.Second)*frameSize {
			runtime.Gosched()
		}
		must(t.T, binary.Read(t.pipe, binary.LittleEndian, samples[at:at+2*piece]))
	}
	return testsound.Split(samples)
}

func TestWhatTheCardPlays(t *testing.T) {
	if inside, _ := inOwnProcess(t, `pcm.!default { type file; slave.pcm { type null }; file "card"; format "raw" }`); !inside {
		return
	}
	must(t, unix.Mkfifo("card", 0o600))
	pipe := must1(os.OpenFile("card", os.O_RDWR, 0))
	must1(unix.FcntlInt(pipe.Fd(), unix.F_SETPIPE_SZ, 4096))

	var inFrame func(*engine.Commands)
	s, _ := startGame(t, func(_ *engine.Frame, commands *engine.Commands) { inFrame(commands) })
	frame := func(work func(*engine.Commands)) {
		inFrame = work
		must(t, s.app.Draw())
	}
	// A loop of 20 ms at 44.1 kHz.
	tone := must1(asset.Add(asset.From(s.app), must1(audio.NewSound(44100, testsound.Tone(44100, 882, 1000, 0.5)))))
	var source engine.Entity
	frame(func(c *engine.Commands) {
		source = c.Spawn(audio.Source{Sound: tone, Loop: true, Spatial: true, Near: 2, Far: 40})
	})
	card := tap{t, pipe, s}
	hearAt := func(position fmath.Vec3) (left, right float64) {
		frame(func(c *engine.Commands) { c.Insert(source, engine.ViewTransform{Position: position}) })
		card.listen(0.3)
		l, r := card.listen(0.05)
		left, _ = testsound.Fit(l, rate, 1000)
		right, _ = testsound.Fit(r, rate, 1000)
		return left, right
	}

	t.Run("a source on the left is louder on the left", func(t *testing.T) {
		left, right := hearAt(fmath.V3(-2, 0, 0))
		if t.Logf("left %.3f, right %.3f", left, right); left < 4*right || left < 0.5 {
			t.Fail()
		}
	})
	for distance, want := range map[float32]float64{1: 0.5, 8: 0.5 * 2 / 8, 35: 0.5 * 2 / 35 * 0.5, 41: 0} {
		t.Run(fmt.Sprint("the level at ", distance, " m"), func(t *testing.T) {
			left, right := hearAt(fmath.V3(0, 0, -distance))
			if t.Logf("left %.4f, right %.4f, want %.4f", left, right, want); math.Abs(left-want)+math.Abs(right-want) > 0.01*want+1e-6 {
				t.Fail()
			}
		})
	}
	hearAt(fmath.V3(0, 0, -1))
	t.Run("a loop at 44.1 kHz keeps its pitch and has no gap while a frame hangs", func(t *testing.T) {
		var heard []float32
		frame(func(*engine.Commands) { heard, _ = card.listen(1) })
		pitch := testsound.Pitch(heard, rate)
		// One sample lost or added would put half of the second out of step.
		_, purity := testsound.Fit(heard, rate, 1000)
		if t.Logf("%.4f Hz, and all else is %.1f dB below it", pitch, purity); math.Abs(pitch-1000) > 0.01 || purity < 70 {
			t.Fail()
		}
	})
}
