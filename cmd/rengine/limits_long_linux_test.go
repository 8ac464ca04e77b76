//go:build long

package main

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"strings"
	"syscall"
	"testing"

	"rengine/internal/testenv"
	"rengine/internal/testsound"
)

// A filler writes a file.
type filler func(file *os.File) error

// sparse is a file of some size that takes no room on disk.
func sparse(start string, size int64) filler {
	return func(file *os.File) error {
		_, err := file.WriteString(start)
		return errors.Join(err, file.Truncate(size))
	}
}

// repeated is a text with so many items. A # in the item stands for its number, from 1.
func repeated(head, item string, count int, foot string) filler {
	return func(file *os.File) error {
		text := bufio.NewWriter(file)
		before, after, numbered := strings.Cut(item, "#")
		_, _ = text.WriteString(head)
		for i := range count {
			if _, _ = text.WriteString(before); numbered {
				fmt.Fprintf(text, "%d%s", i+1, after)
			}
		}
		_, _ = text.WriteString(foot)
		return text.Flush() // which reports any error so far
	}
}

func blackPicture(width, height int) filler {
	return func(file *os.File) error { return png.Encode(file, image.NewGray(image.Rect(0, 0, width, height))) }
}

// silence is a WAV file of 16 bits.
func silence(rate, channels, seconds int) filler {
	head, size := testsound.WAV(testsound.Format{Rate: rate, Bits: 16}, make([][]float32, channels)...), 2*rate*channels*seconds
	binary.LittleEndian.PutUint32(head[4:], uint32(len(head)-8+size))
	binary.LittleEndian.PutUint32(head[len(head)-4:], uint32(size))
	return sparse(string(head), int64(len(head)+size))
}

// asFLAC packs silence into a thousandth of its size.
func asFLAC(s shell, channels, seconds int) filler {
	return func(file *os.File) error {
		err := file.Truncate(int64(2 * 48000 * channels * seconds))
		packed := s.run(testenv.Program(s, "flac"), "-0", "--silent", "--force-raw-format", "--endian=little", "--sign=signed",
			fmt.Sprint("--channels=", channels), "--bps=16", "--sample-rate=48000", "--stdout", file.Name())
		return errors.Join(err, os.WriteFile(file.Name(), []byte(packed), 0o666))
	}
}

// solidVoxels is a .vox file of one full cube.
func solidVoxels(side int) filler {
	return func(file *os.File) error {
		count := uint32(side * side * side)
		var b bytes.Buffer
		for _, part := range []any{
			[]byte("VOX \x96\x00\x00\x00MAIN"), []uint32{0, 24 + 16 + 4*count},
			[]byte("SIZE"), []uint32{12, 0, uint32(side), uint32(side), uint32(side)}, []byte("XYZI"), []uint32{4 + 4*count, 0, count},
		} {
			_ = binary.Write(&b, binary.LittleEndian, part) // memory takes all of these
		}
		for i := range int(count) {
			b.Write([]byte{byte(i % side), byte(i / side % side), byte(i / side / side), 1})
		}
		_, err := b.WriteTo(file)
		return err
	}
}

// Each file is just within a stated limit or past one, and the command that reads it has caps on its memory and its processor time.
func TestLongEachLimitHoldsUnderCaps(t *testing.T) {
	user := t.TempDir()
	g := smallGame(newShell(t).with("RENGINE_USER_DIR="+user), "")
	g.write("scripts/game.go", strings.NewReplacer("import ", "import \"rengine/stdlib/settings\"\nimport ",
		"(*engine.App) {}", `(app *engine.App) { app.Require(settings.Plugin); app.BindButton("j", engine.KeyJ) }`).Replace(emptyScript))
	const (
		run, info, check = "rengine run --headless --ticks 1", "rengine asset info ", "rengine check"
		scene, settings  = "scenes/main.rscene", "/settings/settings.txt"
		list, entity     = `{"entities": [`, `{"entities": [{"id": "a", "extra": [`
		huge             = 1 << 36
	)
	g.run(words(check)...) // which builds the host, with no cap
	g.run(words(run)...)
	for _, test := range []struct {
		name, file, line string
		fill             filler
		says             string // of a file past the limit
		megabytes        int
	}{
		{"input file", "a.input", run + " --input a.input", repeated("", "# j\n", 1_750_000, ""), "", 600},
		{"input file, past", "a.input", run + " --input a.input", sparse("", huge), "limit of 16384 KiB", 300},
		{"rengine.json, past", "rengine.json", run, sparse("", huge), "limit of 1024 KiB", 300},
		{"settings", user + settings, run, repeated("", "game.x# = 1\n", 16_000, ""), "", 300},
		{"settings, past", user + settings, run, sparse("", huge), "limit of 256 KiB", 300},
		{"scene file, past", scene, run, sparse("", 256<<20+1), "256 MiB", 1000},
		{"entities", scene, run, repeated(list, `{"id": "#", "components": {"engine.Transform": {}}},`, 999_999, `{"id": "a"}]}`), "", 2000},
		{"entities, past", scene, run, repeated(list, `{"id": "#"},`, 1_000_000, `{"id": "a"}]}`), "1000000 entities", 1000},
		{"entities, far past", scene, run, repeated(list, "{},", 85<<20, "{}]}"), "1048576 items", 1200},
		{"values in an entity", scene, run, repeated(entity, "0,", 1<<22-9, "0]}]}"), "", 2000},
		{"values in an entity, past", scene, run, repeated(entity, "0,", 127<<20, "0]}]}"), "more than 4194304 values", 1000},
		{"outside the entities, past", scene, run, repeated(`{"entities": [], "a": [[[`, "0,", 5<<20, "0]]]}"), "8 MiB at most", 300},
		{"asset file, past", "a.glb", info + "a.glb", sparse("", huge), "limit is 512 MiB", 300},
		{"image", "a.png", info + "a.png", blackPicture(8192, 8192), "", 1000},
		{"image, past", "a.png", info + "a.png", blackPicture(8193, 8192), "the limits are", 300},
		{"image's side, past", "a.png", info + "a.png", blackPicture(16385, 1), "the limits are", 300},
		{"model", "a.obj", info + "a.obj", repeated("v 0 0 0\nv 1 0 0\n", "v 0 1 #\nf 1 2 -1\n", 1<<20, ""), "", 1500},
		{"meshes, past", "a.obj", info + "a.obj", repeated("v 0 0 0\nv 1 0 0\nv 0 1 0\n", "o #\nf 1 2 3\n", 1<<18+1, ""), "262144", 1500},
		{"voxels", "a.vox", info + "a.vox", solidVoxels(256), "", 1500},
		{"sound", "a.flac", info + "a.flac", asFLAC(g.shell, 2, 1800), "", 3000},
		{"samples, past", "a.flac", info + "a.flac", asFLAC(g.shell, 8, 700), "more than 268435456 samples", 3000},
		{"sound's length, past", "a.wav", info + "a.wav", silence(4000, 1, 1801), "longer than 30 minutes", 300},
		{"sound's rate, past", "a.wav", info + "a.wav", silence(384001, 1, 1), "4000 to 384000", 300},
		{"sound's channels, past", "a.wav", info + "a.wav", silence(4000, 9, 1), "1 to 8", 300},
		{"font, past", "assets/a.ttf", check, sparse("\x00\x01\x00\x00", 64<<20+1), "the limit is", 1500},
	} {
		t.Run(test.name, func(t *testing.T) {
			g := g
			g.TB = t
			g.write(test.file, "")
			file, err := os.OpenFile(g.path(test.file), os.O_WRONLY, 0)
			if err != nil || errors.Join(test.fill(file), file.Close()) != nil {
				t.Fatal("cannot write", test.file)
			}
			refused := test.says != "" && test.file != user+settings // a game goes on without its settings
			if said, status := g.capped(test.megabytes, test.line); (status != 0) != refused || !strings.Contains(said, test.says) {
				t.Errorf("got status %d, want %q:\n%.600s", status, test.says, said)
			}
		})
	}
}

// capped runs rengine, which must end by itself within a minute of processor time and so much memory.
func (s shell) capped(megabytes int, line string) (said string, status int) {
	s.Helper()
	// Linux does not count all of Go's heap against the cap on data, so the peak is checked too.
	caps := fmt.Sprintf(`ulimit -d %d; ulimit -t 60; exec "$0" "$@"`, 2*megabytes<<10)
	command := s.with("GOMAXPROCS=2").command(append([]string{"sh", "-c", caps, s.rengine}, words(line)[1:]...)...)
	output, err := command.CombinedOutput()
	state := command.ProcessState
	if state == nil || state.ExitCode() < 0 || state.ExitCode() > 1 {
		s.Fatalf("%v:\n%.600s", err, output)
	}
	var own syscall.Rusage // a child's peak starts from its parent's
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &own)
	peak := int(state.SysUsage().(*syscall.Rusage).Maxrss >> 10)
	if s.Logf("%.1f s, %d MiB", (state.UserTime() + state.SystemTime()).Seconds(), peak); peak > max(megabytes, int(own.Maxrss>>10)) {
		s.Errorf("want at most %d MiB", megabytes)
	}
	return string(output), state.ExitCode()
}
