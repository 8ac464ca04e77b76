package vox

import (
	"errors"
	"fmt"
	"strconv"

	"rengine/internal/importer/intake"
)

// The limits of a scene.
const (
	mostDepth  = 256
	mostVisits = 1 << 20
	mostVoxels = 1 << 24
	mostExtent = 4096
)

type vector [3]int

// A placement turns or mirrors by quarters, and then moves. It is in the file's space, where Z is up.
type placement struct {
	// Row i of the rotation is signs[i] in the column axes[i].
	axes, signs, shift vector
}

var unmoved = placement{axes: vector{0, 1, 2}, signs: vector{1, 1, 1}}

func placementOf(frame dictionary) (placement, error) {
	p := unmoved
	if text, found := frame["_r"]; found {
		bits, err := strconv.Atoi(text)
		first, second := bits&3, bits>>2&3
		if err != nil || first == second || first == 3 || second == 3 {
			return p, fmt.Errorf("%.20q is not a rotation", text)
		}
		p.axes, p.signs = vector{first, second, 3 - first - second}, vector{1 - bits>>4&1*2, 1 - bits>>5&1*2, 1 - bits>>6&1*2}
	}
	if text, found := frame["_t"]; found {
		var x, y, z int32
		if _, err := fmt.Sscan(text, &x, &y, &z); err != nil {
			return p, fmt.Errorf("%.40q is not a position", text)
		}
		p.shift = vector{int(x), int(y), int(z)}
	}
	return p, nil
}

func (p placement) turn(v vector) vector {
	return vector{p.signs[0] * v[p.axes[0]], p.signs[1] * v[p.axes[1]], p.signs[2] * v[p.axes[2]]}
}

// within returns a child's placement in the space of p's parent.
func (p placement) within(child placement) (out placement) {
	out.shift = p.turn(child.shift)
	for i, axis := range p.axes {
		out.axes[i], out.signs[i], out.shift[i] = child.axes[axis], p.signs[i]*child.signs[axis], out.shift[i]+p.shift[i]
	}
	return out
}

// A scene is all the voxels as placed, with Y up. It keeps them in blocks, since a scene may be mostly empty.
type scene struct {
	*intake.Import
	*file
	blocks         map[vector]*block
	order          []vector // of the blocks
	low, high      vector
	visits, voxels int
}

type block [16][16][16]uint8

func (s *scene) at(v vector) uint8 {
	if b := s.blocks[vector{v[0] >> 4, v[1] >> 4, v[2] >> 4}]; b != nil {
		return b[v[0]&15][v[1]&15][v[2]&15]
	}
	return 0
}

// all yields each voxel with its colour.
func (s *scene) all(yield func(vector, uint8) bool) {
	for _, key := range s.order {
		b := s.blocks[key]
		for i := range 16 * 16 * 16 {
			if color := b[i>>8][i>>4&15][i&15]; color != 0 && !yield(vector{key[0]<<4 | i>>8, key[1]<<4 | i>>4&15, key[2]<<4 | i&15}, color) {
				return
			}
		}
	}
}

// compose places what the scene graph shows. Without one, the models are frames of an animation, and the first is used.
func (s *scene) compose() (err error) {
	if len(s.nodes) > 0 {
		err = s.visit(0, unmoved, 0)
	} else if len(s.models) > 0 {
		err = s.place(s.models[0], unmoved)
	}
	if err == nil && len(s.order) == 0 {
		return errors.New("the file shows no voxels")
	}
	return err
}

func (s *scene) visit(id int32, parent placement, depth int) error {
	n, found := s.nodes[id]
	switch s.visits++; {
	case !found:
		return fmt.Errorf("the scene names node %d, which is not in the file", id)
	case depth > mostDepth || s.visits > mostVisits:
		return fmt.Errorf("at node %d the scene loops, or is over %d nodes deep or %d in all", id, mostDepth, mostVisits)
	case n.hidden || s.hidden[n.layer]:
		return nil
	case int(n.model) >= len(s.models):
		return fmt.Errorf("node %d shows model %d, and the file has %d", id, n.model, len(s.models))
	case n.model >= 0:
		return s.place(s.models[n.model], parent)
	}
	for _, child := range n.children {
		if err := s.visit(child, parent.within(n.placement), depth+1); err != nil {
			return err
		}
	}
	return nil
}

func (s *scene) place(m model, p placement) error {
	if s.voxels += len(m.voxels) / 4; s.voxels > mostVoxels {
		return fmt.Errorf("the scene places more than the limit of %d voxels", mostVoxels)
	} else if err := s.Spend(len(m.voxels)/4, 8); err != nil {
		return err
	}
	for v := m.voxels; len(v) > 0; v = v[4:] {
		// A model turns about the corner nearest its middle. Centres are doubled, to stay whole.
		var center, at vector
		for i := range center {
			center[i] = 2*(int(v[i])-m.size[i]/2) + 1
		}
		for i, doubled := range p.turn(center) {
			at[i] = doubled>>1 + p.shift[i]
		}
		if err := s.set(vector{at[0], at[2], -1 - at[1]}, v[3]); err != nil {
			return err
		}
	}
	return nil
}

func (s *scene) set(v vector, color uint8) error {
	if color == 0 {
		return nil
	} else if len(s.order) == 0 {
		s.low, s.high = v, v
	}
	for i := range v {
		if s.low[i], s.high[i] = min(s.low[i], v[i]), max(s.high[i], v[i]); s.high[i]-s.low[i] >= mostExtent {
			return fmt.Errorf("the scene is wider than the limit of %d voxels", mostExtent)
		}
	}
	key := vector{v[0] >> 4, v[1] >> 4, v[2] >> 4}
	b := s.blocks[key]
	if b == nil {
		if err := s.Spend(1, 16*16*16); err != nil {
			return err
		}
		b = new(block)
		s.blocks[key], s.order = b, append(s.order, key)
	}
	b[v[0]&15][v[1]&15][v[2]&15] = color
	return nil
}
