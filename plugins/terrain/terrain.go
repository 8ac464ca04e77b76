package terrain

import (
	"cmp"
	"fmt"

	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/plugins/terrain/internal/voxel"
)

// Terrain is the component that describes the map: its Ground, then its Models, then its Edits. A world has one.
// Changing it makes the volume anew, which undoes all that play has done. Its entity's Transform is not used.
//
// A size, VoxelSize, Friction or Layers of zero counts as its default.
type Terrain struct {
	// Position is the middle of the volume's bottom, and Size its width, height and depth.
	Position fmath.Vec3
	Size     fmath.Vec3 `rengine:"default=64 32 64"`
	// VoxelSize is the edge of a voxel, in metres.
	VoxelSize float32 `rengine:"default=0.5,min=0.1,max=4"`
	// Materials are DefaultMaterials if there are none.
	Materials []Material
	Ground    Ground
	Models    []Model
	// Edits are applied in order. The editor's brushes add to them. Here Fracture carves, and Freeze lasts.
	Edits []Command
	// Friction and Layers are as a physics.Collider's, for the terrain and all that falls from it.
	Friction float32 `rengine:"default=0.8,min=0"`
	Layers   uint32  `rengine:"default=1"`
}

// Ground is the generator that a map starts from. Its zero value is no ground at all.
// Heights are in metres above the volume's bottom, and the sources of height add up.
type Ground struct {
	// Height is that of level ground.
	Height float32 `rengine:"default=8"`
	// Hills is about how far seeded noise takes the ground above and below that.
	Hills float32 `rengine:"min=0"`
	// HillWidth is about how wide a hill is. Zero counts as 32.
	HillWidth float32 `rengine:"default=32,min=0"`
	// Ridges turns round hills, at 0, into sharp crests, at 1.
	Ridges float32 `rengine:"min=0,max=1"`
	// Heightmap is an image, of 8 or 16 bits, that is stretched over the map with its top towards -Z.
	// Its red adds from nothing to HeightmapScale.
	Heightmap      asset.Handle[asset.Texture]
	HeightmapScale float32 `rengine:"default=16"`
	// Heights are stretched over the map in the same way, in rows of HeightsWidth. They are for a script's own generator.
	Heights      []float32
	HeightsWidth int32 `rengine:"min=0"`
	// Terraces, unless zero, turns slopes into plateaus and cliffs of this height.
	Terraces float32 `rengine:"min=0"`
	// Soil is the depth of Soil over the Rock, where the ground is not steep, and Bedrock the height of that under it.
	Soil    float32 `rengine:"default=1,min=0"`
	Bedrock float32 `rengine:"default=1,min=0"`
	// Caves and Crystal, from 0 to 1, are how much of the rock is tunnels, and veins of Crystal.
	Caves   float32 `rengine:"min=0,max=1"`
	Crystal float32 `rengine:"min=0,max=1"`
	// Seed chooses the hills, caves and veins. The run's seed does not.
	Seed uint64
	// Mirror makes those the same after half a turn about the map's middle, for two teams.
	Mirror bool
}

// Model puts the voxels of a MagicaVoxel file in the map, one for one.
type Model struct {
	Asset asset.Handle[asset.Model]
	// Position is that of the middle of its bottom, in the world.
	Position fmath.Vec3
	// Turns are quarter turns about the vertical, anticlockwise from above.
	Turns int32
	// Material is what it is made of; none is Rock. Each of the file's colours becomes a copy of that material,
	// added after the others, unless Plain is set. Once there are 255, the nearest colour is used.
	Material MaterialID
	Plain    bool
}

const (
	mostMaterials = 255
	mostModels    = 4096
	mostEdits     = 1 << 16
	mostHeights   = 1 << 22
)

// filled returns it with defaults in place of zeros.
func (t Terrain) filled() Terrain {
	t.Size = fmath.V3(cmp.Or(t.Size.X, 64), cmp.Or(t.Size.Y, 32), cmp.Or(t.Size.Z, 64))
	t.VoxelSize, t.Friction, t.Layers = cmp.Or(t.VoxelSize, 0.5), cmp.Or(t.Friction, 0.8), cmp.Or(t.Layers, 1)
	t.Ground.HillWidth = cmp.Or(t.Ground.HillWidth, 32)
	if len(t.Materials) == 0 {
		t.Materials = DefaultMaterials()
	}
	return t
}

func (t *Terrain) voxels() voxel.Point {
	count := func(size float32) int { return max(fmath.ToInt(fmath.Round(size/t.VoxelSize)), 1) }
	return voxel.Point{X: count(t.Size.X), Y: count(t.Size.Y), Z: count(t.Size.Z)}
}

// check leaves out the Models and Edits, which need the materials.
func (t *Terrain) check() error {
	const half = farthest / 2
	if err := cmp.Or(checkVector("Position", t.Position, -half, half), checkVector("Size", t.Size, 0, half),
		checkRange("VoxelSize", t.VoxelSize, 0.1, 4), checkRange("Friction", t.Friction, 0, 100)); err != nil {
		return err
	}
	if n := t.voxels(); max(n.X, n.Z) > voxel.MaxWidth || n.Y > voxel.MaxHeight || n.X*n.Y*n.Z > voxel.MaxCount {
		return fmt.Errorf("it is %d x %d x %d voxels, and the most is %d across, %d high and %d in all; lessen Size or raise VoxelSize",
			n.X, n.Y, n.Z, voxel.MaxWidth, voxel.MaxHeight, voxel.MaxCount)
	}
	if err := cmp.Or(checkCount("Materials", len(t.Materials), mostMaterials), checkCount("Models", len(t.Models), mostModels),
		checkCount("Edits", len(t.Edits), mostEdits), t.Ground.check()); err != nil {
		return err
	}
	for i, m := range t.Materials {
		if err := m.check(); err != nil {
			return fmt.Errorf("in Materials[%d], %w", i, err)
		}
	}
	return nil
}

func (g *Ground) check() error {
	if width := int(g.HeightsWidth); len(g.Heights) > 0 && (width <= 0 || len(g.Heights)%width != 0) {
		return fmt.Errorf("there are %d Ground.Heights, which do not make rows of HeightsWidth, %d", len(g.Heights), width)
	}
	for i, height := range g.Heights {
		if !(fmath.Abs(height) <= farthest) {
			return checkRange(fmt.Sprintf("Ground.Heights[%d]", i), height, -farthest, farthest)
		}
	}
	return cmp.Or(checkCount("Ground.Heights", len(g.Heights), mostHeights),
		checkRange("Ground.Height", g.Height, -farthest, farthest), checkRange("Ground.Hills", g.Hills, 0, farthest),
		checkRange("Ground.HillWidth", g.HillWidth, 0.1, farthest), checkRange("Ground.Ridges", g.Ridges, 0, 1),
		checkRange("Ground.HeightmapScale", g.HeightmapScale, -farthest, farthest), checkRange("Ground.Terraces", g.Terraces, 0, farthest),
		checkRange("Ground.Soil", g.Soil, 0, farthest), checkRange("Ground.Bedrock", g.Bedrock, 0, farthest),
		checkRange("Ground.Caves", g.Caves, 0, 1), checkRange("Ground.Crystal", g.Crystal, 0, 1))
}

func checkCount(name string, count, most int) error {
	if count > most {
		return fmt.Errorf("there are %d %s, and the most is %d", count, name, most)
	}
	return nil
}
