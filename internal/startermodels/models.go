package main

import (
	"rengine/engine/fmath"
	"rengine/internal/forge/lowpoly"
)

type model = lowpoly.Model

var (
	dark            fmath.Color
	v3, ring, place = fmath.V3, lowpoly.Ring, lowpoly.Place
)

func even(size float32) fmath.Vec3 { return v3(size, size, size) }

// hero is a robot 1.3 m tall that stands on the origin and faces -Z.
func hero() *model {
	const shell, trim, joint = 0xf7f4ec, 0xff6b35, 0x39415a
	m := &model{}
	body := m.Surface("shell", 0.4, dark)
	body.Pill(v3(0, 0.88, 0), v3(0.4, 0.29, 0.32), 0.22, shell)
	body.Pill(v3(0, 0.4, 0), v3(0.26, 0.23, 0.21), 0.17, trim)
	body.Pill(v3(0, 0.87, -0.21), v3(0.3, 0.18, 0.14), 0.13, 0x1b2238)
	body.Pill(v3(0, 0.43, 0.24), v3(0.17, 0.15, 0.09), 0.07, joint)
	body.Pill(v3(0, 1.22, 0), v3(0.02, 0.1, 0.02), 0.02, joint)
	lamps := m.Surface("lamps", 0.3, fmath.Hex(0x6ff3ff))
	lamps.Pill(v3(0, 1.35, 0), even(0.06), 0.06, 0x6ff3ff)
	for _, side := range []float32{-1, 1} {
		mirror := v3(side, 1, 1)
		body.Pill(v3(0.41, 0.88, 0).Mul(mirror), v3(0.06, 0.11, 0.11), 0.06, trim)
		body.Pill(v3(0.34, 0.4, 0).Mul(mirror), v3(0.07, 0.15, 0.08), 0.07, shell)
		body.Pill(v3(0.14, 0.09, -0.03).Mul(mirror), v3(0.1, 0.09, 0.16), 0.08, joint)
		lamps.Pill(v3(0.12, 0.88, -0.33).Mul(mirror), v3(0.04, 0.07, 0.04), 0.04, 0x6ff3ff)
	}
	return m
}

// gem is 0.8 m tall, about the origin.
func gem() *model {
	m, random := &model{}, fmath.NewRand(1, "gem")
	m.Surface("gem", 0.25, fmath.Hex(0xb86a00)).Lathe(&random, fmath.Mat4Identity(), 6, 0.2,
		ring(0, 0.32, 0, 0xfff0a0), ring(0.24, 0.32, 0, 0xffd23c), ring(0.42, 0.1, 0, 0xffb01f), ring(0, -0.48, 0, 0))
	return m
}

// island has a level top of radius 4 m about the origin.
func island() *model {
	m, random := &model{}, fmath.NewRand(1, "island")
	ground := m.Surface("ground", 0.95, dark)
	ground.Lathe(&random, fmath.Mat4Identity(), 15, 0.05,
		ring(0, 0, 0, 0x7cc254), ring(1.5, 0, 0, 0x7cc254), ring(2.8, 0, 0, 0x76be52), ring(3.9, 0, 0, 0x68b14b),
		ring(4.2, -0.16, 0.05, 0x4f9a45), ring(4.12, -0.5, 0.08, 0x3f7f3f), ring(3.6, -0.5, 0, 0))
	ground.Lathe(&random, fmath.Mat4Identity(), 11, 0.16,
		ring(3.95, -0.35, 0, 0xc08d5c), ring(3.75, -1.3, 0.2, 0xa87650), ring(3.1, -2.2, 0.3, 0x94858a),
		ring(2.2, -3.4, 0.35, 0x7d7790), ring(1.1, -4.5, 0.3, 0x6c6a8a), ring(0, -5.8, 0.3, 0))
	scatter := func(inner, outer float32) fmath.Vec3 {
		spot := fmath.V2(random.Range(inner, outer), 0).Rotate(random.Range(0, fmath.Tau))
		return v3(spot.X, 0, spot.Y)
	}
	for range 22 {
		tuft := scatter(1.2, 3.8)
		for range 3 {
			lean := fmath.QuatEuler(v3(random.Range(0.1, 0.5), random.Range(0, fmath.Tau), 0))
			blade := fmath.Mat4Compose(tuft, lean, even(random.Range(0.7, 1.2)))
			ground.Lathe(&random, blade, 3, 0.1, ring(0, 0.26, 0, 0x8ed45e), ring(0.055, -0.03, 0, 0))
		}
	}
	for i := range 14 {
		spot, petal := place(scatter(1.8, 3.7), even(1)), []uint32{0xffffff, 0xff8fb1, 0xffe066}[i%3]
		ground.Lathe(&random, spot, 3, 0, ring(0.012, 0.15, 0, 0x4f9a45), ring(0.012, 0, 0, 0))
		ground.Lathe(&random, spot, 5, 0.05, ring(0, 0.2, 0, petal), ring(0.085, 0.18, 0, petal), ring(0, 0.13, 0, 0))
	}
	for range 3 {
		ground.Lump(&random, place(scatter(3.2, 3.7), v3(1, 0.6, 0.8).Scale(random.Range(0.16, 0.3))), 5, 0xc3c6cf, 0x9a9eae)
	}
	return m
}

// raft is a stone disc with a level top of radius 1.5 m, held up by a crystal.
func raft() *model {
	m, random := &model{}, fmath.NewRand(1, "raft")
	m.Surface("stone", 0.8, dark).Lathe(&random, fmath.Mat4Identity(), 10, 0.06,
		ring(0, 0, 0, 0xf0e2c4), ring(0.9, 0, 0, 0xdcc9a4), ring(1.5, 0, 0, 0xff8a4c), ring(1.62, -0.14, 0, 0xb9a98e),
		ring(1.4, -0.42, 0, 0x8e8494), ring(0, -0.6, 0, 0))
	m.Surface("crystal", 0.3, fmath.Hex(0x2fb8d8)).Lathe(&random, fmath.Mat4Identity(), 5, 0.3,
		ring(0.4, -0.5, 0, 0x6ff3ff), ring(0.5, -0.8, 0, 0x6ff3ff), ring(0, -1.6, 0, 0))
	return m
}

func trunk(wood *lowpoly.Surface, random *fmath.Rand, height float32) {
	const bark = 0x8a5a3c
	wood.Lathe(random, fmath.Mat4Identity(), 6, 0.15, ring(0.12, height, 0.02, bark), ring(0.17, 0.35, 0.02, bark), ring(0.3, -0.05, 0.02, 0))
}

// tree is in blossom, 3.3 m tall.
func tree() *model {
	m, random := &model{}, fmath.NewRand(1, "tree")
	wood := m.Surface("tree", 0.9, dark)
	trunk(wood, &random, 1.9)
	for _, crown := range []fmath.Vec4{{Y: 2.4, W: 0.95}, {X: 0.75, Y: 1.95, Z: 0.2, W: 0.62}, {X: -0.65, Y: 2, Z: 0.35, W: 0.68}, {Y: 2, Z: -0.7, W: 0.6}} {
		wood.Lump(&random, place(crown.XYZ(), even(crown.W)), 7, 0xffb3c9, 0xf58bb0)
	}
	return m
}

// pine is 3.4 m tall.
func pine() *model {
	m, random := &model{}, fmath.NewRand(1, "pine")
	wood := m.Surface("pine", 0.9, dark)
	trunk(wood, &random, 1)
	for _, tier := range []struct {
		radius, height float32
		color          uint32
	}{{1.1, 0.75, 0x2f8f5b}, {0.85, 1.45, 0x38a066}, {0.58, 2.15, 0x47b072}} {
		wood.Lathe(&random, place(v3(0, tier.height, 0), even(1)), 7, 0.12,
			ring(0, 1.3, 0.03, tier.color), ring(tier.radius, 0, 0.07, 0x277a52), ring(0, 0.1, 0, 0))
	}
	return m
}

// cloud is about 7 m long. It glows a little, as light that has passed through it would.
func cloud() *model {
	m, random := &model{}, fmath.NewRand(1, "cloud")
	puffs := m.Surface("cloud", 1, fmath.Hex(0x8a8f9c))
	for _, puff := range []fmath.Vec4{{Y: 0.3, W: 1.7}, {X: 1.8, Z: 0.3, W: 1.25}, {X: -1.7, Z: -0.2, W: 1.35}, {X: 3, Y: -0.2, W: 0.8}, {X: -2.9, Y: -0.25, Z: 0.3, W: 0.8}, {X: -0.4, Y: -0.15, Z: 1.3, W: 1.1}} {
		puffs.Lump(&random, place(puff.XYZ(), v3(1, 0.7, 1).Scale(puff.W)), 8, 0xffffff, 0xf0f3ff)
	}
	return m
}
