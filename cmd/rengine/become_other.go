//go:build !unix

package main

import (
	"os"
	"os/exec"
	"os/signal"
)

// become runs a host to its end. The console sends Ctrl-C to the host as well,
// so this process only waits.
func become(executable string, args ...string) error {
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	command := exec.Command(executable, args...)
	command.Stdin, command.Stdout, command.Stderr = os.Stdin, os.Stdout, os.Stderr
	return command.Run()
}
