package toolchain

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestHostsHeedWhatGoEnvSavedAndStayModules(t *testing.T) {
	t.Setenv("GOENV", filepath.Join(t.TempDir(), "env"))
	for _, name := range []string{"GOFLAGS", "GO111MODULE", "CC"} {
		t.Setenv(name, "")
	}
	goEnv := func(env []string, args ...string) string {
		command := exec.Command("go", append([]string{"env"}, args...)...)
		command.Env = append(os.Environ(), env...)
		output, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s", err, output)
		}
		return string(output)
	}
	goEnv(nil, "-w", "GOFLAGS=-tags=mine", "GO111MODULE=off", "CC=mycc")
	if got := goEnv(HostEnv(), "GO111MODULE", "GOFLAGS"); !strings.HasPrefix(got, "on\n-tags=mine -trimpath") {
		t.Errorf("a host is built with %q", got)
	}
	if here, other := Here().Compiler(), (Target{"windows", "386"}).Compiler(); here != "mycc" || other == "mycc" {
		t.Errorf("the C compiler is %q, and %q for another target", here, other)
	}
	t.Setenv("GOFLAGS", "-tags=now")
	if got := Setting("GOFLAGS"); got != "-tags=now" {
		t.Errorf("got %q in spite of the environment", got)
	}
}

func TestAnOldGoWillDoIfItMayFetchANewOne(t *testing.T) {
	for _, c := range []struct {
		found, choice string
		want          bool
	}{
		{"go1.26.0", "local", true},
		{"go1.24.3", "auto", true},
		{"go1.24.3", "go1.24.3+auto", true},
		{"go1.24.3", "local", false},
		{"go1.26rc1", "local", false},
		{"go1.20", "auto", false},
	} {
		if _, err := judgeGo(c.found, c.choice); (err == nil) != c.want {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}
