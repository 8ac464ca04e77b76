//go:build unix

package nav_test

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/nav"
)

// The scene of the race with Recast and Detour: flat ground, boxes, and agents that each go from goal to goal.
const (
	peerWidth, peerBoxes, peerAgents, peerStops, peerTicks = 128, 150, 1000, 8, 600
	peerArrival                                            = 0.5 // metres from a goal
)

type peerScene struct {
	boxes []fmath.AABB // the ground first
	stops [peerAgents][peerStops]fmath.Vec2
}

func newPeerScene() *peerScene {
	const half = peerWidth / 2
	random, scene := fmath.NewRand(1, "peer"), &peerScene{boxes: []fmath.AABB{{Min: v3(-half, -1, -half), Max: v3(half, 0, half)}}}
	for range peerBoxes {
		scene.boxes = append(scene.boxes, fmath.AABBAround(v3(random.Range(3-half, half-3), 0.8, random.Range(3-half, half-3)), v3(random.Range(1, 5), 1.6, random.Range(1, 5))))
	}
	for agent := range scene.stops {
		for stop := 0; stop < peerStops; {
			p := fmath.V2(random.Range(2-half, half-2), random.Range(2-half, half-2))
			taken := slices.ContainsFunc(scene.boxes[1:], func(box fmath.AABB) bool { return box.Grow(1).Contains(v3(p.X, 1, p.Y)) })
			for other := 0; other < agent && stop == 0; other++ {
				taken = taken || scene.stops[other][0].Distance(p) < 1.2
			}
			if !taken {
				scene.stops[agent][stop] = p
				stop++
			}
		}
	}
	return scene
}

func (p *peerScene) text() []byte {
	text := fmt.Appendln(nil, peerWidth, peerTicks, len(p.boxes), peerAgents, peerStops)
	for _, b := range p.boxes {
		text = fmt.Appendln(text, b.Min.X, b.Min.Y, b.Min.Z, b.Max.X, b.Max.Y, b.Max.Z)
	}
	for _, stops := range p.stops {
		for _, stop := range stops {
			text = fmt.Appendln(text, stop.X, stop.Y)
		}
	}
	return text
}

// tracks is each agent's place after each tick.
type tracks [peerTicks][peerAgents]fmath.Vec2

// judge returns the goals reached, and the metres by which all agents overlap in a mean tick.
func (p *peerScene) judge(t *tracks) (arrivals int, overlap float64) {
	var reached [peerAgents]int
	for _, places := range t {
		for agent, place := range places {
			if place.Distance(p.stops[agent][(reached[agent]+1)%peerStops]) < peerArrival {
				reached[agent]++
				arrivals++
			}
		}
		slices.SortFunc(places[:], func(a, b fmath.Vec2) int { return cmp.Compare(a.X, b.X) })
		for i, place := range places {
			for j := i + 1; j < len(places) && places[j].X < place.X+1; j++ {
				overlap += float64(max(1-places[j].Distance(place), 0))
			}
		}
	}
	return arrivals, overlap / peerTicks
}

// cpu returns the milliseconds of the process's CPU time that some work takes.
func cpu(work func()) float64 {
	used := func() time.Duration {
		var usage syscall.Rusage
		if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
			panic(err)
		}
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	before := used()
	work()
	return (used() - before).Seconds() * 1000
}

func (p *peerScene) stage(b testing.TB) (s *stage, ground engine.Entity) {
	s = newStage(b)
	s.forget = true
	ground = s.block(p.boxes[0].Min, p.boxes[0].Max)
	for _, box := range p.boxes[1:] {
		s.block(box.Min, box.Max)
	}
	s.keep(nav.Profile{})
	return s, ground
}

// tileTime raises the ground a little, so that every tile is rebuilt and differs, and returns the milliseconds for each.
func (p *peerScene) tileTime(b testing.TB) float64 {
	const rounds, tiles = 4, (peerWidth / 8) * (peerWidth / 8)
	s, ground := p.stage(b)
	resource[nav.Settings](s).TileBudget = 2 * tiles
	took := cpu(func() {
		for range rounds {
			edit[engine.Transform](s, ground).Position.Y += 0.01
			s.step(1)
		}
	})
	if got, _ := s.nav().Nearest(nav.Profile{}, v3(p.stops[0][0].X, 0, p.stops[0][0].Y), 1); got.Y < 0.039 || s.nav().WaitingTiles > 0 {
		b.Fatalf("the tiles were not rebuilt: the ground is at %v", got.Y)
	}
	return took / (rounds * tiles)
}

// tickTime returns the milliseconds of a whole tick: paths, avoidance, the hash, and giving out goals.
func (p *peerScene) tickTime(b testing.TB, t *tracks) float64 {
	s, _ := p.stage(b)
	var entities [peerAgents]engine.Entity
	var next [peerAgents]int
	for i, stops := range p.stops {
		entities[i], next[i] = s.send(v3(stops[0].X, 0, stops[0].Y), v3(stops[1].X, 0, stops[1].Y), nav.Agent{Acceleration: 8}), 1
	}
	places := store[engine.Transform](s)
	return cpu(func() {
		for tick := range t {
			s.step(1)
			for i, e := range entities {
				place, _ := places.Read(e)
				if t[tick][i] = place.Position.XZ(); t[tick][i].Distance(p.stops[i][next[i]]) < peerArrival {
					next[i] = (next[i] + 1) % peerStops
					edit[nav.Agent](s, e).GoTo(v3(p.stops[i][next[i]].X, 0, p.stops[i][next[i]].Y))
				}
			}
		}
	}) / peerTicks
}

func BenchmarkCrowd(b *testing.B) {
	scene, t := newPeerScene(), new(tracks)
	for b.Loop() {
		b.ReportMetric(scene.tickTime(b, t), "ms/tick")
	}
	arrivals, overlap := scene.judge(t)
	b.ReportMetric(float64(arrivals), "arrivals")
	b.ReportMetric(overlap, "overlap-m")
}

func BenchmarkTile(b *testing.B) {
	scene := newPeerScene()
	for b.Loop() {
		b.ReportMetric(scene.tileTime(b), "ms/tile")
	}
}

// BenchmarkPeerDetour runs the scene on Recast and Detour and then here. It is what `make bench-peers` prints.
func BenchmarkPeerDetour(b *testing.B) {
	dir, scene := b.TempDir(), newPeerScene()
	program, sceneFile, trackFile := filepath.Join(dir, "detour"), filepath.Join(dir, "scene.txt"), filepath.Join(dir, "tracks")
	build := exec.Command("g++", "-O2", "testdata/detour_bench.cpp", "-I/usr/include/recastnavigation", "-lDetourCrowd", "-lDetour", "-lRecast", "-o", program)
	if out, err := build.CombinedOutput(); err != nil {
		b.Skipf("Detour's benchmark does not build; `make bench-peers` installs what it needs: %v\n%s", err, out)
	}
	if err := os.WriteFile(sceneFile, scene.text(), 0o644); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		var theirTile, theirTick float64
		out, err := exec.Command(program, sceneFile, trackFile).CombinedOutput()
		if _, scanErr := fmt.Sscanf(string(out), "detour tile_ms=%f tick_ms=%f", &theirTile, &theirTick); err != nil || scanErr != nil {
			b.Fatalf("Detour: %v, %v\n%s", err, scanErr, out)
		}
		t := new(tracks)
		data, err := os.ReadFile(trackFile)
		if err = cmp.Or(err, binary.Read(bytes.NewReader(data), binary.NativeEndian, t)); err != nil {
			b.Fatal(err)
		}
		theirArrivals, theirOverlap := scene.judge(t)
		tile, tick := scene.tileTime(b), scene.tickTime(b, t)
		arrivals, overlap := scene.judge(t)
		fmt.Printf("%srengine tile_ms=%.4f tick_ms=%.4f\n", out, tile, tick)
		fmt.Printf("nav/crowd ratio=%.3f arrivals=%d detour_arrivals=%d overlap_m=%.3f detour_overlap_m=%.3f\n", tick/theirTick, arrivals, theirArrivals, overlap, theirOverlap)
		fmt.Printf("nav/rebuild ratio=%.3f\n", tile/theirTile)
	}
}
