package lanes

import "rengine/engine/fmath"

// Boxes is eight bounding boxes.
type Boxes struct{ low, high [3]wide }

// NoBoxes returns eight empty boxes.
func NoBoxes() (b Boxes) {
	for lane := range Width {
		b.Set(lane, fmath.EmptyAABB())
	}
	return b
}

// At returns one box.
func (b *Boxes) At(lane int) fmath.AABB {
	return fmath.AABB{
		Min: fmath.V3(b.low[0][lane], b.low[1][lane], b.low[2][lane]),
		Max: fmath.V3(b.high[0][lane], b.high[1][lane], b.high[2][lane]),
	}
}

// Set replaces one box.
func (b *Boxes) Set(lane int, box fmath.AABB) {
	b.low[0][lane], b.low[1][lane], b.low[2][lane] = box.Min.X, box.Min.Y, box.Min.Z
	b.high[0][lane], b.high[1][lane], b.high[2][lane] = box.Max.X, box.Max.Y, box.Max.Z
}

// Include grows one box to hold another, and reports whether it had to.
func (b *Boxes) Include(lane int, box fmath.AABB) bool {
	old := b.At(lane)
	if old.Contains(box.Min) && old.Contains(box.Max) {
		return false
	}
	b.Set(lane, old.Union(box))
	return true
}

// Union returns the box around all eight.
func (b *Boxes) Union() fmath.AABB {
	box := b.At(0)
	for lane := 1; lane < Width; lane++ {
		box = box.Union(b.At(lane))
	}
	return box
}

func overlappingGo(b *Boxes, box *fmath.AABB) (mask uint32) {
	for lane := range Width {
		if b.At(lane).Overlaps(*box) {
			mask |= 1 << lane
		}
	}
	return mask
}
