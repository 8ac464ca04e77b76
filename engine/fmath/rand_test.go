package fmath_test

import (
	"math"
	"testing"

	"rengine/engine/fmath"
)

func TestRandGivesThePublishedSplitMix64Sequence(t *testing.T) {
	random := fmath.Rand{State: 1234567}
	for _, want := range []uint64{6457827717110365317, 3203168211198807973, 9817491932198370423} {
		if got := random.Uint64(); got != want {
			t.Errorf("got %d, want %d", got, want)
		}
	}
}

func TestStreamsOfOtherSeedsNamesAndKeysShareNoNumbers(t *testing.T) {
	seen := map[uint64]bool{}
	for seed := range uint64(20) {
		for _, name := range []string{"", "\x00", "a", "b", "ab", "ba"} {
			streams := []fmath.Rand{fmath.NewRand(seed, name)}
			for key := range uint64(10) {
				streams = append(streams, streams[0].Fork(key), streams[0].Fork(key).Fork(key))
			}
			for _, stream := range streams {
				for range 20 {
					number := stream.Uint64()
					if seen[number] {
						t.Fatalf("seed %d, name %q repeats another stream", seed, name)
					}
					seen[number] = true
				}
			}
		}
	}
}

func TestDistributionsHaveTheRightMeanAndSpread(t *testing.T) {
	r := fmath.NewRand(1, t.Name())
	for _, c := range []struct {
		name           string
		draw           func() float32
		mean, variance float64
	}{
		{"Range", func() float32 { return r.Range(2, 4) }, 3, 1.0 / 3},
		{"IntN", func() float32 { return float32(r.IntN(6)) }, 2.5, 35.0 / 12},
		{"Normal", r.Normal, 0, 1},
		{"InCircle", func() float32 { return r.InCircle().X }, 0, 0.25},
		{"Direction", func() float32 { return r.Direction().Z }, 0, 1.0 / 3},
		{"Shuffle", func() float32 {
			deck := [3]float32{0, 1, 2}
			r.Shuffle(3, func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
			return deck[2]
		}, 1, 2.0 / 3},
	} {
		const draws = 100_000
		var sum, squares float64
		for range draws {
			off := float64(c.draw()) - c.mean
			sum, squares = sum+off, squares+off*off
		}
		if math.Abs(sum/draws) > 4*math.Sqrt(c.variance/draws) || math.Abs(squares/draws/c.variance-1) > 0.02 {
			t.Errorf("%s: mean %g, variance %g; want %g, %g", c.name, c.mean+sum/draws, squares/draws, c.mean, c.variance)
		}
	}
}

func TestRangeNeverReachesItsEnd(t *testing.T) {
	random := fmath.NewRand(1, t.Name())
	for range 100 {
		if got := random.Range(1<<23, 1<<23+1); got != 1<<23 {
			t.Fatalf("got %g", got)
		}
	}
}

func TestNoiseIsSmoothCentredAndSeeded(t *testing.T) {
	for name, sample := range map[string]func(fmath.Noise, fmath.Vec3) float32{
		"At1": func(n fmath.Noise, p fmath.Vec3) float32 { return n.At1(p.X) },
		"At2": func(n fmath.Noise, p fmath.Vec3) float32 { return n.At2(p.XZ()) },
		"At3": fmath.Noise.At3,
	} {
		for _, octaves := range []int32{0, 4} {
			random, noise := fmath.NewRand(1, name), fmath.Noise{Seed: 1, Octaves: octaves}
			var sum, peak, agreement, power float32
			for range 10_000 {
				p := random.Direction().Scale(random.Range(0, 300))
				value := sample(noise, p)
				sum, peak, power = sum+value, max(peak, fmath.Abs(value)), power+value*value
				agreement += value * sample(fmath.Noise{Seed: 2, Octaves: octaves}, p)
				p.X = fmath.Round(p.X) // a seam would be at the side of a cell
				if jump := sample(noise, p) - sample(noise, p.Sub(fmath.V3(1e-3, 0, 0))); fmath.Abs(jump) > 6e-3 {
					t.Fatalf("%s jumps by %g at %v", name, jump, p)
				}
			}
			if fmath.Abs(sum) > 300 || peak < 0.4 || peak >= 1 || fmath.Abs(agreement) > 0.15*power {
				t.Errorf("%s, %d octaves: sum %g, peak %g, correlation of seeds %g", name, octaves, sum, peak, agreement/power)
			}
		}
	}
}
