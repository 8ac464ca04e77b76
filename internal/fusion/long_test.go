//go:build long

package fusion_test

import (
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"rengine/internal/fusion"
	"rengine/internal/testenv"
)

// The flag is one of the compiler's debug settings, so a new Go release could drop it.
func TestLongCheckSeesFusionAndTheFlagStopsIt(t *testing.T) {
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("the other CPUs are tried from linux/amd64")
	}
	qemu := "-exec=" + testenv.Program(t, "qemu-aarch64")
	for _, c := range []struct {
		setting string
		flags   []string
		fuses   bool
	}{
		{"GOAMD64=v1", nil, false},
		{"GOAMD64=v3", nil, true},
		{"GOAMD64=v3", []string{fusion.Flag}, false},
		{"GOARCH=arm64", []string{qemu}, true},
		{"GOARCH=arm64", []string{qemu, fusion.Flag}, false},
	} {
		command := exec.Command("go", append(append([]string{"run"}, c.flags...), "./testdata/probe")...)
		command.Env = append(os.Environ(), c.setting, "CGO_ENABLED=0")
		output, err := command.CombinedOutput()
		if err != nil || strings.Contains(string(output), fusion.Flag) != c.fuses {
			t.Errorf("%s %v: %v, %q; want fusion %v", c.setting, c.flags, err, output, c.fuses)
		}
	}
}
