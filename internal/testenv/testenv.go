// Package testenv finds what tests need outside their own package: the module,
// public test files, programs and a display. What is absent skips the test
// with a message, or fails it under CI=true. Only tests import it.
package testenv

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// startFolder is read before any test can change the working directory.
var startFolder, _ = os.Getwd()

// Root returns the absolute path of the rengine module.
func Root(t testing.TB) string {
	t.Helper()
	for folder := startFolder; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		data, err := os.ReadFile(filepath.Join(folder, "go.mod"))
		if err == nil && strings.HasPrefix(string(data), "module rengine\n") {
			return folder
		}
	}
	t.Fatalf("%s is not inside the rengine module", startFolder)
	return ""
}

// Shared returns the path of a public test file or folder, which lie in
// ../shared/testdata beside the module: Shared(t, "gltf", "Fox", "Fox.glb").
func Shared(t testing.TB, elements ...string) string {
	t.Helper()
	path := filepath.Join(Root(t), "..", "shared", "testdata", filepath.Join(elements...))
	if _, err := os.Stat(path); err != nil {
		Missing(t, "public test data at "+path)
	}
	return path
}

// Program returns the path of a program that `make test` installs.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(t, "the program "+name)
	}
	return path
}

// Missing ends a test that cannot run for want of something.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("this test needs %s", what)
	}
	t.Skipf("this test needs %s", what)
}

// Xvfb starts a 1600x900 X server on a free display, for the length of the
// test, and returns the value for DISPLAY.
func Xvfb(t testing.TB) string {
	t.Helper()
	// The server picks the display, and prints it when it accepts clients.
	server := exec.Command(Program(t, "Xvfb"), "-displayfd", "1", "-screen", "0", "1600x900x24", "-nolisten", "tcp", "-noreset")
	var log strings.Builder
	server.Stderr = &log
	output, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatalf("starting Xvfb: %v", err)
	}
	stop := func() {
		_ = server.Process.Signal(os.Interrupt)
		_ = server.Wait()
	}
	number, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		stop()
		t.Fatalf("Xvfb did not start: %s", log.String())
	}
	t.Cleanup(stop)
	return ":" + strings.TrimSpace(number)
}

// WorldFont returns the path of DejaVu Sans, which has Arabic and Hebrew.
func WorldFont(t testing.TB) string {
	t.Helper()
	const path = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
	if _, err := os.Stat(path); err != nil {
		Missing(t, "the package fonts-dejavu-core")
	}
	return path
}
