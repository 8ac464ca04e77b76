package mix

import (
	"runtime"
	"sync"
	"sync/atomic"
	"testing"

	"rengine/internal/soundcodec"
	"rengine/internal/testsound"
)

func TestEveryVoiceEndsWhileAnotherGoroutineReads(t *testing.T) {
	m, clip := New(), Raw(soundcodec.PCM{Rate: 44100, Channels: [][]float32{testsound.Tone(44100, 300, 440, 0.5)}})
	var done atomic.Bool
	var reader sync.WaitGroup
	var peak float64
	reader.Go(func() {
		for samples := make([]float32, 200); !done.Load(); runtime.Gosched() {
			m.Read(samples)
			peak = max(peak, testsound.Peak(samples))
		}
	})
	plan, report := &Plan{Count: 1}, new(Report)
	plan.Buses[0].Level = 1
	for id := uint64(1); id <= 50; id++ {
		plan.Voices[0] = Voice{ID: id, Clip: clip, Pitch: 1, Levels: [2]float32{1, 1}}
		for report.Voices[0].ID != id || !report.Voices[0].Ended {
			m.Exchange(plan, report)
			runtime.Gosched()
		}
	}
	done.Store(true)
	if reader.Wait(); peak < 0.49 || peak > 0.51 {
		t.Errorf("the voices peak at %v; each should play alone, at 0.5", peak)
	}
}
