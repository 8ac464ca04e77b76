//go:build !windows

package host

func findConsole() (found bool) { return true }

func alert(title, message string) {}
