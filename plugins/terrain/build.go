package terrain

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/zeebo/xxh3"

	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/plugins/terrain/internal/support"
	"rengine/plugins/terrain/internal/voxel"
)

// A chart is a map as it is before play. It never changes.
type chart struct {
	land
	// recipe is the stored form of the Terrain that it was made from.
	recipe     []byte
	hash       uint64
	mass       int64
	friction   float32
	layers     uint32
	difference *voxel.Difference
}

// A builder makes charts. It keeps steps of the last one, so that a brush stroke or its undoing costs only the strokes after it.
// What it keeps changes no result.
type builder struct {
	assets *asset.Server
	// start is the stored form of all before the edits, and sources the assets that went into that.
	start   []byte
	sources sources
	edits   []Command
	stages  []stage // the first has no edits
	editor  voxel.Editor
	// wanted are the assets of the last Terrain, and found what they were then.
	wanted Terrain
	found  sources
}

type stage struct {
	land
	edits int
}

type sources struct {
	heightmap *asset.Texture
	models    []*asset.Model
}

func (s sources) same(o sources) bool {
	return s.heightmap == o.heightmap && slices.Equal(s.models, o.models)
}

const (
	mostStages = 24
	// mostEditWork bounds the voxels that a map's edits may cover, and so the time that it takes to load.
	mostEditWork = 1 << 31
)

// build takes a Terrain that is filled.
func (b *builder) build(t *Terrain) (*chart, error) {
	if err := t.check(); err != nil {
		return nil, err
	}
	from, err := b.fetch(t)
	if b.wanted, b.found = (Terrain{Ground: Ground{Heightmap: t.Ground.Heightmap}, Models: slices.Clone(t.Models)}), from; err != nil {
		return nil, err
	}
	if start := encode(t.codeStart); !bytes.Equal(start, b.start) || !from.same(b.sources) {
		first, err := b.lay(t, from)
		if err != nil {
			return nil, err
		}
		b.start, b.sources, b.edits, b.stages = start, from, nil, []stage{{land: first}}
	}
	l, err := b.edit(t.Edits)
	if err != nil {
		return nil, err
	}
	c := &chart{land: l, recipe: encode(t.code), mass: l.standing(), friction: t.Friction, layers: t.Layers, difference: voxel.NewDifference(l.grid)}
	c.hash = xxh3.HashSeed(c.recipe, l.grid.Hash())
	return c, nil
}

// stale reports whether an asset of the last Terrain has changed since it was built.
func (b *builder) stale() bool {
	now, _ := b.fetch(&b.wanted)
	return !now.same(b.found)
}

// fetch waits for the assets. Its errors leave out why one failed, which the asset server logs in words that differ from build to build.
func (b *builder) fetch(t *Terrain) (from sources, err error) {
	if t.Ground.Heightmap.ID != 0 {
		if from.heightmap, err = asset.Wait(b.assets, t.Ground.Heightmap); err != nil {
			return from, errors.New("the image in Ground.Heightmap cannot be loaded")
		}
	}
	for i, m := range t.Models {
		model, err := asset.Wait(b.assets, m.Asset)
		if err != nil {
			return from, fmt.Errorf("the Asset of Models[%d] cannot be loaded", i)
		} else if len(model.Voxels.Cells) == 0 {
			return from, fmt.Errorf("the Asset of Models[%d] has no voxels; it must be a MagicaVoxel .vox file", i)
		}
		from.models = append(from.models, model)
	}
	return from, nil
}

// lay makes the ground and the models.
func (b *builder) lay(t *Terrain, from sources) (land, error) {
	size, materials := t.voxels(), slices.Clone(t.Materials)
	l := land{grid: voxel.NewGrid(size), catalogue: newCatalogue(materials, t.VoxelSize), voxelSize: t.VoxelSize}
	l.origin = t.Position.Sub(size.Vec().Mul(fmath.V3(0.5, 0, 0.5)).Scale(t.VoxelSize))
	for i, m := range t.Models {
		if err := cmp.Or(checkPlace("Position", m.Position), l.checkID("Material", m.Material)); err != nil {
			return l, fmt.Errorf("in Models[%d], %w", i, err)
		}
	}
	if generate(&l, &t.Ground, from.heightmap); t.Ground.Caves > 0 {
		b.prune(&l)
	}
	for i, m := range t.Models {
		b.editor.Begin(l.grid)
		materials = l.stamp(&b.editor, m, &from.models[i].Voxels, materials)
		b.editor.Commit()
	}
	l.catalogue = newCatalogue(materials, t.VoxelSize)
	return l, nil
}

// prune takes away the roofs of generated caves that could not stand, so that a new map is at rest.
func (b *builder) prune(l *land) {
	var solver support.Solver
	var cells []voxel.Cell
	for box := range tiles(l.grid.Box(), 256) {
		hanging, _, _ := solver.Check(l.grid, &l.rules, box, math.MaxInt)
		cells = append(cells, l.falling(hanging)...)
	}
	b.editor.Begin(l.grid)
	b.editor.Remove(cells)
	b.editor.Commit()
}

func (b *builder) edit(edits []Command) (land, error) {
	shared, work := 0, 0
	for i, c := range edits {
		first := &b.stages[0]
		if shared == i && i < len(b.edits) && c == b.edits[i] {
			shared++
		} else if err := c.check(first.catalogue); err != nil {
			return land{}, fmt.Errorf("in Edits[%d], %w", i, err)
		}
		if work += first.cost(c); work > mostEditWork {
			return land{}, fmt.Errorf("by Edits[%d] the edits cover over %d voxels", i, mostEditWork)
		}
	}
	b.stages, b.edits = slices.DeleteFunc(b.stages, func(s stage) bool { return s.edits > shared }), slices.Clone(edits)
	last := b.stages[len(b.stages)-1]
	if last.edits == len(edits) {
		return last.land, nil
	}
	l := last.land
	l.grid = l.grid.Clone()
	for _, c := range edits[last.edits:] {
		p := l.plan(c)
		b.editor.Begin(l.grid)
		l.carryOut(&b.editor, c, &p)
		b.editor.Commit()
	}
	if b.stages = append(b.stages, stage{l, len(edits)}); len(b.stages) > mostStages {
		b.thin()
	}
	return l, nil
}

// thin drops the stage that is missed least: the one closest to its neighbours, for its age.
func (b *builder) thin() {
	newest, drop, least := b.stages[len(b.stages)-1].edits, 1, math.MaxInt
	for i := 1; i < len(b.stages)-1; i++ {
		if loss := (b.stages[i+1].edits - b.stages[i-1].edits) << 16 / (newest - b.stages[i].edits); loss < least {
			drop, least = i, loss
		}
	}
	b.stages = slices.Delete(b.stages, drop, drop+1)
}
