package view

import (
	"runtime"
	"sync"
	"sync/atomic"

	"rengine/engine/asset"
	"rengine/plugins/terrain/internal/voxel"
)

// A mesher brings the meshes from one state of the volume to a later one, off the frame's thread.
// All the chunks of one batch are shown together, so no crack opens between an old mesh and a new.
type mesher struct {
	// last is what the latest batch was made from, and done is nil unless that has yet to be taken.
	last source
	done chan []chunkMesh
}

type chunkMesh struct {
	number int
	mesh   *asset.Mesh
}

// start begins a batch if the volume has changed and none is under way.
func (m *mesher) start(style *style, shown *voxel.Shown) {
	before := m.last
	if m.done != nil || before.grid != nil && before.grid.Hash() == shown.Grid.Hash() && before.base == shown.Map {
		return
	}
	next, done := source{style: style, grid: shown.Grid.Clone(), base: shown.Map, origin: style.bounds.Min}, make(chan []chunkMesh, 1)
	m.last, m.done = next, done
	go func() { done <- remesh(&before, &next) }()
}

// take returns the batch if it is ready.
func (m *mesher) take() []chunkMesh {
	if len(m.done) == 0 {
		return nil
	}
	return m.wait()
}

func (m *mesher) wait() (batch []chunkMesh) {
	if m.done != nil {
		batch, m.done = <-m.done, nil
	}
	return batch
}

// remesh makes the meshes of all chunks that differ between two sources, of which the first may be empty.
func remesh(before, next *source) (batch []chunkMesh) {
	for number, isStale := range staleChunks(before, next) {
		if isStale {
			batch = append(batch, chunkMesh{number, new(asset.Mesh)})
		}
	}
	const chunksAThread = 32
	var taken atomic.Int64
	var threads sync.WaitGroup
	for range min(1+len(batch)/chunksAThread, runtime.GOMAXPROCS(0)) {
		threads.Go(func() {
			var l loom
			for i := int(taken.Add(1)) - 1; i < len(batch); i = int(taken.Add(1)) - 1 {
				l.weave(next, next.grid.ChunkBox(batch[i].number), batch[i].mesh)
			}
		})
	}
	threads.Wait()
	return batch
}

func staleChunks(before, next *source) []bool {
	g := next.grid
	stale := make([]bool, g.Len())
	mark := func(box voxel.Box) {
		box = box.Grow(influence).Clip(g.Box())
		for z := box.Min.Z &^ 15; z < box.Max.Z; z += voxel.Side {
			for x := box.Min.X &^ 15; x < box.Max.X; x += voxel.Side {
				for y := box.Min.Y &^ 15; y < box.Max.Y; y += voxel.Side {
					stale[g.Number(voxel.Point{X: x, Y: y, Z: z})] = true
				}
			}
		}
	}
	if before.grid == nil {
		mark(g.Box())
		return stale
	}
	g.Differences(before.grid, mark)
	next.base.Differences(before.base, mark)
	return stale
}
