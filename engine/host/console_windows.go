package host

import (
	"os"
	"strings"

	"golang.org/x/sys/windows"
)

// findConsole reports whether anyone reads standard error. A game with a window is given
// no console, so one that was started from a terminal attaches itself to that.
func findConsole() (found bool) {
	const parentProcess = ^uint32(0)
	if usable(os.Stdout) && usable(os.Stderr) {
		return true
	}
	attach := windows.NewLazySystemDLL("kernel32.dll").NewProc("AttachConsole")
	if attached, _, _ := attach.Call(uintptr(parentProcess)); attached != 0 {
		for _, stream := range []**os.File{&os.Stdout, &os.Stderr} {
			if usable(*stream) {
				continue
			}
			if console, err := os.OpenFile("CONOUT$", os.O_WRONLY, 0); err == nil {
				*stream = console
			}
		}
	}
	return usable(os.Stderr)
}

func usable(stream *os.File) bool {
	kind, err := windows.GetFileType(windows.Handle(stream.Fd()))
	return err == nil && kind != windows.FILE_TYPE_UNKNOWN
}

// alert shows a message, and waits for the player to dismiss it.
func alert(title, message string) {
	text := func(s string) *uint16 { return windows.StringToUTF16Ptr(strings.ReplaceAll(s, "\x00", "")) }
	_, _ = windows.MessageBox(0, text(message), text(title), windows.MB_OK|windows.MB_ICONERROR)
}
