// Package exact has no simulation code, and only the rules for floats apply to it.
package exact

import "time"

func blend(a, b float32) (float32, time.Time) {
	return a*b + 1, time.Now() // want fusion
}
