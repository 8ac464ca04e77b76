package vulkan

import (
	"math"
	"slices"
	"testing"

	"rengine/engine/fmath"
	"rengine/internal/vk"
	"rengine/plugins/render/internal/snapshot"
)

func randomView(random *fmath.Rand) *view {
	turn := fmath.QuatAxisAngle(random.Direction(), random.Range(0, 6))
	camera := snapshot.Camera{
		Eye: random.Direction().Scale(50), Right: turn.Rotate(fmath.Right()), Up: turn.Rotate(fmath.Up()), Forward: turn.Rotate(fmath.Forward()),
		HalfHeight: random.Range(0.2, 2), Near: 0.1, Far: 1000, Viewport: fmath.V4(0, 0, 1, 1),
	}
	if camera.Orthographic = random.Chance(0.3); camera.Orthographic {
		camera.HalfHeight *= 10
	}
	v, _ := newView(&camera, vk.Extent2D{Width: 1600, Height: 900})
	return &v
}

// pointIn returns a point in sight, its place on screen from 0 to 1, and its depth.
func pointIn(v *view, random *fmath.Rand, farthest float32) (point fmath.Vec3, screen fmath.Vec2, depth float32) {
	screen, depth = fmath.V2(random.Range(0.001, 0.999), random.Range(0.001, 0.999)), v.Near+0.01+farthest*fmath.Pow(random.Float32(), 3)
	half := v.halfAt(depth)
	return v.Eye.Add(v.Forward.Scale(depth)).Add(v.Right.Scale(half.X * (2*screen.X - 1))).Add(v.Up.Scale(half.Y * (1 - 2*screen.Y))), screen, depth
}

func TestClustersListEveryLightThatReachesAPoint(t *testing.T) {
	random := fmath.NewRand(1, "clusters")
	var c clusters
	reached, listed := 0, 0
	for range 30 {
		v := randomView(&random)
		lights := make([]snapshot.Light, 200)
		for i := range lights {
			place, _, _ := pointIn(v, &random, 100)
			lights[i] = snapshot.Light{Position: place.Add(random.Direction().Scale(5)), InverseRange2: 1 / random.Range(1, 60), ConeBias: 1}
			if i%2 == 0 {
				lights[i].Direction, lights[i].ConeScale, lights[i].ConeBias = random.Direction(), 3, -3*random.Range(0.1, 0.95)
			}
		}
		c.build(v, lights)
		for range 300 {
			point, screen, depth := pointIn(v, &random, 100)
			slice := min(max(int(math.Floor(math.Log2(float64(depth))*slicesPerDoubling+sliceBias)), 0), sliceCount-1)
			cluster := int(screen.X*tilesX) + tilesX*(int(screen.Y*tilesY)+tilesY*slice)
			list := c.table[c.table[cluster]:c.table[cluster+1]]
			listed += len(list)
			for i, l := range lights {
				offset := point.Sub(l.Position)
				if offset.LengthSquared()*l.InverseRange2 < 0.99 && offset.Normalize().Dot(l.Direction)*l.ConeScale+l.ConeBias > 0.01 {
					if reached++; !slices.Contains(list, uint32(i)) {
						t.Fatalf("light %+v reaches %v but is not in its cluster", l, point)
					}
				}
			}
		}
	}
	if reached == 0 || listed > 4*reached {
		t.Errorf("clusters listed %d lights where %d reach", listed, reached)
	}
}

func TestWhatIsInSightIsNotCulledAndLiesInACascade(t *testing.T) {
	random := fmath.NewRand(1, "cascades")
	for i := range 60 {
		v, count := randomView(&random), 2+i%3
		planes := frustumOf(v.matrix)
		shadows := fitCascades(v, &snapshot.Sun{Toward: random.Direction()}, 60, count, 1024, fmath.AABB{})
		for range 100 {
			point, _, _ := pointIn(v, &random, 59)
			bounds := []snapshot.Box{{Center: point}, {Center: v.Eye.Scale(2).Sub(point)}}
			if got := planes.cull(nil, []uint32{0, 1}, bounds); !slices.Equal(got, []uint32{0}) {
				t.Fatalf("of a point before the camera and one behind it, %v passed", got)
			}
			covered := false
			for cascade := range count {
				p := shadows.matrix(cascade).Point(point)
				covered = covered || max(fmath.Abs(p.X), fmath.Abs(p.Y)) < 0.98 && p.Z >= 0 && p.Z <= 1
			}
			if !covered {
				t.Fatalf("%v is in none of %d cascades", point, count)
			}
		}
	}
}
