package terrain_test

import (
	"fmt"
	"runtime"
	"testing"
	"time"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/terrain"
)

func landscape(size fmath.Vec3) terrain.Terrain {
	return terrain.Terrain{Size: size, Ground: terrain.Ground{
		Height: size.Y / 2, Hills: 8, HillWidth: 48, Terraces: 5, Soil: 1, Bedrock: 1, Caves: 0.4, Crystal: 0.3, Seed: 1,
	}}
}

func arena() terrain.Terrain { return landscape(v3(192, 48, 192)) }

func heap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / 1e6
}

func TestALargeMapFitsIn64MB(t *testing.T) {
	before := heap()
	s := newStageWith(t, unchecked, landscape(v3(256, 64, 256)))
	if s.step(1); heap()-before > 64 {
		t.Errorf("it takes %.1f MB, of which the volume counts %d bytes", heap()-before, s.Bytes())
	}
	runtime.KeepAlive(s)
}

// BenchmarkLoad makes 256 x 64 x 256 m of hills, caves and veins. Its memory is the whole app's.
func BenchmarkLoad(b *testing.B) {
	var used float64
	for b.Loop() {
		before := heap()
		s := newStageWith(b, unchecked, landscape(v3(256, 64, 256)))
		used = heap() - before
		runtime.KeepAlive(s)
	}
	b.ReportMetric(used, "MB")
}

func (s *stage) forget() {
	s.applied, s.changed, s.detached, s.settled, s.impacts, s.buried = nil, nil, nil, nil, nil, nil
}

// somewhere returns a place on the surface, within some metres of the middle.
func (s *stage) somewhere(chance *fmath.Rand, within float32) fmath.Vec3 {
	x, z := chance.Range(-within, within), chance.Range(-within, within)
	return v3(x, s.floor(x, z), z)
}

// BenchmarkCarve times the tick of a carve of radius 3 m, with its support, collision and hash, in the same
// places on two maps in turn. The larger has ten times the area. nav has the same with navigation.
func BenchmarkCarve(b *testing.B) {
	stages := [2]*stage{newStageWith(b, unchecked, landscape(v3(80, 48, 80))), newStageWith(b, unchecked, landscape(v3(256, 48, 256)))}
	var spent [2]time.Duration
	var starts [2][]byte
	for i, s := range stages {
		withoutBodies(s)
		s.rest()
		starts[i] = s.app.Snapshot()
	}
	chance := fmath.NewRand(1, "carves")
	for b.Loop() {
		carve := terrain.Carve(terrain.Sphere(stages[0].somewhere(&chance, 30), 3))
		for i, s := range stages {
			s.send(carve)
			start := time.Now()
			s.must(s.app.Step())
			spent[i] += time.Since(start)
			if s.forget(); s.app.Tick()%40 == 0 {
				s.must(s.app.Restore(starts[i]))
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(spent[1].Microseconds())/1000/float64(b.N), "ms/carve")
	b.ReportMetric(float64(spent[1])/float64(spent[0]), "large/small")
}

// ravage runs ticks with a carve, a fill and a blast of radius 2.5 m in each three seconds.
func (s *stage) ravage(chance *fmath.Rand, ticks int, within float32) {
	for range ticks {
		if tick := s.app.Tick(); tick%engine.TickRate == 0 {
			shape := terrain.Sphere(s.somewhere(chance, within), 2.5)
			blast := terrain.Fracture(shape, 4)
			blast.Velocity.Y = 5
			s.send([]terrain.Command{terrain.Carve(shape), terrain.Fill(shape, terrain.Rock), blast}[tick/engine.TickRate%3])
		}
		s.step(1)
		s.forget()
	}
}

// BenchmarkBattle plays 192 x 48 x 192 m on one thread, with debris in flight most of the time.
func BenchmarkBattle(b *testing.B) {
	const seconds = 30
	s, chance := newStageWith(b, unchecked, arena()), fmath.NewRand(1, "battle")
	s.rest()
	for b.Loop() {
		s.ravage(&chance, seconds*engine.TickRate, 90)
	}
	b.ReportMetric(seconds*float64(b.N)/b.Elapsed().Seconds(), "x-real-time")
}

// BenchmarkWrecked measures a map after 900 carves, about a match's worth.
func BenchmarkWrecked(b *testing.B) {
	s, chance := newStageWith(b, unchecked, arena()), fmath.NewRand(1, "wreck")
	withoutBodies(s)
	for range 900 {
		s.do(terrain.Carve(terrain.Sphere(s.somewhere(&chance, 90), 2.5)))
	}
	s.rest()
	sized := func(name string, write func([]byte) []byte) {
		b.Run(name, func(b *testing.B) {
			data := write(nil)
			for b.Loop() {
				data = write(data[:0])
			}
			b.ReportMetric(float64(len(data))/1000, "kB")
		})
	}
	sized("snapshot", s.app.AppendSnapshot)
	sized("difference", s.AppendDifference)
	b.Run("quiet tick", func(b *testing.B) {
		for b.Loop() {
			s.must(s.app.Step())
		}
	})
	var lines [1024][2]fmath.Vec3
	for i := range lines {
		from := s.somewhere(&chance, 70).Add(v3(0, 2, 0))
		to := from.Add(fmath.QuatAxisAngle(fmath.Up(), float32(i)).Rotate(v3(20, 0, 0)))
		lines[i] = [2]fmath.Vec3{from, v3(to.X, s.floor(to.X, to.Z)+1, to.Z)}
	}
	for _, query := range []struct {
		name string
		ask  func(from, to fmath.Vec3)
	}{
		{"Visible 20 m", func(from, to fmath.Vec3) { s.Visible(from, to) }},
		{"Raycast 20 m", func(from, to fmath.Vec3) { s.Raycast(from, to.Sub(from), 20) }},
		{"Floor", func(from, _ fmath.Vec3) { s.Floor(from) }},
	} {
		b.Run(query.name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				query.ask(lines[i%len(lines)][0], lines[i%len(lines)][1])
			}
		})
	}
}

// BenchmarkTriangles asks for what a character touches, and for a tile of the GPU class.
func BenchmarkTriangles(b *testing.B) {
	s, chance := newStageWith(b, unchecked, landscape(v3(64, 48, 64))), fmath.NewRand(1, "boxes")
	for _, size := range []fmath.Vec3{v3(1, 2, 1), v3(8, 8, 8)} {
		var boxes [64]fmath.AABB
		for i := range boxes {
			boxes[i] = fmath.AABBAround(s.somewhere(&chance, 24).Add(v3(0, 0.9, 0)), size)
		}
		b.Run(fmt.Sprint(size.X, " m"), func(b *testing.B) {
			var triangles [][3]fmath.Vec3
			count := 0
			for i := 0; b.Loop(); i++ {
				triangles = terrain.Triangles(*s.Volume, boxes[i%len(boxes)], triangles[:0])
				count += len(triangles)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(count), "ns/triangle")
		})
	}
}
