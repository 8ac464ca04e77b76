//go:build long

package main

import (
	"debug/pe"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rengine/internal/testenv"
)

// processPrng is the one function that Go's runtime needs and Debian 12's Wine 8.0 lacks.
const processPrng = `#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return RtlGenRandom(data, (ULONG)size); }
`

// underWine returns a shell with a Windows of its own, and that one's drive C.
func underWine(g game) (s shell, drive string) {
	prefix := g.TempDir()
	s = g.with("WINEPREFIX="+prefix, "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=", "RENGINE_VALIDATE=", "RENGINE_USER_DIR=", "HOME="+prefix)
	g.Cleanup(func() { s.try(testenv.Program(g, "wineserver"), "--wait") })
	s.run(testenv.Program(g, "wine"), "wineboot", "--init")
	drive = filepath.Join(prefix, "drive_c")
	if library := drive + "/windows/system32/bcryptprimitives.dll"; !exists(library) {
		s.write(prefix+"/prng.c", processPrng)
		s.run(testenv.Program(g, "x86_64-w64-mingw32-gcc"), "-shared", "-o", library, prefix+"/prng.c", "-ladvapi32")
	}
	return s, drive
}

func exists(path string) bool {
	found, _ := filepath.Glob(path)
	return len(found) > 0
}

func TestLongWindowsBuildsRunUnderWine(t *testing.T) {
	g := sharedGame(t)
	g.replace("rengine.json", `"scene"`, `"release": {"version": "1.2.3-beta", "publisher": "Été & Co"}, "scene"`)
	folder := t.TempDir()
	client, server := folder+"/game.exe", folder+"/server.exe"
	g.run("rengine", "build", "release", "--target", "windows/amd64", "-o", client)
	g.run("rengine", "build", "release", "--target", "windows/amd64", "--server", "-o", server)
	checkWindowsProgram(g, client, pe.IMAGE_SUBSYSTEM_WINDOWS_GUI)
	checkWindowsProgram(g, server, pe.IMAGE_SUBSYSTEM_WINDOWS_CUI)
	if err := os.RemoveAll(g.path(".rengine")); err != nil { // or the go command would not link again
		t.Fatal(err)
	}
	if again := g.release("--target", "windows/amd64"); g.read(again) != g.read(client) {
		t.Error("two builds differ")
	}

	want := g.hash(append(player, "--headless", "--ticks", "3000", "--input", winningInput)...)
	flags := words("--headless --ticks 3000 --input win.input")
	g.write(folder+"/win.input", g.read(winningInput))
	wine, drive := underWine(game{g.in(folder).with("DISPLAY=" + testenv.Xvfb(t))}) // Windows refuses the project's own name
	for _, program := range []string{server, client} {
		if got := wine.run(append([]string{"wine", program}, flags...)...); got != want {
			t.Errorf("%s gives %swant %s", filepath.Base(program), got, want)
		}
	}

	want = g.hash("rengine", "run", "--headless", "--ticks", "30")
	if got := wine.run("wine", client, "--ticks", "30", "--screenshot", "window.png"); got != want {
		t.Errorf("in a window the game gives %swant %s", got, want)
	}
	if green := count(g.picture(folder+"/window.png"), func(c color.RGBA) bool { return c.G > c.R+20 && c.G > c.B+20 }); green < 2000 {
		t.Errorf("the window shows %d pixels of grass", green)
	}

	if got := wine.try("wine", server, "--input", "absent"); got.status != 1 || !exists(drive+"/users/*/AppData/Local/Mon jeu*/logs/crash-*.log") {
		t.Errorf("a failure should be logged in the user's folder: %+v", got)
	}
}

// checkWindowsProgram has binutils read back the resources, and list the libraries.
func checkWindowsProgram(g game, path string, subsystem uint16) {
	file, err := pe.Open(path)
	if err != nil {
		g.Fatal(err)
	}
	defer file.Close()
	if got := file.OptionalHeader.(*pe.OptionalHeader64).Subsystem; got != subsystem {
		g.Errorf("%s is for subsystem %d, want %d", path, got, subsystem)
	}
	resources := g.run(testenv.Program(g, "x86_64-w64-mingw32-windres"), "--input-format=coff", "--output-format=rc", path)
	for _, want := range []string{"FILEVERSION 1, 2, 3, 0", `"ProductVersion", "1.2.3-beta"`, ` & Co"`, "GLFW_ICON", "ICON"} {
		if !strings.Contains(resources, want) {
			g.Errorf("the resources of %s lack %s", path, want)
		}
	}
	if needs := g.run(testenv.Program(g, "x86_64-w64-mingw32-objdump"), "-p", path); strings.Contains(needs, "DLL Name: lib") {
		g.Errorf("%s needs a library of the compiler's", path)
	}
}

// This shows only that the command links.
func TestLongTheCommandBuildsForWindows(t *testing.T) {
	s := newShell(t).with("GOOS=windows", "CGO_ENABLED=0").in(testenv.Root(t))
	s.run("go", "build", "-trimpath", "-o", t.TempDir(), "./cmd/rengine")
}
