//go:build long

package terrain_test

import (
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"testing"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/internal/testenv"
	"rengine/plugins/terrain"
)

// arm64 fuses products with sums wherever the code lets it.
func TestLongSameHashesOnArm64(t *testing.T) {
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("arm64 is tried from linux/amd64")
	}
	const tests = "^(TestPinnedGenerators|TestACollapseIsTheSame.*)$"
	here := exec.Command(os.Args[0], "-test.v", "-test.run="+tests)
	there := exec.Command("go", "test", "-count=1", "-v", "-exec="+testenv.Program(t, "qemu-aarch64"), "-run="+tests, ".")
	there.Env = append(os.Environ(), "GOARCH=arm64", "CGO_ENABLED=0")
	var hashes [2]string
	for i, command := range [2]*exec.Cmd{here, there} {
		output, err := command.CombinedOutput()
		if hashes[i] = regexp.MustCompile(`hash=\w+`).FindString(string(output)); err != nil || hashes[i] == "" {
			t.Fatalf("%v\n%s", err, output)
		}
	}
	if hashes[0] != hashes[1] {
		t.Errorf("here %s, and on arm64 %s", hashes[0], hashes[1])
	}
}

// Few pieces fly, so that it is quick. Each tick also checks that mass balances. nav has an hour with agents.
//
// The ground is levelled every two minutes. Left alone it would get ever rougher, and rubble's colliders take memory by the triangle.
func TestLongAnHourOfDestructionHoldsMemoryFlat(t *testing.T) {
	const minute = 60 * engine.TickRate
	land := landscape(v3(40, 48, 40))
	land.Ground.Caves = 0
	s, chance := newStageWith(t, unchecked, land), fmath.NewRand(1, "soak")
	settings := resource[terrain.Settings](s)
	settings.MaxPieces, settings.MaxRubble, settings.Lifetime = 2, 8, 1.5
	var heaps [6]float64
	for i := range heaps {
		for range 5 {
			s.ravage(&chance, 2*minute, 17)
			s.rest()
			s.send(terrain.Carve(terrain.Box(v3(0, 36, 0), v3(40, 24, 40))), rock(v3(0, 12, 0), v3(40, 24, 40)))
			s.rest()
		}
		runtime.GC() // pools let go only at the second
		heaps[i] = heap()
	}
	t.Logf("%d changes; the heap in MB, each ten minutes: %.2f; %+v", s.Sequence(), heaps, s.Ledger())
	if grown := heaps[5] - heaps[2]; grown > 2 || s.Sequence() < 2*3600 || s.log.Len() > 0 {
		t.Errorf("memory grew by %.1f MB in the second half, or too little fell; the log has %q", grown, s.log.String())
	}
}
