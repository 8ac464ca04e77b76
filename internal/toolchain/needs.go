// Package toolchain finds out which of the tools and libraries that games need
// a machine lacks, and how its user installs them.
package toolchain

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"runtime"
	"strings"
)

const minimumGo = "go1.26.0"

// Need is a tool or library.
type Need struct {
	Name     string
	Purpose  string                 // completes "needed ..."
	Find     func() (string, error) // describes what is there, or what is wrong
	packages packages
	advice   string // for systems with no known package
}

// Check returns an error that names the need and the command that installs it.
func (n Need) Check() error {
	if _, err := n.Find(); err != nil {
		return fmt.Errorf("%s is needed %s: %w\n%s", n.Name, n.Purpose, err, n.Remedy())
	}
	return nil
}

// Go is the go command.
var Go = Need{
	Name: "Go", Purpose: "to build games", Find: findGo,
	advice: "Install Go 1.26 or later from https://go.dev/doc/install and put go on PATH.",
}

// Git merges scenes by entity when a project is in a repository.
var Git = Need{
	Name: "git", Purpose: "to merge scenes and publish plugins", Find: func() (string, error) { return firstLine("git", "--version") },
	packages: packages{apt: "git", dnf: "git", pacman: "git", brew: "git", winget: "Git.Git"},
}

// ShaderCompiler compiles a game's own shaders.
var ShaderCompiler = Need{
	Name: "glslangValidator", Purpose: "for your own shaders", Find: func() (string, error) { return firstLine("glslangValidator", "--version") },
	packages: packages{apt: "glslang-tools", dnf: "glslang", pacman: "glslang", brew: "glslang", winget: "KhronosGroup.VulkanSDK"},
}

// Vulkan is the loader and a driver; probe opens a device and names it.
func Vulkan(probe func() (string, error)) Need {
	return Need{
		Name: "Vulkan 1.3", Purpose: "to draw", Find: probe,
		packages: packages{
			apt: "libvulkan1 mesa-vulkan-drivers", dnf: "vulkan-loader mesa-vulkan-drivers",
			pacman: "vulkan-icd-loader vulkan-driver", brew: "vulkan-loader molten-vk",
		},
		advice: "Install the current driver for your graphics card.",
	}
}

// ForWindow lists what building a game with a window for target needs beyond Go.
func ForWindow(target Target) []Need {
	compiler := target.Compiler()
	needs := []Need{{
		Name: "A C compiler", Purpose: "for the window and Vulkan",
		Find: func() (string, error) {
			if err := findHeaders(compiler, "stdlib.h"); err != nil {
				return "", err
			}
			return firstLine(compiler, "--version")
		},
		packages: target.compilerPackages(),
		advice:   "Install gcc or clang for " + target.String() + " and put it on PATH or in CC; on macOS run: xcode-select --install",
	}}
	if target.OS != "linux" {
		return needs
	}
	library := func(name string, native packages, headers ...string) Need {
		if target != Here() {
			native = packages{}
		}
		return Need{
			Name: name, Purpose: "for the window", packages: native,
			Find:   func() (string, error) { return "found", findHeaders(compiler, headers...) },
			advice: "Install it for " + target.String() + ".",
		}
	}
	return append(needs,
		library("The X11 development library", packages{
			apt: "xorg-dev", dnf: "libX11-devel libXcursor-devel libXrandr-devel libXinerama-devel libXi-devel libXxf86vm-devel",
			pacman: "libx11 libxcursor libxrandr libxinerama libxi libxxf86vm",
		}, "X11/Xlib.h", "X11/Xcursor/Xcursor.h", "X11/extensions/Xrandr.h", "X11/extensions/Xinerama.h", "X11/extensions/XInput2.h", "X11/extensions/xf86vmode.h"),
		library("The OpenGL development library", packages{apt: "libgl-dev", dnf: "mesa-libGL-devel", pacman: "libglvnd"}, "GL/glx.h"),
		library("The ALSA development library", packages{apt: "libasound2-dev", dnf: "alsa-lib-devel", pacman: "alsa-lib"}, "alsa/asoundlib.h"),
	)
}

// Display returns an error if there is plainly no display to open a window on.
func Display() error {
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" {
		return errors.New("there is no display (DISPLAY is not set); run with --headless, and add --ticks 60 --screenshot FILE.png for a picture")
	}
	return nil
}

func findGo() (string, error) {
	found, err := firstLine("go", "env", "GOVERSION")
	if err != nil {
		return "", err
	}
	choice, _ := firstLine("go", "env", "GOTOOLCHAIN")
	return judgeGo(found, choice)
}

// judgeGo accepts an old go command that may fetch a new one, as it does in a host's module.
func judgeGo(found, choice string) (string, error) {
	switch {
	case !version.IsValid(found) || version.Compare(found, minimumGo) >= 0:
		return found, nil
	case version.Compare(found, "go1.21") >= 0 && (choice == "auto" || strings.HasSuffix(choice, "+auto")):
		return found + ", which fetches " + minimumGo + " for games", nil
	}
	return "", fmt.Errorf("%s is too old", found)
}

func findHeaders(compiler string, headers ...string) error {
	for _, header := range headers {
		command := program(compiler, "-E", "-x", "c", "-")
		command.Stdin = strings.NewReader("#include <" + header + ">\n")
		err := command.Run()
		if _, ran := errors.AsType[*exec.ExitError](err); ran {
			return fmt.Errorf("%s cannot find %s", compiler, header)
		} else if err != nil {
			return fmt.Errorf("%s was not found", compiler)
		}
	}
	return nil
}

func firstLine(name string, args ...string) (string, error) {
	output, err := program(name, args...).CombinedOutput()
	line, _, _ := bytes.Cut(output, []byte("\n"))
	if errors.Is(err, exec.ErrNotFound) {
		return "", fmt.Errorf("%s was not found", name)
	} else if err != nil {
		return "", fmt.Errorf("%s failed: %s", name, cmp.Or(string(line), err.Error()))
	}
	return string(bytes.TrimSpace(line)), nil
}

// program allows the name to carry arguments, as CC may: "zig cc".
func program(name string, args ...string) *exec.Cmd {
	if words := strings.Fields(name); len(words) > 1 {
		if _, err := exec.LookPath(name); err != nil {
			return exec.Command(words[0], append(words[1:], args...)...)
		}
	}
	return exec.Command(name, args...)
}
