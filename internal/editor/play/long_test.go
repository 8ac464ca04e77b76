//go:build long

package play_test

import (
	"testing"

	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/internal/editor/play"
)

func TestLongALargeWorldsTimelineIsThinnedAndStillExact(t *testing.T) {
	type Ballast struct{ Bytes [1 << 12]byte }
	g := start(t)
	ballast := ecs.Register[Ballast](g.App().World())
	if _, err := g.App().World().CreateBatch(1<<12, ballast); err != nil { // 16 MiB
		t.Fatal(err)
	}
	g.lift(2) // An edit takes a keyframe.
	g.run(12 * engine.TickRate)
	if size := g.Size(); size > play.TimelineBytes || size < play.TimelineBytes/2 {
		t.Errorf("its snapshots take %d MiB", size>>20)
	}
	g.visit(3, 310, 700)
}
