//go:build long

package physics_test

import (
	"os"
	"os/exec"
	"runtime"
	"testing"

	"rengine/internal/testenv"
)

// Both of these CPUs fuse products with sums wherever the code lets them.
func TestLongPinnedHashOnOtherCPUs(t *testing.T) {
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("the other CPUs are tried from linux/amd64")
	}
	for setting, runner := range map[string]string{"GOARCH=arm64": testenv.Program(t, "qemu-aarch64"), "GOAMD64=v3": ""} {
		command := exec.Command("go", "test", "-count=1", "-exec="+runner, "-run=^TestPinnedHash$", ".")
		command.Env = append(os.Environ(), setting, "CGO_ENABLED=0")
		if output, err := command.CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", setting, err, output)
		}
	}
}

func TestLongRace(t *testing.T) {
	if output, err := exec.Command("go", "test", "-count=1", "-race", "-run=^TestSameHashForAnyWorkersAndKernels$", ".").CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
