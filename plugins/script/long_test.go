//go:build long

package script_test

import "testing"

func TestLongAThousandReloadsLoseNothingAndLeakLittle(t *testing.T) {
	grown := reloadOften(t, 1000)
	if t.Logf("the heap grew by %.1f MB", float64(grown)/1e6); grown > 50e6 {
		t.Error("want under 50 MB")
	}
}
