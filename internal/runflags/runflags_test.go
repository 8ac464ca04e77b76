package runflags_test

import (
	"reflect"
	"testing"
	"time"

	"rengine/internal/runflags"
)

func TestFlagsSurviveTheWayToAHost(t *testing.T) {
	for _, want := range []runflags.Flags{
		{},
		{Join: "[::1]:7#a", Name: "Zoë B", Lag: 200 * time.Millisecond, Loss: 2.5, Spectate: true},
		{Ticks: new(uint64(0)), Seed: new(uint64(0))},
		{
			Headless: true, Ticks: new(uint64(600)), Seed: new(uint64(1<<64 - 1)), Workers: new(uint64(8)), Input: "--a b=c",
			Record: "é,.replay", Screenshot: "A.PNG", Trace: "t", Without: []string{"a", "b"},
		},
	} {
		if got, err := runflags.Parse(want.Args()); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q was read as %+v, %v", want.Args(), got, err)
		}
	}
}

func TestNonsenseIsRefused(t *testing.T) {
	for _, args := range [][]string{{"--ticks", "-1"}, {"--seed", "1.5"}, {"--workers", "99999"}, {"--nothing"}, {"stray"}, {"--ticks"},
		{"--join=a", "--host=b"}, {"--join=a", "--loss=NaN"}, {"--join=a", "--lag=200"}, {"--lag=1s"}, {"--host=a", "--cert=b"}, {"--clients=99"},
	} {
		if _, err := runflags.Parse(args); err == nil {
			t.Errorf("%q was accepted", args)
		}
	}
}
