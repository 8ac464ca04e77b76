package plugintool

import (
	"errors"
	"fmt"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/exp/apidiff"
	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"
	"golang.org/x/mod/zip"
	"golang.org/x/tools/go/packages"

	"rengine/internal/project"
	"rengine/internal/sdk"
	"rengine/internal/toolchain"
)

// loadAPI unpacks a module's zip beside it and compiles it against the engine in sdkDir.
// That also shows that the version needs no file which git leaves out.
func loadAPI(version module.Version, zipFile, sdkDir string) (*apidiff.Module, error) {
	unpacked := &project.Project{Dir: strings.TrimSuffix(zipFile, ".zip")}
	err := zip.Unzip(unpacked.Dir, version, zipFile)
	if err == nil {
		unpacked.Module, err = project.ReadModule(unpacked.Path("go.mod"))
	}
	if err != nil {
		return nil, err
	}
	_ = os.Chmod(unpacked.Path("go.sum"), 0o644) // unzipped files are read-only
	if err := errors.Join(unpacked.Module.AddReplace("rengine", "", sdkDir, ""), sdk.SaveModule(unpacked)); err != nil {
		return nil, err
	}
	loaded, err := packages.Load(&packages.Config{
		Dir: unpacked.Dir, Env: append(os.Environ(), toolchain.HostEnv()...), Mode: packages.NeedName | packages.NeedTypes,
	}, "./...")
	if err != nil {
		return nil, err
	}
	var public []*types.Package
	for _, pkg := range loaded {
		if len(pkg.Errors) > 0 {
			return nil, errors.New(strings.ReplaceAll(pkg.Errors[0].Error(), unpacked.Dir+string(filepath.Separator), ""))
		}
		if pkg.Name != "main" && !strings.Contains(pkg.PkgPath+"/", "/internal/") {
			public = append(public, pkg.Types)
		}
	}
	return &apidiff.Module{Path: version.Path, Packages: public}, nil
}

// predecessor returns the release that a version must be compared with, or "" if it is the first.
func predecessor(published []string, version string) (string, error) {
	before, latest := "", ""
	for _, other := range published {
		if semver.Prerelease(other) != "" {
			continue // it promised nothing
		}
		if semver.Compare(other, version) < 0 && semver.Compare(other, before) > 0 {
			before = other
		}
		if semver.Compare(other, latest) > 0 {
			latest = other
		}
	}
	if semver.Compare(latest, version) > 0 && semver.MajorMinor(before) != semver.MajorMinor(version) && !slices.Contains(published, version) {
		return "", fmt.Errorf("%s is lower than %s, which is published, and is no patch of an earlier version", version, latest)
	}
	return before, nil
}

// checkFit holds a version to Go's rules. From v1 on, a break takes a new major version and an
// addition a new minor one. Before v1, a break takes a new minor version.
func checkFit(before, version string, changes []apidiff.Change) error {
	breaks := slices.DeleteFunc(slices.Clone(changes), func(c apidiff.Change) bool { return c.Compatible })
	major, minor, _ := strings.Cut(semver.MajorMinor(before), ".")
	next := func(number string) string {
		n, _ := strconv.Atoi(number)
		return strconv.Itoa(n + 1)
	}
	sameMinor := semver.MajorMinor(before) == semver.MajorMinor(version)
	switch {
	case semver.Major(version) != major:
		return nil
	case len(breaks) > 0 && major != "v0":
		return misfit(breaks, "%s breaks the API of %s, so it must be v%s.0.0, with a module path that ends in /v%[3]s", version, before, next(major[1:]))
	case len(breaks) > 0 && sameMinor:
		return misfit(breaks, "%s breaks the API of %s, so it must be v0.%s.0 or later", version, before, next(minor))
	case len(changes) > 0 && major != "v0" && sameMinor:
		return misfit(changes, "%s adds to the API of %s, so it must be %s.%s.0 or later", version, before, major, next(minor))
	}
	return nil
}

func misfit(changes []apidiff.Change, format string, args ...any) error {
	var lines []string
	for _, change := range changes {
		lines = append(lines, "  "+change.Message)
	}
	slices.Sort(lines)
	return fmt.Errorf("%s:\n%s", fmt.Sprintf(format, args...), strings.Join(lines, "\n"))
}
