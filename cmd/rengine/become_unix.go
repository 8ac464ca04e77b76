//go:build unix

package main

import (
	"fmt"
	"os"
	"syscall"
)

// become hands this process over to a host, so that signals reach the game
// and nothing outlives it. It returns only on failure.
func become(executable string, args ...string) error {
	err := syscall.Exec(executable, append([]string{executable}, args...), os.Environ())
	return fmt.Errorf("cannot start %s: %w", executable, err)
}
