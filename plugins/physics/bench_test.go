//go:build unix

package physics_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"syscall"
	"testing"
	"time"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/internal/testenv"
)

const sceneSteps = 600

// cpuPerStep returns the milliseconds of the process's CPU time that a whole tick takes, hash included.
func (s *stage) cpuPerStep(steps int) float64 {
	used := func() time.Duration {
		var usage syscall.Rusage
		s.must(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	before := used()
	s.step(steps)
	return (used() - before).Seconds() * 1000 / float64(steps)
}

func runPyramid(b *testing.B) (milliseconds, driftMillimetres float64) {
	s := newStage(b)
	s.floor()
	boxes := s.pyramid(15, fmath.Vec3{})
	top := boxes[len(boxes)-1]
	start := s.position(top)
	return s.cpuPerStep(sceneSteps), 1000 * float64(s.position(top).Distance(start))
}

func runPile(b *testing.B) (milliseconds float64, escaped int) {
	s := newStage(b)
	s.floor()
	bodies := s.pile()
	milliseconds = s.cpuPerStep(sceneSteps)
	var height, speed float32
	for _, e := range bodies {
		p := s.position(e)
		if height, speed = height+p.Y, speed+s.velocity(e).Length(); !(p.Y >= 0 && fmath.Abs(p.X) <= 16 && fmath.Abs(p.Z) <= 16) {
			escaped++
		}
	}
	b.ReportMetric(float64(height)/float64(len(bodies)), "mean-y")
	b.ReportMetric(float64(speed)/float64(len(bodies)), "mean-speed")
	return milliseconds, escaped
}

func BenchmarkPyramid(b *testing.B) {
	for b.Loop() {
		milliseconds, drift := runPyramid(b)
		b.ReportMetric(milliseconds, "ms/step")
		b.ReportMetric(drift, "drift-mm")
	}
}

func BenchmarkPile(b *testing.B) {
	for b.Loop() {
		milliseconds, escaped := runPile(b)
		b.ReportMetric(milliseconds, "ms/step")
		b.ReportMetric(float64(escaped), "escaped")
	}
}

// BenchmarkPileWorkers gives how many times faster two workers are than one, by the clock.
func BenchmarkPileWorkers(b *testing.B) {
	for b.Loop() {
		var stages [2]*stage
		var times [2]time.Duration
		for i := range stages {
			stages[i] = newStageWith(b, engine.Config{Workers: i + 1})
			stages[i].floor()
			stages[i].pile()
		}
		for range 10 { // in turns, so that both see the same machine
			for i, s := range stages {
				start := time.Now()
				s.step(sceneSteps / 20)
				times[i] += time.Since(start)
			}
		}
		b.ReportMetric(times[0].Seconds()/times[1].Seconds(), "speedup")
	}
}

// BenchmarkTenTimesTheBodies gives the cost of a body among 12,400 over its cost among 1,240.
func BenchmarkTenTimesTheBodies(b *testing.B) {
	cost := func(pyramids int) float64 {
		s := newStage(b)
		s.floor()
		for i := range pyramids {
			s.pyramid(15, v3(float32(i%4*20-30), 0, float32(i/4*20-20)))
		}
		s.step(20)
		return s.cpuPerStep(100) / float64(pyramids)
	}
	for b.Loop() {
		b.ReportMetric(cost(10)/cost(1), "ratio")
	}
}

// BenchmarkPeerBullet runs both scenes on Bullet and then here. It is what `make bench-peers` prints.
func BenchmarkPeerBullet(b *testing.B) {
	source, program := filepath.Join(testenv.Root(b), "..", "shared", "peers", "bullet_bench.cpp"), filepath.Join(b.TempDir(), "bullet")
	if _, err := os.Stat(source); err != nil {
		testenv.Missing(b, "Bullet's side of the race, at "+source)
	}
	if out, err := exec.Command("g++", "-O2", source, "-I/usr/include/bullet", "-lBulletDynamics", "-lBulletCollision", "-lLinearMath", "-o", program).CombinedOutput(); err != nil {
		b.Skipf("Bullet's benchmark does not build; `make bench-peers` installs what it needs: %v\n%s", err, out)
	}
	bullet := func(scene string) float64 {
		out, err := exec.Command(program, scene).Output()
		found := regexp.MustCompile(`mean_ms=([0-9.]+)`).FindSubmatch(out)
		if err != nil || found == nil {
			b.Fatalf("Bullet: %v\n%s", err, out)
		}
		fmt.Printf("%s", out)
		milliseconds, _ := strconv.ParseFloat(string(found[1]), 64)
		return milliseconds
	}
	for b.Loop() {
		theirs := bullet("pyramid")
		ours, drift := runPyramid(b)
		fmt.Printf("rengine pyramid mean_ms=%.2f\nphysics/pyramid ratio=%.3f drift_mm=%.1f\n", ours, ours/theirs, drift)
		theirs = bullet("pile")
		ours, escaped := runPile(b)
		fmt.Printf("rengine pile mean_ms=%.2f\nphysics/pile ratio=%.3f escaped=%d\n", ours, ours/theirs, escaped)
	}
}
