//go:build long

package nav_test

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"rengine/engine"
	"rengine/internal/testenv"
	"rengine/plugins/physics/gpu"
)

func TestLongAThousandAgentsCrossUnderSteadyDestruction(t *testing.T) {
	crossUnderDestruction(t, battle{width: 192, agents: 1000, period: 15}, 90)
}

func TestLongAnHourHoldsMemoryFlat(t *testing.T) {
	const minute = 60 * engine.TickRate
	b := battle{width: 96, agents: 100, period: 120, mends: true}
	w := newWatch(newStageWith(t, engine.Config{Workers: 1, Seed: 1}, b.plugin))
	var heaps []float64
	for range 6 {
		w.step(10*minute - minute/2)
		clear(w.trails)
		w.run(minute / 2)
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		heaps = append(heaps, float64(stats.HeapAlloc)/(1<<20))
	}
	var crossings int32
	for _, e := range store[Marcher](w.stage).Entities() {
		crossings += read[Marcher](w.stage, e).Crossings
	}
	t.Logf("%d crossings; the heap in MiB, each ten minutes: %.1f", crossings, heaps)
	if heaps[5] > heaps[1]*1.1+1 || int(crossings) < 60*b.agents {
		t.Error("memory has grown, or the agents have stopped")
	}
}

func TestLongACliffFallsOnTenThousandBodies(t *testing.T) {
	large := rockfall{bodies: 10000, agents: 16, rubble: 768}
	hashes, midFall := large.play(t)
	t.Run("workers and saves", func(t *testing.T) { large.replay(t, hashes, midFall) })
	t.Run("arm64", func(t *testing.T) {
		// With no subtest, it only plays.
		got := hashesOn(t, "GOARCH=arm64", testenv.Program(t, "qemu-aarch64"), "^TestLongACliffFallsOnTenThousandBodies$/^$")
		if want := fmt.Sprintf("hash=%016x", hashes[len(hashes)-1]); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	})
	testenv.OnEachVulkanDriver(t, func(t *testing.T) {
		t.Setenv("RENGINE_GPU_PHYSICS", "on")
		large.replay(t, hashes, midFall, gpu.Plugin)
	})
}

// hashesOn runs tests with a setting of the go command, and returns the lines in which they log a hash.
func hashesOn(t *testing.T, setting, runner, tests string) (lines string) {
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("the other CPUs are tried from linux/amd64")
	}
	command := exec.Command("go", "test", "-tags=long", "-count=1", "-timeout=1h", "-v", "-exec="+runner, "-run="+tests, ".")
	command.Env = append(os.Environ(), setting, "CGO_ENABLED=0")
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", setting, err, output)
	}
	for line := range strings.Lines(string(output)) {
		if strings.Contains(line, "hash=") {
			lines += line
		}
	}
	return lines
}

// Both of these CPUs fuse products with sums wherever the code lets them.
func TestLongSameHashesOnOtherCPUs(t *testing.T) {
	const tests = "^(TestPinnedHash|TestAgentsWalkOverTheScarOfAFallenCliff|TestSameHashForAnyWorkersAndWithChecksOn)$"
	want := hashesOn(t, "GOAMD64=v1", "", tests)
	for setting, runner := range map[string]string{"GOARCH=arm64": testenv.Program(t, "qemu-aarch64"), "GOAMD64=v3": ""} {
		if got := hashesOn(t, setting, runner, tests); got != want || strings.Count(want, "\n") != 2 {
			t.Errorf("%s gives\n%swant\n%s", setting, got, want)
		}
	}
}
