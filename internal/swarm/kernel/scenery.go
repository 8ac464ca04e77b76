package kernel

// maxVisits bounds the work for one body in a very fine mesh.
const maxVisits = 4096

// RegionOf returns the region that a coordinate lies in. It rounds by up to a 64th of a metre.
func RegionOf(x float32) uint32 { return uint32(truncate(x+TileOrigin)) / RegionSize }

func regionAt(p vec3) place { return place{X: RegionOf(p.X), Y: RegionOf(p.Y), Z: RegionOf(p.Z)} }

// TileOf is RegionOf for tiles.
func TileOf(x float32) uint32 { return RegionOf(x) / (TileSize / RegionSize) }

func tileAt(p vec3) place { return place{X: TileOf(p.X), Y: TileOf(p.Y), Z: TileOf(p.Z)} }

// TileHash returns where the search for a tile starts, before it is masked.
func TileHash(x, y, z uint32) uint32 { return stir(stir(stir(0, x), y), z) }

func (w *World) findTile(at place) Tile {
	index := TileHash(at.X, at.Y, at.Z)
	tile := w.Tiles[index&w.Step.TileMask]
	for tile.Nodes != 0 && (tile.X != at.X || tile.Y != at.Y || tile.Z != at.Z) {
		index++
		tile = w.Tiles[index&w.Step.TileMask]
	}
	return tile
}

// findParts searches the kinematic tree, and then the tiles in a fixed order. It looks
// no farther than a tick at MaxSpeed and 2.2 times the body's radius: swarm.Span relies on that.
func (w *World) findParts(i uint32) uint32 {
	b := &w.Bodies[i]
	m := &w.Movers[i]
	// Against parts a body looks a whole tick ahead, so that it passes through none.
	ahead := inBox(m.Velocity.Add(m.Gain.Scale(Substeps)), splat(MaxSpeed)).Scale(TickTime / 2)
	extent := w.Bounds[i].Extent.Add(ahead.Abs()).Add(splat(least(m.Whirl, b.Traits.Radius)))
	low := flushed(b.Position.Add(ahead).Sub(extent))
	high := flushed(b.Position.Add(ahead).Add(extent))
	reach := b.Traits.Radius + float32(2*norm(ahead)) + 2*Padding
	first := tileAt(low)
	last := tileAt(high)
	next := first
	tree := Tile{First: w.Step.Moving, Nodes: w.Step.MovingNodes}
	var near [handful]uint32
	var found, at, visits uint32
	for visits < maxVisits && (at < tree.Nodes || next.Y <= last.Y) {
		count := uint32(0)
		for count < handful && visits < maxVisits && (at < tree.Nodes || next.Y <= last.Y) {
			if at >= tree.Nodes {
				tree = w.findTile(next)
				next = after(next, first, last)
				at = 0
				continue
			}
			node := &w.Nodes[2*tree.First+at]
			at++
			visits++
			if !ordered(node.Min, high) || !ordered(low, node.Max) {
				at = node.Skip
			} else if node.Part != 0 {
				near[count] = tree.First + node.Part - 1
				count++
			}
		}
		for k := uint32(0); k < count; k++ {
			found = w.meetPart(i, near[k], found, reach)
		}
	}
	if visits == maxVisits {
		atomicAdd(&w.Counters[CountDropped], 1)
	}
	return found
}

// meetPart keeps a part as a neighbour of a body if they may touch, and returns the new count.
func (w *World) meetPart(i, index, found uint32, reach float32) uint32 {
	b := &w.Bodies[i]
	part := &w.Parts[index]
	if part.Layer&b.Traits.Mask == 0 || part.Mask&b.Traits.Layer == 0 {
		return found
	}
	distance := float32(0)
	if part.Kind == Triangle {
		distance = nearTriangle(b.Position, part.A, part.B, part.C, part.Sharp).Gap
	}
	if distance >= reach && part.Moving == 0 {
		return found
	}
	order := rank(distance/reach)<<rankShift | part.Key%(1<<rankShift)
	for k := uint32(0); k < min(found, MaxPairs); k++ {
		other := &w.Candidates[i*MaxPairs+k]
		if other.Order == order && w.Parts[other.ID-PartBit].Key == part.Key { // its copy in another tile
			return found
		}
	}
	w.keep(i, found, Candidate{Order: order, ID: PartBit | index})
	return found + 1
}
