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

// Few pieces fly, so that it is quick. Each tick also checks that mass balances.
func TestLongAnHourOfDestructionHoldsMemoryFlat(t *testing.T) {
	const halfAnHour = 1800 * engine.TickRate
	land := landscape(v3(40, 48, 40))
	land.Ground.Caves = 0
	s, chance := newStageWith(t, unchecked, land), fmath.NewRand(1, "soak")
	settings := resource[terrain.Settings](s)
	settings.MaxPieces, settings.MaxRubble, settings.Lifetime = 2, 8, 1.5
	s.ravage(&chance, halfAnHour, 17)
	half := heap()
	s.ravage(&chance, halfAnHour, 17)
	s.rest()
	t.Logf("%.1f MB at half time and %.1f MB at the end; %+v", half, heap(), s.Ledger())
	if grown := heap() - half; grown > 2 || s.log.Len() > 0 {
		t.Errorf("memory grew by %.1f MB in the second half; the log has %q", grown, s.log.String())
	}
}
