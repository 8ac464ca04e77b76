//go:build long

package swarm_test

import (
	"os"
	"os/exec"
	"runtime"
	"testing"

	"rengine/internal/testenv"
)

// Both builds fuse wherever the language lets them.
func TestLongTheTwinIsTheSameOnOtherCPUs(t *testing.T) {
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("the other CPUs are tried from linux/amd64")
	}
	for setting, flags := range map[string][]string{"GOAMD64=v3": nil, "GOARCH=arm64": {"-exec", testenv.Program(t, "qemu-aarch64")}} {
		command := exec.Command("go", append([]string{"test", ".", "-count=1", "-run=^TestPinnedDigest$"}, flags...)...)
		command.Env = append(os.Environ(), setting, "CGO_ENABLED=0")
		if output, err := command.CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", setting, err, output)
		}
	}
}
