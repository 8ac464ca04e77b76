package terrain

import (
	"slices"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/terrain/internal/voxel"
)

// A hold is a Freeze that ends at a tick.
type hold struct {
	shape  Shape
	until  uint64
	source engine.Entity
}

func (h *hold) code(c *coder) {
	h.shape.code(c)
	codeNumber(c, &h.until)
	c.entity(&h.source)
}

// held returns the voxels that the holds cover.
func (s *state) held() (cost int) {
	for _, h := range s.holds {
		cost += s.cost(Thaw(h.shape))
	}
	return cost
}

// freeze turns the pieces whose middles are in a command's shape into Scar, and notes when the shape is to thaw.
// It returns their voxels. Those that stick out of the shape hang from the rest, as any Scar would.
func (t *turn) freeze(c Command) (caught []voxel.Cell, limited bool) {
	var mass int64
	for i := range t.loose {
		p := &t.loose[i]
		if p.gone || !c.Shape.Contains(p.pose.Position) {
			continue
		} else if c.MaxMass > 0 && mass+p.piece.Mass > c.MaxMass {
			limited = true
			continue
		}
		mass, caught = mass+p.piece.Mass, t.take(p, caught)
	}
	if slices.Sort(caught); len(caught) > 0 {
		_, lost := t.perform(change{catch, Command{Source: c.Source}, caught})
		t.lost += t.massOf(lost)
	}
	if c.Amount > 0 {
		t.holds = append(t.holds, hold{c.Shape, t.tick.Number + uint64(max(fmath.ToInt(fmath.Round(c.Amount*engine.TickRate)), 1)), c.Source})
	}
	return caught, limited
}

// thaw ends the oldest hold that is due. With one a tick, the work is at most what held returns.
func (t *turn) thaw() {
	at := slices.IndexFunc(t.holds, func(h hold) bool { return h.until <= t.tick.Number })
	if at < 0 {
		return
	}
	ended := t.holds[at]
	t.holds = slices.Delete(t.holds, at, at+1)
	t.perform(change{command: Thaw(ended.shape).By(ended.source)})
	for _, h := range t.holds {
		if h.shape.Bounds().Overlaps(ended.shape.Bounds()) {
			t.perform(change{command: Freeze(h.shape, 0)})
		}
	}
}
