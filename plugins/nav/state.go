package nav

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/zeebo/xxh3"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/internal/wire"
	"rengine/plugins/nav/internal/mesh"
	"rengine/plugins/nav/internal/route"
	"rengine/plugins/nav/internal/solid"
)

// The saved state is the version and the outline, and then each layer's tiles in order. It is empty if there is no layer.
// The outline is the grid, the zones, the queue, and for each layer its shape, its flow fields and its search.
// Fields and searches are saved as where they began and how far they got, and are run again.
const stateVersion = 1

// HashState does not read the tiles, whose hash each mesh keeps up to date.
func (s *simulation) HashState() uint64 {
	if len(s.layers) == 0 {
		return 0
	}
	s.outline = s.appendOutline(s.outline[:0])
	hash := xxh3.Hash(s.outline)
	for _, l := range s.layers {
		hash = mix(hash, l.mesh.Hash())
	}
	return hash
}

func (s *simulation) AppendState(b []byte) []byte {
	if len(s.layers) == 0 {
		return b
	}
	b = s.appendOutline(wire.AppendUint32(b, stateVersion))
	for _, l := range s.layers {
		b = wire.AppendCount(b, l.mesh.Len())
		for _, key := range l.mesh.Keys() {
			data := l.mesh.Tile(key).Data()
			b = append(wire.AppendCount(appendKey(b, key), len(data)), data...)
		}
	}
	return b
}

func (s *simulation) appendOutline(b []byte) []byte {
	b = appendKey(appendKey(appendInts(appendFloats(b, s.grid.cell), int(s.grid.baseline), s.held), s.grid.low), s.grid.high)
	b = wire.AppendCount(wire.AppendUint64(b, s.recipe), len(s.source.zones))
	for _, z := range s.source.zones {
		b = append(appendVector(appendVector(b, z.box.Min), z.box.Max), z.cost)
	}
	b = wire.AppendCount(b, len(s.queue))
	for _, key := range s.queue {
		b = appendKey(b, key)
	}
	b = wire.AppendCount(b, len(s.layers))
	for _, l := range s.layers {
		shape := &l.mesh.Shape
		b = appendInts(appendFloats(b, shape.Height, shape.Step, shape.Drop, shape.Rise), int(shape.Radius), l.missing, len(l.planner.Fields))
		for _, field := range l.planner.Fields {
			b = appendInts(appendVector(b, field.Root.Point), field.Grown)
		}
		if s.job.layer != l {
			b = wire.AppendUint64(b, 0)
			continue
		}
		request := &l.planner.Request
		b = appendVector(appendVector(wire.AppendUint64(b, uint64(s.job.entity)), request.From), request.Goal)
		b = appendInts(appendBools(b, request.Shared, request.InField), l.planner.Spent)
	}
	return b
}

var errDamaged = errors.New("it is damaged")

// savedSearch is what a layer's planner was doing.
type savedSearch struct {
	fields  []savedField
	entity  engine.Entity
	request route.Request
	spent   int
}

type savedField struct {
	goal  fmath.Vec3
	grown int
}

func (s *simulation) PrepareRestore(data []byte) (restore func(), err error) {
	g, zones := newGround(grid{}), []zone(nil)
	if len(data) > 0 {
		r := stateReader{wire.Reader{Data: data}}
		if version := r.Uint32(); version != stateVersion {
			return nil, fmt.Errorf("it has version %d, and this engine reads version %d", version, stateVersion)
		}
		var searches []savedSearch
		zones, searches = r.outline(&g)
		for i := 0; i < len(g.layers) && r.Err == nil; i++ {
			r.tiles(&g, g.layers[i])
			r.resume(&g, g.layers[i], searches[i])
		}
		if r.require(len(r.Data) == 0); r.Err != nil {
			return nil, r.Err
		}
	}
	return func() { s.ground, s.source.zones = g, zones }, nil
}

type stateReader struct{ wire.Reader }

func (r *stateReader) outline(g *ground) (zones []zone, searches []savedSearch) {
	g.grid.cell, g.grid.baseline, g.held = r.float(0.125, 4), int32(r.int(4)), r.int(math.MaxInt32)
	g.grid.low, g.grid.high, g.recipe = r.key(), r.key(), r.Uint64()
	for range r.Count(25) {
		zones = append(zones, zone{fmath.AABB{Min: r.vector(), Max: r.vector()}, r.Byte()})
	}
	for range r.Count(8) {
		key := r.key()
		r.require(g.grid.has(key) && !g.dirty[key])
		g.queue, g.dirty[key] = append(g.queue, key), true
	}
	for range r.int(mostProfiles) {
		shape := mesh.Shape{Cell: g.grid.cell, Baseline: g.grid.baseline}
		shape.Height, shape.Step, shape.Drop, shape.Rise = r.float(0, mostHeight), r.float(0, mostHeight), r.float(0, mostValue), r.float(0, mostValue)
		shape.Radius = int32(r.int(mostRadiusCells))
		l := newLayer(shape)
		l.missing = r.int(len(g.queue))
		g.layers, searches = append(g.layers, l), append(searches, r.search())
	}
	r.require(len(g.layers) > 0)
	return zones, searches
}

func (r *stateReader) search() (saved savedSearch) {
	for range r.int(route.MostFields) {
		saved.fields = append(saved.fields, savedField{r.vector(), r.int(math.MaxInt32)})
	}
	if saved.entity = engine.Entity(r.Uint64()); saved.entity != 0 {
		saved.request = route.Request{From: r.vector(), Goal: r.vector(), Shared: r.Byte() != 0, InField: r.Byte() != 0}
		saved.spent = r.int(math.MaxInt32)
	}
	return saved
}

func (r *stateReader) tiles(g *ground, l *layer) {
	for range r.Count(12) {
		key := r.key()
		data := r.Bytes(r.Count(1))
		if r.require(g.grid.has(key) && l.mesh.Tile(key) == nil); r.Err != nil {
			return
		}
		_, err := l.mesh.Put(key, data)
		r.Fail(err)
	}
}

func (r *stateReader) resume(g *ground, l *layer, saved savedSearch) {
	for _, field := range slices.Backward(saved.fields) {
		goal := mesh.Spot{Rect: l.mesh.Locate(field.goal), Point: field.goal}
		if r.require(goal.Rect != nil); r.Err != nil {
			return
		}
		for tree := l.planner.Field(goal); tree.Grown < field.grown && tree.Grow(); {
		}
	}
	if saved.entity != 0 && r.Err == nil {
		r.require(g.job.layer == nil)
		g.job = job{saved.entity, l}
		l.planner.Resume(saved.request, saved.spent)
	}
}

func (r *stateReader) require(holds bool) {
	if !holds {
		r.Fail(errDamaged)
	}
}

// The readers of numbers give the least that is allowed in place of one that is not.

func (r *stateReader) int(most int) int {
	value := r.Uint32()
	if r.require(uint64(value) <= uint64(most)); r.Err != nil {
		return 0
	}
	return int(value)
}

func (r *stateReader) float(low, high float32) float32 {
	value := math.Float32frombits(r.Uint32())
	if r.require(between(value, low, high)); r.Err != nil {
		return low
	}
	return value
}

func (r *stateReader) vector() fmath.Vec3 {
	return fmath.V3(r.float(-solid.Sky, solid.Sky), r.float(-solid.Sky, solid.Sky), r.float(-solid.Sky, solid.Sky))
}

func (r *stateReader) key() mesh.Key {
	const most = 1 << 20
	key := mesh.Key{X: int32(r.Uint32()), Z: int32(r.Uint32())}
	r.require(min(key.X, key.Z) >= -most && max(key.X, key.Z) <= most)
	return key
}

func appendInts(b []byte, values ...int) []byte {
	for _, value := range values {
		b = wire.AppendUint32(b, uint32(value))
	}
	return b
}

func appendFloats(b []byte, values ...float32) []byte {
	for _, value := range values {
		b = wire.AppendUint32(b, math.Float32bits(value))
	}
	return b
}

func appendBools(b []byte, values ...bool) []byte {
	for _, value := range values {
		if b = append(b, 0); value {
			b[len(b)-1] = 1
		}
	}
	return b
}

func appendVector(b []byte, v fmath.Vec3) []byte { return appendFloats(b, v.X, v.Y, v.Z) }
func appendKey(b []byte, key mesh.Key) []byte    { return appendInts(b, int(key.X), int(key.Z)) }
