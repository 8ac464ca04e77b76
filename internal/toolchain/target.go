package toolchain

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
)

// Targets lists what games can be built for: the simulation is bit for bit the
// same on these processors only.
var Targets = []string{"linux/amd64", "linux/arm64", "windows/amd64", "windows/arm64", "darwin/amd64", "darwin/arm64"}

// HostEnv returns what every go command run in a host's module adds to its
// environment. With the same flags all hosts share the build cache, between
// projects too.
func HostEnv() []string {
	return []string{"GOWORK=off", "GO111MODULE=on", "GOFLAGS=" + strings.TrimSpace(Setting("GOFLAGS")+" -trimpath -buildvcs=false -mod=mod")}
}

// Target is a system and a processor, by Go's names.
type Target struct{ OS, Arch string }

// Here returns this machine's target.
func Here() Target { return Target{runtime.GOOS, runtime.GOARCH} }

// ParseTarget reads "OS/ARCH"; "" is this machine.
func ParseTarget(text string) (Target, error) {
	if text == "" {
		return Here(), nil
	}
	if !slices.Contains(Targets, strings.ToLower(text)) {
		return Target{}, fmt.Errorf("there is no target %q; choose from: %s", text, strings.Join(Targets, ", "))
	}
	system, arch, _ := strings.Cut(strings.ToLower(text), "/")
	return Target{system, arch}, nil
}

func (t Target) String() string { return t.OS + "/" + t.Arch }

// Suffix returns how an executable's name ends.
func (t Target) Suffix() string {
	if t.OS == "windows" {
		return ".exe"
	}
	return ""
}

// Compiler returns the C compiler for the target: CC, or the usual one.
func (t Target) Compiler() string {
	processor := map[string]string{"amd64": "x86_64", "arm64": "aarch64"}[t.Arch]
	switch {
	case os.Getenv("CC") != "":
		return os.Getenv("CC")
	case t == Here() && Setting("CC") != "": // a saved one is unlikely to suit another target
		return Setting("CC")
	case t.OS == "darwin" && runtime.GOOS == "darwin":
		return "clang"
	case t == Here():
		return "gcc"
	case t.OS == "windows":
		return processor + "-w64-mingw32-gcc"
	case t.OS == "darwin":
		return processor + "-apple-darwin-clang"
	}
	return processor + "-linux-gnu-gcc"
}

func (t Target) compilerPackages() packages {
	switch t {
	case Here():
		return packages{apt: "gcc libc6-dev", dnf: "gcc", pacman: "gcc", winget: "BrechtSanders.WinLibs.POSIX.UCRT"}
	case Target{"windows", "amd64"}:
		return packages{apt: "gcc-mingw-w64-x86-64", dnf: "mingw64-gcc", pacman: "mingw-w64-gcc", brew: "mingw-w64"}
	case Target{"linux", "arm64"}:
		return packages{apt: "gcc-aarch64-linux-gnu libc6-dev-arm64-cross", pacman: "aarch64-linux-gnu-gcc"}
	}
	return packages{}
}
