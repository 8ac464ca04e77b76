//go:build long

package interp_test

import (
	"fmt"
	"testing"
)

func TestLongRandomProgramsPrintWhatCompiledOnesDo(t *testing.T) {
	const batch = 500
	for first := uint64(0); first < 10_000; first += batch {
		t.Run(fmt.Sprint(first), func(t *testing.T) { compareRandomPrograms(t, first, batch) })
	}
}
