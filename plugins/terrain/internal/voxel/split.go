package voxel

import (
	"cmp"
	"slices"
)

// Shards breaks cells that are in order into connected groups about size voxels across, each in order.
// The cracks run between scattered seeds, so the same place always breaks in the same way.
func Shards(cells []Cell, size int) [][]Cell {
	var shards [][]Cell
	for _, group := range groupBy(cells, func(i int) uint64 { return nearestSeed(cells[i].Point(), size) }) {
		shards = append(shards, connected(group)...)
	}
	return shards
}

// Crumbs breaks cells that are in order into those of each cube two voxels across.
func Crumbs(cells []Cell) [][]Cell {
	return groupBy(cells, func(i int) uint64 {
		p := cells[i].Point()
		return uint64(CellAt(Point{p.X / 2, p.Y / 2, p.Z / 2}, Air))
	})
}

func groupBy(cells []Cell, key func(i int) uint64) (groups [][]Cell) {
	places := map[uint64]int{}
	for i, c := range cells {
		k := key(i)
		at, known := places[k]
		if !known {
			at, places[k], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[at] = append(groups[at], c)
	}
	return groups
}

// nearestSeed looks among the eight nearest cubes of a lattice, each of which has a seed near its middle.
func nearestSeed(p Point, size int) (seed uint64) {
	const fine = 16
	low, least := Point{(p.X + size/2) / size, (p.Y + size/2) / size, (p.Z + size/2) / size}, 1<<30
	for i := range 8 {
		cube := low.Add(Point{i & 1, i >> 1 & 1, i >> 2})
		h := Mix(uint64(cube.X)<<40 | uint64(cube.Y)<<20 | uint64(cube.Z))
		apart := func(at, cube int, chance uint64) int {
			d := ((cube-1)*fine+3+int(chance&255)*10>>8)*size - at*fine - fine/2
			return d * d
		}
		if d := apart(p.X, cube.X, h) + apart(p.Y, cube.Y, h>>8) + apart(p.Z, cube.Z, h>>16); d < least {
			least, seed = d, h
		}
	}
	return seed
}

func connected(cells []Cell) [][]Cell {
	parents := make([]int, len(cells))
	root := func(i int) int {
		for ; parents[i] != i; i = parents[i] {
			parents[i] = parents[parents[i]]
		}
		return i
	}
	for i, c := range cells {
		parents[i] = i
		for _, back := range [3]Point{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}} {
			p := c.Point().Sub(back)
			if min(p.X, p.Y, p.Z) < 0 {
				continue
			}
			if k, found := slices.BinarySearchFunc(cells[:i], CellAt(p, Air), func(a, b Cell) int { return cmp.Compare(a>>16, b>>16) }); found {
				parents[root(k)] = root(i)
			}
		}
	}
	return groupBy(cells, func(i int) uint64 { return uint64(root(i)) })
}

// Neighbourhoods sorts cells, and parts them by the square of 32 columns that each is in. So the box around a group is small.
func Neighbourhoods(cells []Cell) [][]Cell {
	slices.Sort(cells)
	return groupBy(cells, func(i int) uint64 {
		p := cells[i].Point()
		return uint64(CellAt(Point{X: p.X / 32, Z: p.Z / 32}, Air))
	})
}
