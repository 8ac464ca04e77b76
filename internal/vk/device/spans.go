package device

import (
	"cmp"
	"slices"
)

type span struct{ offset, size uint64 }

// A freeList holds the unused spans of a block in order. No two of them touch.
type freeList []span

// take removes the first span that fits. The alignment is a power of two.
func (f *freeList) take(size, alignment uint64) (span, bool) {
	for i, free := range *f {
		start := (free.offset + alignment - 1) &^ (alignment - 1)
		end := free.offset + free.size
		if start+size > end {
			continue
		}
		rest := make([]span, 0, 2)
		if start > free.offset {
			rest = append(rest, span{free.offset, start - free.offset})
		}
		if start+size < end {
			rest = append(rest, span{start + size, end - start - size})
		}
		*f = slices.Replace(*f, i, i+1, rest...)
		return span{start, size}, true
	}
	return span{}, false
}

// give returns a span, joining it to its neighbours.
func (f *freeList) give(s span) {
	list := *f
	first, _ := slices.BinarySearchFunc(list, s, func(a, b span) int { return cmp.Compare(a.offset, b.offset) })
	last := first
	if last < len(list) && list[last].offset == s.offset+s.size {
		s.size += list[last].size
		last++
	}
	if first > 0 && list[first-1].offset+list[first-1].size == s.offset {
		first--
		s = span{list[first].offset, list[first].size + s.size}
	}
	*f = slices.Replace(list, first, last, s)
}
