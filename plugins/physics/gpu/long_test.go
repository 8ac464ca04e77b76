//go:build long

package gpu

import (
	"testing"

	"rengine/engine"
	"rengine/plugins/physics"
)

func TestLongTenThousandBodiesGiveOneHashEverywhere(t *testing.T) {
	const bodies, ticks = 10000, 1000
	twin := newGame(t, twins, quarry(bodies))
	var hashes []uint64
	for range 10 {
		hashes = append(hashes, twin.hashes(ticks/10)...)
		stats, _ := engine.GetResource[physics.GPUStats](twin.App)
		t.Logf("%+v", *stats)
	}
	twin.checkLively(bodies)
	onEachDriver(t, func(t *testing.T) {
		g := newGame(t, Plugin, twins, quarry(bodies))
		g.follow(hashes)
		g.checkLively(bodies)
	})
}
