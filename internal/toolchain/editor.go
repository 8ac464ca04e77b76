package toolchain

import (
	"cmp"
	"fmt"
	"os"
	"slices"
)

// editorTargets are those for which the binding of Dear ImGui has a library.
var editorTargets = []string{"linux/amd64", "windows/amd64", "darwin/amd64", "darwin/arm64"}

// EditorRuns returns an error if there is no editor for this machine.
func EditorRuns() error {
	if !slices.Contains(editorTargets, Here().String()) {
		return fmt.Errorf("there is no editor for %s, only for %v; scenes are text, and `rengine run` follows each save", Here(), editorTargets)
	}
	return nil
}

// CPlusPlus compiles the editor's binding of Dear ImGui.
var CPlusPlus = Need{
	Name: "A C++ compiler", Purpose: "for the editor",
	Find:     func() (string, error) { return firstLine(cmp.Or(os.Getenv("CXX"), "g++"), "--version") },
	packages: packages{apt: "g++", dnf: "gcc-c++", pacman: "gcc"},
	advice:   "Install g++ or clang++, and put it on PATH or in CXX.",
}
