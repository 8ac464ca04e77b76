//go:build long

package main

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"rengine/internal/testenv"
	"rengine/internal/testsound"
)

// gauge is a module that has the game it is compiled into measure itself on SIGUSR1.
const gauge = `package gauge

import (
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"syscall"
)

func init() {
	asked := make(chan os.Signal, 1)
	signal.Notify(asked, syscall.SIGUSR1)
	go func() {
		for range asked {
			var memory runtime.MemStats
			runtime.GC()
			runtime.GC() // the first only marks what pools hold
			runtime.ReadMemStats(&memory)
			files, _ := os.ReadDir("/proc/self/fd")
			fmt.Printf("gauge heapKiB=%d goroutines=%d files=%d\n", memory.HeapAlloc>>10, runtime.NumGoroutine(), len(files))
		}
	}()
}
`

func (g game) addGauge() {
	module := g.TempDir()
	g.write(module+"/go.mod", "module example.test/gauge\n\ngo 1.26\n")
	g.write(module+"/gauge.go", gauge)
	g.run("go", "mod", "edit", "-require", "example.test/gauge@v1.0.0", "-replace", "example.test/gauge="+module)
	g.write("scripts/gauge.go", "package game\n\nimport _ \"example.test/gauge\"\n")
}

func (r *running) gauge() string {
	r.Helper()
	_ = r.command.Process.Signal(syscall.SIGUSR1)
	return r.expect(`^gauge (.*)\n`)[1]
}

// soak runs rounds that each return figures as name=number. The first third warm up. A figure's least value in
// the last third may pass that in the second by its slack, since what is in flight comes and goes but a leak stays.
func soak(t *testing.T, rounds int, slack map[string]int, round func(n int) string) {
	t.Helper()
	figures, form := map[string][]int{}, regexp.MustCompile(`(\w+)=(\d+)`)
	for n := range rounds {
		for _, figure := range form.FindAllStringSubmatch(round(n), -1) {
			value, _ := strconv.Atoi(figure[2])
			figures[figure[1]] = append(figures[figure[1]], value)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(figures)) {
		values := figures[name]
		before, after := slices.Min(values[rounds/3:2*rounds/3]), slices.Min(values[2*rounds/3:])
		if t.Logf("%s: %d, then %d", name, before, after); after > before+slack[name] {
			t.Errorf("%s grows: %v", name, values)
		}
	}
}

// withObjectCounts has a game keep the numbers of its live Vulkan objects in a file.
func (s shell) withObjectCounts(file string) shell {
	folder := s.TempDir()
	s.run(testenv.Program(s, "gcc"), "-shared", "-fPIC", "-o", folder+"/count.so", filepath.Join(testenv.Root(s), "cmd/rengine/testdata/count_layer.c"))
	s.write(folder+"/count.json", `{"file_format_version": "1.1.0", "layer": {"name": "VK_LAYER_RENGINE_count", "type": "GLOBAL",
		"library_path": "./count.so", "api_version": "1.3.0", "implementation_version": "1", "description": "counts objects",
		"functions": {"vkGetInstanceProcAddr": "counted_vkGetInstanceProcAddr", "vkGetDeviceProcAddr": "counted_vkGetDeviceProcAddr"}}}`)
	return s.with("VK_LAYER_PATH="+folder, "VK_INSTANCE_LAYERS=VK_LAYER_RENGINE_count", "COUNT_FILE="+file, "RENGINE_VALIDATE=0")
}

// withSoundCard has a game play into a pipe that is read at the pace of a card.
func (s shell) withSoundCard() shell {
	folder := s.TempDir()
	if err := syscall.Mkfifo(folder+"/card", 0o600); err != nil {
		s.Fatal(err)
	}
	card, err := os.OpenFile(folder+"/card", os.O_RDWR, 0)
	if err != nil {
		s.Fatal(err)
	}
	heard := make(chan int)
	go func() {
		total := 0
		for samples := make([]byte, 48*8*20); ; time.Sleep(20 * time.Millisecond) {
			count, err := card.Read(samples)
			if total += count - bytes.Count(samples[:count], []byte{0}); err != nil {
				heard <- total
				return
			}
		}
	}()
	s.Cleanup(func() {
		if card.Close(); <-heard == 0 {
			s.Error("the game was silent")
		}
	})
	s.write(folder+"/alsa.conf", fmt.Sprintf(`pcm.!default { type file; slave.pcm { type null }; file "%s/card"; format "raw" }`, folder))
	return s.with("ALSA_CONFIG_PATH=" + folder + "/alsa.conf")
}

// churn swaps a scene for a new instance five times a second, and throws particles and plays sounds all the while.
const churn = `package game

import (
	"fmt"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/engine/scene"
	"rengine/plugins/audio"
	"rengine/plugins/render"
	"rengine/plugins/render/effects"
)

type Annex struct{ Instance engine.Entity }

type Counted struct{ Frames int }

func addTest(app *engine.App) {
	engine.Resource(app, Annex{})
	engine.PresentationResource(app, Counted{})
	app.AddSystem(engine.FixedUpdate, engine.Run(func(t *engine.Tick, annex *Annex, commands *engine.Commands) {
		if t.Number%12 == 1 {
			if annex.Instance != 0 {
				scene.Unload(commands, annex.Instance)
			}
			annex.Instance = scene.Load(commands, asset.Named[scene.Scene]("scenes/annex.rscene"))
		}
	}))
	app.AddSystem(engine.Update, engine.Run(func(_ *engine.Frame, counted *Counted, stats render.Stats, mixer *audio.Mixer, fx *effects.Queue) {
		if counted.Frames++; counted.Frames%4 == 0 {
			mixer.Play(audio.Source{Sound: asset.Named[audio.Sound]("assets/beep.wav")})
			fx.Burst(effects.Sparks(1), fmath.V3(0, 1, 0), fmath.Up())
		}
		if counted.Frames%10 == 0 {
			fmt.Printf("drawn gpuKiB=%d\n", stats.Memory>>10)
		}
	}))
}
`

const annex = `{"version": 1, "entities": [
	{"id": "gem", "prefab": "scenes/prefabs/gem.rscene", "components": {"engine.Transform": {"Position": [2, 1, %d]}}},
	{"id": "plate", "components": {"engine.Transform": {}, "render.Model": {"Asset": "assets/plate.obj"}, "effects.Emitter": {"Rate": 50}}},
	{"id": "box", "components": {"engine.Transform": {"Position": [-2, 1, 0]}, "physics.Body": {}, "physics.Collider": {},
		"render.Shape": {"Texture": "assets/tile.png"}, "render.Shader": {"Asset": "assets/tint.glsl"}}}]}`

// writeAssets gives each kind of asset a content that it has not had before.
func (g game) writeAssets(n int) {
	tile, picture := image.NewGray(image.Rect(0, 0, 256, 256)), new(bytes.Buffer)
	tile.Pix[n] = 255
	if err := png.Encode(picture, tile); err != nil {
		g.Fatal(err)
	}
	for name, content := range map[string]string{
		"assets/tile.png":     picture.String(),
		"assets/plate.obj":    fmt.Sprintf("v 0 1 0\nv 1 1 0\nv 0 1 -1.%d\n", n) + strings.Repeat("f 1 2 3\n", 500),
		"assets/tint.glsl":    fmt.Sprintf("void surface(inout Surface s) { s.color *= 0.5%d1; }", n),
		"assets/beep.wav":     string(testsound.WAV(testsound.Format{Rate: 48000, Bits: 16}, testsound.Tone(48000, 24000, float64(400+n), 0.1))),
		"scenes/annex.rscene": fmt.Sprintf(annex, n),
	} {
		g.write(name, content)
	}
}

func TestLongThePlayerLeaksNothing(t *testing.T) {
	testenv.UseVulkanDriver(t, 0)
	g, counts := newGame(newShell(t)), t.TempDir()+"/counts"
	g.replace("rengine.json", "480", "160")
	g.replace("rengine.json", "270", "90")
	g.addGauge()
	g.addScript(churn)
	g.writeAssets(0)
	play := g.withObjectCounts(counts).withSoundCard().with("DISPLAY="+testenv.Xvfb(t)).start("rengine", "run")
	play.expect(`^drawn `)
	for n := range 16 { // as many old versions of a scene as are kept for a rewind
		g.write("scenes/annex.rscene", fmt.Sprintf(annex, -1-n))
		play.expect(`^loaded the new scenes/annex.rscene`)
	}
	soak(t, 12, map[string]int{"heapKiB": 192}, func(n int) (drawn string) {
		g.writeAssets(n + 1)
		play.expect(`^loaded the new assets/tint.glsl`)
		g.setRunSpeed(strconv.Itoa(10 + n))
		play.expect(`^reloaded in`)
		for range 5 { // in which the renderer lets go of what is old
			drawn = play.expect(`^drawn (.*)\n`)[1]
		}
		return drawn + " " + g.read(counts) + play.gauge()
	})
	play.interrupt()
}

func TestLongTheDedicatedServerLeaksNothing(t *testing.T) {
	s := newShell(t)
	s.run(words("rengine new arena --template multiplayer")...)
	g := game{s.in("arena")}
	g.write("rengine.json", `{"settings": {"net.Settings": {"MaxPlayers": 32, "SeatSeconds": 1}}}`)
	g.write("busy.input", "1- move_x 0.3\n20 throw\n30 jump\n")
	g.addGauge()
	executable := g.release("--server")
	server := g.start(executable, "--host", "127.0.0.1:0")
	address := server.expect(`"msg":"hosting.*"address":"([^"]+)"`)[1]
	site := "http://" + server.expect(`"msg":"serving health.*"address":"([^"]+)"`)[1]
	join := func(flags ...string) *running {
		return g.with("RENGINE_USER_DIR=" + t.TempDir()).start(append([]string{executable, "--join", address, "--input", "busy.input"}, flags...)...)
	}
	stayer := join()
	soak(t, 12, map[string]int{"heapKiB": 128}, func(int) string {
		killed := join()
		killed.expect(`^joined`)
		_ = killed.command.Process.Kill()
		for range 2 {
			guests := []*running{join("--spectate")} // who is refused
			for range 5 {
				guests = append(guests, join("--ticks", "90"))
			}
			for i, guest := range guests {
				if <-guest.ended; strings.Contains(guest.text(), "joined player=") == (i == 0) {
					t.Fatalf("guest %d says:\n%s", i, guest.text())
				}
			}
		}
		awaitMetric(t, site, "\nrengine_players 1\n")
		return server.gauge()
	})
	stayer.interrupt()
	server.interrupt()
}

func awaitMetric(t *testing.T, site, line string) {
	t.Helper()
	client := http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		response, err := client.Get(site + "/metrics")
		if err != nil {
			t.Fatal(err)
		}
		page, _ := io.ReadAll(response.Body)
		if response.Body.Close(); strings.Contains(string(page), line) {
			return
		}
	}
	t.Fatalf("the metrics never say %q", line)
}
