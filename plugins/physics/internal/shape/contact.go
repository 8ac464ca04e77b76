package shape

import "rengine/engine/fmath"

// Point is one place of contact, midway between the two surfaces.
type Point struct {
	Position vec
	// Separation is negative where the shapes overlap.
	Separation float32
}

// Patch is up to four points of contact that share a normal, which points from the first shape to the second.
type Patch struct {
	Normal vec
	Count  int
	Points [4]Point
}

// Deepest returns the point with the least separation.
func (p *Patch) Deepest() Point {
	deepest := p.Points[0]
	for _, point := range p.Points[1:p.Count] {
		if point.Separation < deepest.Separation {
			deepest = point
		}
	}
	return deepest
}

// Scratch is the memory that one thread needs for contacts and casts. The zero value is ready.
type Scratch struct {
	patches []Patch
	margin  float32
	// graze is how far below the level of a face a shape may be, and still pass over its edge. So things slide from tile to tile.
	graze     float32
	points    []Point // of the patch being made
	merged    []Point
	polygon   []vec
	clipped   []vec
	placed    Convex
	flat      Convex
	triangles []Triangle
	corners   [][3]vec
	found     []int32
	parts     []int32
	edges     []int32
}

// Collide returns the contacts within margin between the convex parts of a and all of b. They last
// until s is next used. If there are none, the two are at least gap apart.
func (s *Scratch) Collide(a *Geometry, frameA *Frame, b *Geometry, frameB *Frame, margin float32) (patches []Patch, gap float32) {
	s.patches, s.margin, s.graze = s.patches[:0], margin, 0
	if margin > 0 {
		s.graze = grazeDepth(a.Thickness, b.Thickness)
	}
	if a.only != nil && b.only != nil {
		gap = s.convexes(a.only, frameA, b.only, frameB)
		return s.patches, gap
	}
	relative := frameB.Local(frameA)
	for i := range a.Parts {
		partA := &a.Parts[i]
		if partA.Convex == nil {
			continue
		}
		placeA := frameA.Outer(&partA.Frame)
		s.parts = b.PartsNear(relative.Bounds(partA.bounds).Grow(margin), s.parts)
		for _, k := range s.parts {
			partB := &b.Parts[k]
			if placeB := frameB.Outer(&partB.Frame); partB.Convex != nil {
				s.convexes(partA.Convex, &placeA, partB.Convex, &placeB)
			} else {
				s.source(partA.Convex, &placeA, partB.Source, &placeB)
			}
		}
	}
	s.mergePatches()
	return s.patches, 0
}

// grazeDepth takes two thicknesses, of which the second is zero for a mesh.
func grazeDepth(a, b float32) float32 {
	if b > 0 && b < a {
		a = b
	}
	return fmath.Clamp(float32(a*0.01), 0, 0.005)
}

// convexes adds the patch between two shapes, if there is one, and returns a lower bound on their distance.
func (s *Scratch) convexes(a *Convex, frameA *Frame, b *Convex, frameB *Frame) (gap float32) {
	flip := a.kind > b.kind
	if flip {
		a, frameA, b, frameB = b, frameB, a, frameA
	}
	s.points = s.points[:0]
	var normal vec
	switch {
	case b.kind == sphereKind:
		normal, gap = s.spheres(frameA.Origin, a.Radius, frameB.Origin, b.Radius)
	case a.kind == sphereKind && b.kind == boxKind:
		normal, gap = s.sphereAndBox(frameA.Origin, a.Radius, b.half, frameB)
	case a.kind == boxKind && b.kind == boxKind:
		normal, gap = s.boxes(a.half, frameA, b.half, frameB)
	default:
		relative := frameB.Local(frameA)
		s.placed.place(a, &relative)
		if b.Round() {
			normal, gap = s.capsules(&s.placed, b)
		} else {
			normal, gap = s.polyhedron(&s.placed, b, nil)
		}
		normal = s.carryOut(normal, frameB)
	}
	if flip {
		normal = normal.Neg()
	}
	s.addPatch(normal)
	return gap
}

func (s *Scratch) source(a *Convex, frameA *Frame, b Source, frameB *Frame) {
	relative := frameB.Local(frameA)
	s.placed.place(a, &relative)
	bounds := s.placed.bounds().Grow(s.margin)
	triangles := s.Near(b, bounds)
	for i := range triangles {
		if t := &triangles[i]; t.normal.Dot(bounds.Center().Sub(t.Corners[0])) >= 0 && s.mayTouch(t, bounds) {
			s.points = s.points[:0]
			normal, _ := s.polyhedron(&s.placed, s.flatten(t), t)
			s.addPatch(s.carryOut(normal, frameB))
		}
	}
}

// mayTouch is a quick test of a triangle against the placed shape, whose bounds it takes.
func (s *Scratch) mayTouch(t *Triangle, bounds fmath.AABB) bool {
	_, depth := farthest(s.placed.Points, t.normal.Neg())
	return -depth-t.normal.Dot(t.Corners[0])-s.placed.Radius <= s.margin && t.Bounds().Overlaps(bounds)
}

func (s *Scratch) carryOut(normal vec, f *Frame) vec {
	for i := range s.points {
		s.points[i].Position = f.Point(s.points[i].Position)
	}
	return f.Direction(normal)
}

func (s *Scratch) addPoint(position vec, separation float32) {
	if separation <= s.margin {
		s.points = append(s.points, Point{position, separation})
	}
}

func (s *Scratch) addPatch(normal vec) {
	if len(s.points) > 0 {
		s.patches = append(s.patches, Patch{Normal: normal})
		s.patches[len(s.patches)-1].choose(s.points)
	}
}

// mergePatches joins those that face the same way, as the triangles of a floor do.
func (s *Scratch) mergePatches() {
	const sameWay, samePlace, mostPoints = 0.999, 1e-3, 48
	for i := 0; i < len(s.patches); i++ {
		patch, kept := &s.patches[i], i+1
		s.merged = append(s.merged[:0], patch.Points[:patch.Count]...)
		for _, other := range s.patches[i+1:] {
			if other.Normal.Dot(patch.Normal) < sameWay {
				s.patches[kept] = other
				kept++
				continue
			}
			if other.Deepest().Separation < patch.Deepest().Separation {
				*patch = other
			}
			for _, point := range other.Points[:other.Count] {
				if _, distance := greatest(s.merged, func(p Point) float32 { return -p.Position.Distance(point.Position) }); -distance > samePlace {
					s.merged = append(s.merged, point)
				}
			}
			if len(s.merged) > mostPoints { // so that the search for twins stays short
				fewer := Patch{Normal: patch.Normal}
				fewer.choose(s.merged)
				s.merged = append(s.merged[:0], fewer.Points[:fewer.Count]...)
			}
		}
		s.patches = s.patches[:kept]
		patch.choose(s.merged)
	}
}

func greatest(points []Point, measure func(Point) float32) (best Point, most float32) {
	most = -fmath.MaxFloat
	for _, p := range points {
		if m := measure(p); m > most {
			best, most = p, m
		}
	}
	return best, most
}

// choose keeps a deepest point, and the three that span the most area with it.
func (p *Patch) choose(points []Point) {
	if len(points) <= len(p.Points) {
		for p.Count = 0; p.Count < len(points); p.Count++ {
			p.Points[p.Count] = points[p.Count]
		}
		return
	}
	// The slight lean picks the same point each time among ones that are about level.
	across := Perpendicular(p.Normal)
	lean, origin := across.Scale(0.004).Add(p.Normal.Cross(across).Scale(0.0027)), points[0].Position
	a, _ := greatest(points, func(q Point) float32 { return q.Position.Sub(origin).Dot(lean) - q.Separation })
	b, _ := greatest(points, func(q Point) float32 { return q.Position.DistanceSquared(a.Position) })
	p.Points[0], p.Points[1], p.Count = a, b, 2
	side := b.Position.Sub(a.Position).Cross(p.Normal)
	for _, side := range [...]vec{side, side.Neg()} {
		if c, area := greatest(points, func(q Point) float32 { return q.Position.Sub(a.Position).Dot(side) }); area > 1e-7 {
			p.Points[p.Count] = c
			p.Count++
		}
	}
}
