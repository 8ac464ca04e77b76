package plugintool

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"
	"golang.org/x/mod/sumdb/dirhash"

	"rengine/internal/atomicfile"
)

// proxy is one module's folder in a GOPROXY folder. The empty one holds nothing.
type proxy string

func openProxy(dir, modulePath string) (proxy, error) {
	if dir == "" {
		return "", nil
	}
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return "", fmt.Errorf("--proxy-dir %s is a file; name a folder", dir)
	}
	escaped, err := module.EscapePath(modulePath)
	return proxy(filepath.Join(dir, escaped, "@v")), err
}

func (p proxy) file(version, extension string) string {
	escaped, _ := module.EscapeVersion(version) // it has been checked
	return filepath.Join(string(p), escaped+extension)
}

func (p proxy) versions() []string {
	if p == "" {
		return nil
	}
	text, _ := os.ReadFile(filepath.Join(string(p), "list"))
	return slices.DeleteFunc(strings.Fields(string(text)), func(version string) bool { return !semver.IsValid(version) })
}

// checkFree refuses to change a version, which would break the go.sum of all who have it.
func (p proxy) checkFree(version, zipFile string) error {
	if p == "" || !exists(p.file(version, ".zip")) {
		return nil
	}
	there, _ := dirhash.HashZip(p.file(version, ".zip"), dirhash.DefaultHash)
	if ours, err := dirhash.HashZip(zipFile, dirhash.DefaultHash); err != nil || ours == there {
		return err
	}
	return fmt.Errorf("%s has %s with other content, and a version never changes; publish a later one", p, version)
}

// add lists the version last, so that a reader never sees half of it.
func (p proxy) add(version module.Version, archive []byte, at time.Time) error {
	contents, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		return err
	}
	goMod, err := fs.ReadFile(contents, version.String()+"/go.mod")
	if err != nil {
		return err
	}
	info, _ := json.Marshal(map[string]any{"Version": version.Version, "Time": at.UTC()}) // these always encode
	versions := append(p.versions(), version.Version)
	semver.Sort(versions)
	if err := os.MkdirAll(string(p), 0o777); err != nil {
		return err
	}
	for _, file := range []struct {
		path string
		data []byte
	}{
		{p.file(version.Version, ".zip"), archive}, {p.file(version.Version, ".mod"), goMod}, {p.file(version.Version, ".info"), info},
		{filepath.Join(string(p), "list"), []byte(strings.Join(slices.Compact(versions), "\n") + "\n")},
	} {
		if err := atomicfile.Write(file.path, file.data, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// fileURL names a folder as GOPROXY does, in which a comma would end the entry.
func fileURL(dir string) string {
	dir, _ = filepath.Abs(dir)
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(dir), "/")}
	return strings.ReplaceAll(address.String(), ",", "%2C")
}
