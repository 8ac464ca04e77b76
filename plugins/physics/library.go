package physics

import (
	"math"

	"github.com/zeebo/xxh3"

	"rengine/engine/asset"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/internal/wire"
	"rengine/plugins/physics/internal/shape"
)

// library shares geometry among the bodies that have the same shapes. A snapshot holds
// each one's recipe, which names models and surfaces without their triangles.
type library struct {
	assets   *asset.Server
	surfaces map[string]*shape.Surface
	entries  map[uint64]*libraryEntry // by the hash of the recipe
	buffer   []byte
}

type libraryEntry struct {
	recipe   string
	geometry *shape.Geometry
	users    int
}

// acquire returns the key of an assembly's geometry, to be released later.
func (l *library) acquire(a *assembly) (key uint64, err error) {
	l.buffer = a.appendTo(l.buffer[:0])
	key = xxh3.Hash(l.buffer)
	if l.entries[key] == nil {
		geometry, err := l.build(a)
		if err != nil {
			return 0, err
		}
		l.entries[key] = &libraryEntry{recipe: string(l.buffer), geometry: geometry}
	}
	l.entries[key].users++
	return key, nil
}

func (l *library) release(key uint64) {
	if l.entries[key].users--; l.entries[key].users == 0 {
		delete(l.entries, key)
	}
}

func appendFloats(b []byte, values ...float32) []byte {
	for _, v := range values {
		b = wire.AppendUint32(b, math.Float32bits(v))
	}
	return b
}

func readFloats(r *wire.Reader, values ...*float32) {
	for _, v := range values {
		*v = math.Float32frombits(r.Uint32())
	}
}

const leastShapeSize = 69

// appendTo appends the recipe.
func (a *assembly) appendTo(b []byte) []byte {
	b = wire.AppendCount(a.collider.appendShapes(appendFloats(b, a.scale.X, a.scale.Y, a.scale.Z)), len(a.members))
	for i := range a.members {
		b = a.members[i].appendTo(b)
	}
	return b
}

func (m *member) appendTo(b []byte) []byte {
	p, q, s := m.place.Position, m.place.Rotation, m.place.Scale
	return m.collider.appendShapes(appendFloats(b, p.X, p.Y, p.Z, q.X, q.Y, q.Z, q.W, s.X, s.Y, s.Z))
}

func (c *Collider) appendShapes(b []byte) []byte {
	b = wire.AppendCount(c.Shape.appendTo(b), len(c.Parts))
	for i := range c.Parts {
		b = c.Parts[i].appendTo(b)
	}
	return b
}

func readRecipe(recipe string) (*assembly, error) {
	r, a := &wire.Reader{Data: []byte(recipe)}, &assembly{}
	readFloats(r, &a.scale.X, &a.scale.Y, &a.scale.Z)
	a.collider.readShapes(r)
	a.members = make([]member, r.Count(leastShapeSize))
	for i := range a.members {
		m := &a.members[i]
		p, q, s := &m.place.Position, &m.place.Rotation, &m.place.Scale
		readFloats(r, &p.X, &p.Y, &p.Z, &q.X, &q.Y, &q.Z, &q.W, &s.X, &s.Y, &s.Z)
		m.collider.readShapes(r)
	}
	return a, r.Err
}

func (c *Collider) readShapes(r *wire.Reader) {
	c.Shape.read(r)
	c.Parts = make([]Shape, r.Count(leastShapeSize))
	for i := range c.Parts {
		c.Parts[i].read(r)
	}
}

func (s *Shape) appendTo(b []byte) []byte {
	p, q := s.Position, s.Rotation
	b = appendFloats(append(b, byte(s.Kind)), s.Size.X, s.Size.Y, s.Size.Z, s.Radius, s.Height, p.X, p.Y, p.Z, q.X, q.Y, q.Z, q.W)
	b = wire.AppendCount(wire.AppendText(wire.AppendUint64(b, uint64(s.Model.ID)), s.Name), len(s.Points))
	for _, p := range s.Points {
		b = appendFloats(b, p.X, p.Y, p.Z)
	}
	b = wire.AppendCount(b, len(s.Indices))
	for _, index := range s.Indices {
		b = wire.AppendUint32(b, index)
	}
	return b
}

func (s *Shape) read(r *wire.Reader) {
	p, q := &s.Position, &s.Rotation
	s.Kind = ShapeKind(r.Byte())
	readFloats(r, &s.Size.X, &s.Size.Y, &s.Size.Z, &s.Radius, &s.Height, &p.X, &p.Y, &p.Z, &q.X, &q.Y, &q.Z, &q.W)
	s.Model.ID, s.Name = ecs.AssetID(r.Uint64()), r.Text()
	s.Points = make([]fmath.Vec3, r.Count(12))
	for i := range s.Points {
		readFloats(r, &s.Points[i].X, &s.Points[i].Y, &s.Points[i].Z)
	}
	s.Indices = make([]uint32, r.Count(4))
	for i := range s.Indices {
		s.Indices[i] = r.Uint32()
	}
}
