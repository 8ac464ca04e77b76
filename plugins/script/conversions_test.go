package script_test

import (
	"strings"
	"testing"
)

func TestFloatOutOfRangeIsWarnedOfOnceAndOnlyInSimulation(t *testing.T) {
	g := newGame(t, edited("// more", `nothing := t.Delta * 0
	_ = whole(1/t.Delta) + int(uint32(-t.Delta*999)) + int(uint8(t.Delta*1e5)) + int(uint64(-t.Delta))
	hero.Steps = int32(t.Delta * float32(t.Number) * 1e11)
	hero.Steps += int32(whole(nothing / nothing))
	hero.Steps += int32(uint64(-t.Delta * 120))
	hero.Steps += int32(1 / nothing) //rengine:allow floattoint it is a test`,
		"// shown", "hero.Steps = int32(1 / (f.Delta * 0))",
		"func deeper", "func whole(x float32) int { return int(x) }\n\nfunc deeper"), false)
	g.check(g.Start())
	g.takeLog()
	g.advance(5)
	log := g.takeLog()
	for _, want := range []string{"game.go:26: simulation has just computed int32(3.33", "int(NaN)", "uint64(-2)"} {
		if !strings.Contains(log, want) {
			t.Errorf("no warning of %q", want)
		}
	}
	if strings.Count(log, "[floattoint]") != 3 || t.Failed() {
		t.Errorf("want three warnings, got\n%s", log)
	}
}
