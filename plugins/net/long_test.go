//go:build long

package net_test

import "testing"

// It runs in real time, and sleeps for most of it.
func TestLongTenClientsPlayTenMinutes(t *testing.T) {
	t.Parallel()
	if late := playMatch(t, 10, 600, 0.02); late >= 0.01 {
		t.Errorf("%.2f%% of inputs were late, want under 1%%", 100*late)
	}
}

func TestLongTenClientsPlayAtTenPercentLoss(t *testing.T) {
	t.Parallel()
	if late := playMatch(t, 10, 20, 0.1); late >= 0.05 {
		t.Errorf("%.2f%% of inputs were late", 100*late)
	}
}
