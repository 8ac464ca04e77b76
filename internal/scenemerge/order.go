package scenemerge

import (
	"cmp"
	"slices"
)

// mergeOrder orders every name that either side has, with the moves of both. Where both added at
// one place, ours come first. A name that both moved, to different places, is disputed, and follows ours.
func mergeOrder(base, ours, theirs []string) (order, disputed []string) {
	inBase, inOurs, inTheirs := positions(base), positions(ours), positions(theirs)
	kept := func(name string) bool { return has(inBase, name) && has(inOurs, name) && has(inTheirs, name) }
	ourKept, theirKept := filter(ours, kept), filter(theirs, kept)
	ourMoves, theirMoves := moves(ourKept, inBase), moves(theirKept, inBase)
	switch {
	case len(theirMoves) == 0:
		return weave(ours, theirs, true), nil
	case len(ourMoves) == 0:
		return weave(theirs, ours, false), nil
	}
	still := func(name string) bool { return !ourMoves[name] && !theirMoves[name] }
	ourAnchors, theirAnchors := anchors(ourKept, still), anchors(theirKept, still)
	disputed = filter(ourKept, func(name string) bool {
		return ourMoves[name] && theirMoves[name] && ourAnchors[name] != theirAnchors[name]
	})
	// A name that one side moved is placed as if that side had added it.
	lead := filter(ours, func(name string) bool { return ourMoves[name] || !theirMoves[name] })
	return weave(lead, filter(theirs, func(name string) bool { return !ourMoves[name] }), true), disputed
}

// weave returns lead, with the names that only follow has put after those that they follow there.
func weave(lead, follow []string, leadFirst bool) []string {
	inLead, inFollow := positions(lead), positions(follow)
	// after[i+1] holds the names that only follow has, and has after lead[i].
	after, anchor := make([][]string, len(lead)+1), 0
	for _, name := range follow {
		if i, shared := inLead[name]; shared {
			anchor = i + 1
		} else {
			after[anchor] = append(after[anchor], name)
		}
	}
	var order []string
	waiting := after[0]
	for i, name := range lead {
		if has(inFollow, name) || !leadFirst {
			order, waiting = append(order, waiting...), after[i+1]
		}
		order = append(order, name)
	}
	return append(order, waiting...)
}

// moves returns the fewest names without which the others are in the order of the base.
func moves(names []string, inBase map[string]int) map[string]bool {
	// ends[n] is where the best rising run of n names ends, and before links each name to the last of its run.
	ends, before := []int{-1}, make([]int, len(names))
	for i, name := range names {
		length, _ := slices.BinarySearchFunc(ends[1:], inBase[name], func(end, place int) int { return cmp.Compare(inBase[names[end]], place) })
		if before[i] = ends[length]; length+1 == len(ends) {
			ends = append(ends, i)
		}
		ends[length+1] = i
	}
	moved, stays := map[string]bool{}, ends[len(ends)-1]
	for i, name := range slices.Backward(names) {
		if i == stays {
			stays = before[i]
		} else {
			moved[name] = true
		}
	}
	return moved
}

// anchors gives each name that is not still the last one before it that is.
func anchors(names []string, still func(string) bool) map[string]string {
	found, last := map[string]string{}, ""
	for _, name := range names {
		if still(name) {
			last = name
		} else {
			found[name] = last
		}
	}
	return found
}

func filter(names []string, keep func(string) bool) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !keep(name) })
}

func positions(names []string) map[string]int {
	index := make(map[string]int, len(names))
	for i, name := range names {
		index[name] = i
	}
	return index
}

func has(index map[string]int, name string) bool {
	_, found := index[name]
	return found
}
