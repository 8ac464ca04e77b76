package schema

import (
	"cmp"
	"slices"
	"unsafe"
)

// Sharing finds slices that overlap, and separates them.
//
// A snapshot restores each slice as its own memory. If two live slices shared theirs, a write
// through one would show in the other before a restore and not after it.
type Sharing struct {
	found, sorted []extent
	// clean is a list that was found to have no overlap, so that an unchanged one is not sorted again.
	clean []extent
}

// extent is the memory that one slice can reach, or with no node memory that none may.
type extent struct {
	start, end uintptr
	header     unsafe.Pointer
	node       *node
}

// Add notes the slices in count values.
func (s *Sharing) Add(l *Layout, first unsafe.Pointer, count int) { s.addAll(&l.root, first, count) }

func (s *Sharing) addAll(n *node, first unsafe.Pointer, count int) {
	for i := 0; n.slices && i < count; i++ {
		p := n.at(first, i)
		for _, r := range n.sliced {
			if at := unsafe.Add(p, r.offset); r.node.Kind != Slice || (*sliceHeader)(at).cap > 0 {
				s.addAll(r.node, at, 1)
			}
		}
		if n.Kind == Slice && (*sliceHeader)(p).cap > 0 {
			header := (*sliceHeader)(p)
			s.found = append(s.found, extent{uintptr(header.data), uintptr(header.data) + uintptr(header.cap)*n.elem.size, p, n})
		}
		if elements, length := n.elements(p); length > 0 {
			s.addAll(n.elem, elements, length)
		}
	}
}

// Any reports whether Add found a slice.
func (s *Sharing) Any() bool { return len(s.found) > 0 }

// Fence notes count values that no slice may point into.
func (s *Sharing) Fence(l *Layout, first unsafe.Pointer, count int) {
	if size := uintptr(count) * l.Size; size > 0 {
		s.found = append(s.found, extent{start: uintptr(first), end: uintptr(first) + size})
	}
}

// Separate gives its own memory to each slice that overlaps another, and forgets what was added.
// All that overlap are treated alike, so the result does not depend on addresses.
func (s *Sharing) Separate() {
	defer func() { s.found = s.found[:0] }()
	if slices.Equal(s.found, s.clean) {
		return
	}
	s.sorted = append(s.sorted[:0], s.found...)
	slices.SortFunc(s.sorted, func(a, b extent) int { return cmp.Compare(a.start, b.start) })
	s.clean = append(s.clean[:0], s.found...)
	reach := uintptr(0)
	for i, e := range s.sorted {
		if e.node != nil && (e.start < reach || i+1 < len(s.sorted) && s.sorted[i+1].start < e.end) {
			e.node.unshare(e.header)
			s.clean = s.clean[:0]
		}
		reach = max(reach, e.end)
	}
}
