package develop

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"rengine/internal/assetid"
	"rengine/internal/project"
)

// roots are the paths from which a release's assets are reached. All are folded.
type roots struct {
	files, prefixes map[string]bool
	keep            []string // as the project writes them
	patterns        []string
	matched         []bool
}

func newRoots(keep []string) *roots {
	r := &roots{files: map[string]bool{}, prefixes: map[string]bool{}, keep: keep, matched: make([]bool, len(keep))}
	for _, pattern := range keep {
		r.patterns = append(r.patterns, assetid.Fold(strings.TrimSuffix(pattern, "/**")))
	}
	return r
}

func (r *roots) addFile(name string) {
	file, _ := assetid.Split(name)
	r.files[assetid.Fold(file)] = true
}

// addPrefix keeps a last slash, which folding would drop.
func (r *roots) addPrefix(prefix string) {
	r.prefixes[strings.TrimSuffix(assetid.Fold(prefix+"_"), "_")] = true
}

func (r *roots) has(file string) bool {
	file = assetid.Fold(file)
	found := r.files[file]
	for end := range file {
		found = found || r.prefixes[file[:end]]
	}
	for i, pattern := range r.patterns {
		for name := file; name != "."; name = path.Dir(name) { // a folder stands for all below it
			if matches, _ := path.Match(pattern, name); matches || pattern == name {
				found, r.matched[i] = true, true
			}
		}
	}
	return found || r.prefixes[file]
}

// checkPatterns, once has has seen every asset, refuses a pattern that keeps none.
func (r *roots) checkPatterns() error {
	var errs []error
	for i, pattern := range r.keep {
		if !r.matched[i] {
			errs = append(errs, fmt.Errorf("%s: release.keep has %q, which matches no asset", project.ConfigFile, pattern))
		}
	}
	return errors.Join(errs...)
}
