package shape

import (
	"slices"

	"rengine/engine/fmath"
	"rengine/plugins/physics/internal/tree"
)

// Part is a convex shape or a source of triangles, placed within a Geometry.
type Part struct {
	Convex *Convex
	Source Source
	Frame  Frame
	bounds fmath.AABB // in the geometry's space
}

// Geometry is the whole shape of a body. It never changes, so bodies share it.
type Geometry struct {
	Parts  []Part
	Bounds fmath.AABB
	// Volume, Center and Inertia are those of the convex parts. Inertia is for a mass of 1, about Center.
	Volume  float32
	Center  vec
	Inertia fmath.Mat3
	// Core is the middle of a sphere, of radius Thickness, that lies inside the bulkiest part.
	Core      vec
	Thickness float32
	// Reach is the most that a turn of one radian about Center can move the surface. A sphere's is zero.
	Reach float32
	// Hollow is set if any part is triangles.
	Hollow bool
	// only is the one part, if that is convex and not moved.
	only *Convex
	// tree finds the parts, if they are many.
	tree *tree.Tree
}

// NewGeometry joins one or more parts.
func NewGeometry(parts []Part) *Geometry {
	const few = 8
	g := &Geometry{}
	if g.set(parts); len(parts) > few {
		g.tree = &tree.Tree{}
		for i := range parts {
			g.tree.Set(int32(i), parts[i].bounds)
		}
		g.tree.Tidy(func(id int32) fmath.AABB { return parts[id].bounds })
	}
	return g
}

// PartsNear returns the indexes of the parts that may overlap a box, in order. It reuses found.
func (g *Geometry) PartsNear(box fmath.AABB, found []int32) []int32 {
	if found = found[:0]; g.tree != nil {
		found = g.tree.Search(&box, found)
		slices.Sort(found)
		return found
	}
	for i := range g.Parts {
		if box.Overlaps(g.Parts[i].bounds) {
			found = append(found, int32(i))
		}
	}
	return found
}

// partsAlong visits the parts that a box may meet on its way through the world. A geometry's tree never changes, so the order is fixed.
func (g *Geometry) partsAlong(f *Frame, box fmath.AABB, motion vec, visit func(index int32) float32) {
	if g.tree != nil {
		g.tree.Sweep(f.LocalBounds(box).Grow(2*castGap), f.LocalDirection(motion), visit)
		return
	}
	for i := range int32(len(g.Parts)) {
		visit(i)
	}
}

func (g *Geometry) set(parts []Part) {
	*g = Geometry{Parts: parts, Bounds: fmath.EmptyAABB()}
	var moment vec
	var bulkiest float32
	for i := range parts {
		p := &parts[i]
		if p.Source != nil {
			g.Hollow, p.bounds = true, p.Frame.Bounds(p.Source.Bounds())
		} else {
			p.bounds = p.Frame.Bounds(p.Convex.bounds())
			volume, center, _ := p.Convex.mass()
			g.Volume, moment = g.Volume+volume, moment.Add(p.Frame.Point(center).Scale(volume))
			if volume > bulkiest {
				bulkiest, g.Core, g.Thickness = volume, p.Frame.Point(center), p.Convex.depth(center)
			}
		}
		g.Bounds = g.Bounds.Union(p.bounds)
	}
	if g.Volume > 0 {
		g.Center = moment.Scale(1 / g.Volume)
	}
	g.measureTurning()
	if len(parts) == 1 && parts[0].Frame == NewFrame(vec{}, fmath.QuatIdentity()) {
		g.only = parts[0].Convex
	}
}

func (g *Geometry) measureTurning() {
	var spread fmath.Mat3
	for i := range g.Parts {
		p := &g.Parts[i]
		if p.Source != nil {
			g.Reach = max(g.Reach, p.bounds.Min.Sub(g.Center).Abs().Max(p.bounds.Max.Sub(g.Center).Abs()).Length())
			continue
		}
		for _, point := range p.Convex.Points {
			g.Reach = max(g.Reach, p.Frame.Point(point).Distance(g.Center))
		}
		volume, center, own := p.Convex.mass()
		axes := fmath.Mat3Columns(p.Frame.X, p.Frame.Y, p.Frame.Z)
		own = axes.Mul(own).Mul(axes.Transpose())
		addSquare(&own, p.Frame.Point(center).Sub(g.Center), 1)
		for k := range spread {
			spread[k] += float32(own[k] * (volume / g.Volume))
		}
	}
	for k := range spread {
		g.Inertia[k] = 0 - spread[k]
	}
	g.Inertia[0], g.Inertia[4], g.Inertia[8] = spread[4]+spread[8], spread[0]+spread[8], spread[0]+spread[4]
}

// WorldBounds returns a box around the geometry in a frame.
func (g *Geometry) WorldBounds(f *Frame) fmath.AABB {
	if c := g.only; c != nil && c.kind == sphereKind {
		return fmath.AABB{Min: f.Origin, Max: f.Origin}.Grow(c.Radius)
	} else if c != nil && c.kind == capsuleKind {
		end := f.Y.Abs().Scale(c.Points[1].Y)
		return fmath.AABB{Min: f.Origin.Sub(end), Max: f.Origin.Add(end)}.Grow(c.Radius)
	}
	return f.Bounds(g.Bounds)
}

// Extent returns how far the convex parts reach in a unit direction, from the geometry's origin.
func (g *Geometry) Extent(direction vec) float32 {
	extent := float32(-fmath.MaxFloat)
	for i := range g.Parts {
		if p := &g.Parts[i]; p.Convex != nil {
			_, reach := farthest(p.Convex.Points, p.Frame.LocalDirection(direction))
			extent = max(extent, reach+p.Convex.Radius+p.Frame.Origin.Dot(direction))
		}
	}
	return extent
}

// addSquare adds weight times the outer product of v with itself.
func addSquare(m *fmath.Mat3, v vec, weight float32) {
	w := v.Scale(weight)
	for k, term := range fmath.Mat3Columns(v.Scale(w.X), v.Scale(w.Y), v.Scale(w.Z)) {
		m[k] += term
	}
}

// depth returns the distance to the surface from the centre of mass.
func (c *Convex) depth(center vec) float32 {
	if c.Round() {
		return c.Radius
	}
	depth := float32(fmath.MaxFloat)
	for _, face := range c.Faces {
		depth = min(depth, face.Offset-face.Normal.Dot(center))
	}
	return depth
}

// mass returns the volume, the centre, and the mean outer product of offsets from the centre.
func (c *Convex) mass() (volume float32, center vec, spread fmath.Mat3) {
	switch c.kind {
	case sphereKind, capsuleKind:
		return c.roundMass()
	case boxKind:
		squares := c.half.Mul(c.half).Scale(1.0 / 3)
		return float32(8 * c.half.X * c.half.Y * c.half.Z), vec{}, fmath.Mat3{0: squares.X, 4: squares.Y, 8: squares.Z}
	}
	apex := c.bounds().Center()
	for _, face := range c.Faces {
		for i := 2; i < len(face.Corners); i++ {
			p, q, r := c.Points[face.Corners[0]].Sub(apex), c.Points[face.Corners[i-1]].Sub(apex), c.Points[face.Corners[i]].Sub(apex)
			part, sum := p.Dot(q.Cross(r))/6, p.Add(q).Add(r)
			volume, center = volume+part, center.Add(sum.Scale(float32(part/4)))
			for _, v := range [...]vec{p, q, r, sum} {
				addSquare(&spread, v, part/20)
			}
		}
	}
	center = center.Scale(1 / volume)
	for k := range spread {
		spread[k] /= volume
	}
	addSquare(&spread, center, -1)
	return volume, center.Add(apex), spread
}

func (c *Convex) roundMass() (volume float32, center vec, spread fmath.Mat3) {
	r, half := c.Radius, fmath.Abs(c.Points[0].Y)
	rr, hh := float32(r*r), float32(half*half)
	ball, tube := float32(4.0/3*fmath.Pi*rr*r), float32(2*fmath.Pi*rr*half)
	volume = ball + tube
	across := (ball*rr/5 + float32(tube*rr/4)) / volume
	along := (float32(ball*(rr/5+hh+float32(0.75*r*half))) + tube*hh/3) / volume
	return volume, vec{}, fmath.Mat3{0: across, 4: along, 8: across}
}
