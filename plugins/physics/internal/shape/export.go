package shape

// Half returns half the size of a shape that is a box.
func (c *Convex) Half() (half vec, isBox bool) { return c.half, c.kind == boxKind }

// Triangles returns the whole surface of a part that is not round, in the part's own space.
func (p *Part) Triangles() (corners [][3]vec) {
	switch source := p.Source.(type) {
	case *Surface:
		return source.Triangles(source.Box, nil)
	case *Mesh:
		for i := range source.triangles {
			corners = append(corners, source.triangles[i].Corners)
		}
	default:
		points := p.Convex.Points
		for _, face := range p.Convex.Faces {
			for i := 2; i < len(face.Corners); i++ {
				corners = append(corners, [3]vec{points[face.Corners[0]], points[face.Corners[i-1]], points[face.Corners[i]]})
			}
		}
	}
	return corners
}
