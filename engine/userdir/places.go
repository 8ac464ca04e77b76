package userdir

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	override = "RENGINE_USER_DIR"
	// forbidden is what Windows allows in no name.
	forbidden = `/\:*?"<>|`
	// maxName is in bytes, and leaves room below the 255 of most file systems.
	maxName = 200
)

// For returns the folders of the game with this name, on this machine. If the environment
// variable RENGINE_USER_DIR is set they lie in that folder. With no home, they are empty.
func For(game string) Folders { return places(runtime.GOOS, os.Getenv, game) }

// In returns folders that all lie in one.
func In(dir string) Folders {
	return Folders{below(dir, "saves"), below(dir, "settings"), below(dir, "logs")}
}

func places(system string, env func(string) string, game string) Folders {
	if dir := env(override); dir != "" {
		dir, _ = filepath.Abs(dir)
		return In(dir)
	}
	name, home := folderName(game), env("HOME")
	switch system {
	case "windows":
		return Folders{below(env("APPDATA"), name, "saves"), below(env("APPDATA"), name, "settings"), below(env("LOCALAPPDATA"), name, "logs")}
	case "darwin":
		const support = "Library/Application Support"
		return Folders{below(home, support, name, "saves"), below(home, support, name, "settings"), below(home, "Library/Logs", name)}
	}
	base := func(variable, usual string) string {
		if dir := env(variable); filepath.IsAbs(dir) { // the XDG specification has relative ones ignored
			return dir
		}
		return string(below(home, usual))
	}
	return Folders{
		below(base("XDG_DATA_HOME", ".local/share"), name, "saves"),
		below(base("XDG_CONFIG_HOME", ".config"), name),
		below(base("XDG_STATE_HOME", ".local/state"), name, "logs"),
	}
}

func below(base string, elements ...string) Folder {
	if base == "" {
		return ""
	}
	return Folder(filepath.Join(base, filepath.Join(elements...)))
}

func isForbidden(r rune) bool { return strings.ContainsRune(forbidden, r) || unicode.IsControl(r) }

// folderName must never change for a name, or players would lose their saves.
func folderName(game string) string {
	name := strings.Map(func(r rune) rune {
		if isForbidden(r) {
			return '_'
		}
		return r
	}, game)
	name = strings.Trim(strings.ToValidUTF8(name[:min(len(name), maxName/2)], ""), ". ")
	if checkName(name) != nil {
		return "game " + name + "_"
	}
	return name
}

// checkName has the same rules on every system, so that a game that works on one works on all.
func checkName(name string) error {
	stem, _, _ := strings.Cut(strings.ToUpper(name), ".")
	stem = strings.TrimRight(stem, " ")
	numbered := len(stem) == 4 && (stem[:3] == "COM" || stem[:3] == "LPT") && unicode.IsDigit(rune(stem[3]))
	switch {
	case name == "" || len(name) > maxName || !utf8.ValidString(name):
		return fmt.Errorf("a file's name must be text of 1 to %d bytes", maxName)
	case strings.ContainsFunc(name, isForbidden):
		return errors.New("a file's name may hold no control character, and none of " + forbidden)
	case strings.HasPrefix(name, ".") || strings.HasSuffix(name, ".") || strings.HasSuffix(name, " "):
		return errors.New("a file's name may not begin with a dot, or end in a dot or a space")
	case numbered || slices.Contains([]string{"CON", "PRN", "AUX", "NUL"}, stem):
		return errors.New("this name is that of a device on Windows")
	}
	return nil
}
