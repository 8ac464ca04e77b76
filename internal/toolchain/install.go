package toolchain

import (
	"cmp"
	"os"
	"runtime"
	"slices"
	"strings"
)

// packages names what to install, for each package manager that has it.
type packages struct{ apt, dnf, pacman, brew, winget string }

// Remedy says how to install the need on this machine.
func (n Need) Remedy() string {
	release, _ := os.ReadFile("/etc/os-release")
	if command := n.packages.command(runtime.GOOS, string(release), os.Geteuid() == 0); command != "" {
		return "Install it with: " + command
	}
	return cmp.Or(n.advice, "Install it with your system's package manager.")
}

func (p packages) command(system, osRelease string, root bool) string {
	sudo := "sudo "
	if root {
		sudo = ""
	}
	family := distributions(osRelease)
	var prefix, names string
	switch {
	case system == "darwin":
		prefix, names = "brew install ", p.brew
	case system == "windows":
		prefix, names = "winget install ", p.winget
	case slices.Contains(family, "debian") || slices.Contains(family, "ubuntu"):
		prefix, names = sudo+"apt-get install ", p.apt
	case slices.Contains(family, "fedora"):
		prefix, names = sudo+"dnf install ", p.dnf
	case slices.Contains(family, "arch"):
		prefix, names = sudo+"pacman -S ", p.pacman
	case p.apt != "":
		prefix, names = "your package manager; Debian calls it ", p.apt
	}
	if names == "" {
		return ""
	}
	return prefix + names
}

// distributions returns a Linux distribution's name and those it derives from.
func distributions(osRelease string) []string {
	var names []string
	for line := range strings.Lines(osRelease) {
		if key, value, _ := strings.Cut(line, "="); key == "ID" || key == "ID_LIKE" {
			names = append(names, strings.Fields(strings.Trim(value, "\"'\n"))...)
		}
	}
	return names
}
