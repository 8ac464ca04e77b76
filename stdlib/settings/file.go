package settings

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const (
	// File is the name of the file in the game's folder for settings.
	File = "settings.txt"
	// keptFile is a copy of one that could not be read in full, since the next save replaces that.
	keptFile = "settings.unread.txt"

	version     = 1
	maxFileSize = 256 << 10
)

// An entry is the value of one "name = value" line.
type entry struct {
	value string
	line  int // 0 if it is not from the file
}

// parse returns the lines that it can read, and an error for each other. Of a newer file it reads nothing.
func parse(text string) (entries map[string]entry, problems []error) {
	entries = map[string]entry{}
	for i, line := range strings.Split(text, "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		name, value, err := parseLine(line)
		if err == nil && name == "version" && value != strconv.Itoa(version) {
			return map[string]entry{}, []error{fmt.Errorf("%s:%d: the file is of version %.20s, and this game reads %d", File, i+1, value, version)}
		}
		if err != nil {
			problems = append(problems, fmt.Errorf("%s:%d: %w", File, i+1, err))
		} else if name != "version" {
			entries[name] = entry{value, i + 1}
		}
	}
	return entries, problems
}

func parseLine(line string) (name, value string, err error) {
	name, value, found := strings.Cut(line, "=")
	if quoted, err := strconv.QuotedPrefix(line); err == nil {
		name = quoted
		value, found = strings.CutPrefix(strings.TrimSpace(line[len(quoted):]), "=")
	}
	if !found {
		return "", "", errors.New("a line should be name = value")
	}
	if name, err = unquote(name); err == nil {
		value, err = unquote(withoutComment(value))
	}
	return name, value, err
}

// withoutComment cuts a value at a # that follows a space and is not within quotes.
func withoutComment(value string) string {
	value = strings.TrimSpace(value)
	quoted, _ := strconv.QuotedPrefix(value)
	for i := max(len(quoted), 1); i < len(value); i++ {
		if value[i] == '#' && (value[i-1] == ' ' || value[i-1] == '\t') {
			return value[:i]
		}
	}
	return value
}

func unquote(text string) (string, error) {
	if text = strings.TrimSpace(text); !strings.HasPrefix(text, `"`) {
		return text, nil
	}
	plain, err := strconv.Unquote(text)
	if err != nil {
		return "", errors.New("a quoted text is not closed, or has a bad escape")
	}
	return plain, nil
}

// quote leaves alone what reads back as itself.
func quote(text string) string {
	odd := func(r rune) bool {
		return !unicode.IsPrint(r) || r == unicode.ReplacementChar || strings.ContainsRune("\"'`=#", r)
	}
	if text != strings.TrimSpace(text) || strings.ContainsFunc(text, odd) {
		return strconv.Quote(text)
	}
	return text
}

func format(entries map[string]entry) string {
	var text strings.Builder
	fmt.Fprintf(&text, "# What the player has changed. Remove a line to get its default back.\nversion = %d\n", version)
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		fmt.Fprintf(&text, "%s = %s\n", quote(name), quote(entries[name].value))
	}
	return text.String()
}
