package view_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/internal/editor/view"
)

func crowd(entities int) string {
	texts := make([]string, entities)
	for i := range texts {
		texts[i] = fmt.Sprintf(`{"id": "e%d", "components": {"engine.Transform": {"Position": [%d, 0, %d]}, "render.Shape": {}}}`, i, i%300*2, i/300*2)
	}
	return `{"entities": [` + strings.Join(texts, ",\n") + "]}"
}

// processTime is the CPU time of all threads, which other programs do not disturb.
func processTime() time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &now) // Linux always has this clock
	return time.Duration(now.Nano())
}

// medianFrame times whole frames, from input to triangles, each after an event. The world's own picture is not drawn.
func medianFrame(u *user, event func(i int) view.Event) time.Duration {
	times := make([]time.Duration, 101)
	for i := range times {
		u.Send(event(i))
		started := processTime()
		u.step(frameTime)
		times[i] = processTime() - started
	}
	slices.Sort(times)
	return times[len(times)/2]
}

// BenchmarkFrameAgainstEntities reports the UI's cost a frame with 1,000 and with 100,000 entities, and their ratio, which should
// be below 2. One entity is selected, and the hierarchy scrolls under the cursor. It also reports a frame in which a gizmo is dragged.
func BenchmarkFrameAgainstEntities(b *testing.B) {
	var browsing, dragging [2]time.Duration
	for i, entities := range []int{1000, 100_000} {
		u := start(b, setup{scripts: noScripts, files: map[string]string{mainScene: crowd(entities)}})
		u.click("entity e1")
		u.until("the stage to settle", func() bool { return !u.step(time.Second) })
		grab := u.find("handle X")
		u.Marks = nil
		browsing[i] = medianFrame(u, func(int) view.Event { return view.Event{Kind: view.Scrolled, At: fmath.V2(0, -1)} })
		u.moveTo(grab)
		u.send(view.Pressed, engine.MouseLeft)
		u.settle()
		dragging[i] = medianFrame(u, func(i int) view.Event { return view.Event{Kind: view.Moved, At: grab.Add(fmath.V2(float32(i+1), 0))} })
		want(u, "the step that the drag made", u.bench.History().UndoLabel(), "Move")
		u.must(u.leave())
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(browsing[0].Microseconds()), "µs/frame-1k")
	b.ReportMetric(float64(browsing[1].Microseconds()), "µs/frame-100k")
	b.ReportMetric(float64(browsing[1])/float64(browsing[0]), "ratio")
	b.ReportMetric(float64(dragging[0].Microseconds()), "µs/drag-1k")
	b.ReportMetric(float64(dragging[1].Microseconds()), "µs/drag-100k")
}
