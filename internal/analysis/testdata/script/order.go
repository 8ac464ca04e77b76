package script

import (
	"cmp"
	"maps"
	"slices"
	"sort"
	"strings"

	"rengine/engine"
)

type rank struct {
	name  string
	score int
}

func leavesTies(t *engine.Tick, m map[string]int) {
	_ = slices.SortedFunc(maps.Keys(m), func(a, b string) int { return cmp.Compare(m[a], m[b]) }) // want maprange finds equal
	var keys []string
	for key := range m { // want maprange finds equal
		keys = append(keys, key)
	}
	sort.Slice(keys, func(i, j int) bool { return m[keys[i]] > m[keys[j]] })
	var board []rank
	for name, score := range m { // want maprange finds equal
		board = append(board, rank{name, score})
	}
	slices.SortFunc(board, func(a, b rank) int { return b.score - a.score })
}

func breaksTies(t *engine.Tick, m map[string]int) {
	_ = slices.SortedFunc(maps.Keys(m), func(a, b string) int { return cmp.Or(m[a]-m[b], cmp.Compare(a, b)) })
	_ = slices.SortedFunc(maps.Keys(m), strings.Compare)
	keys := slices.Collect(maps.Keys(m))
	sort.Slice(keys, func(i, j int) bool { return keys[i] > keys[j] })
	var board []rank
	for name, score := range m {
		board = append(board, rank{name: name, score: score})
	}
	slices.SortFunc(board, func(a, b rank) int { return cmp.Or(b.score-a.score, strings.Compare(a.name, b.name)) })
}

func endsAlike(t *engine.Tick, m map[string]int) bool {
	most, found, seen, counts := 0, false, map[int]bool{}, map[int]int{}
	for _, n := range m {
		most = max(most, n)
		seen[n] = true
		counts[n]++
	}
	for _, n := range m {
		if n > most {
			most = n
		}
	}
	for name := range m {
		if strings.HasPrefix(name, "x") {
			delete(m, name)
		}
	}
	for _, n := range m {
		if _, ok := counts[n]; ok {
			found = true
			break
		}
	}
	for _, n := range m {
		if n < 0 {
			return true
		}
	}
	return found
}

func endsByLuck(t *engine.Tick, m map[string]int) int {
	most, best, last, count := 0, "", 0, 0
	for name, n := range m { // want maprange
		if n > most {
			most, best = n, name
		}
	}
	for _, n := range m { // want maprange
		if n > 0 {
			last = 1
		} else {
			last = 2
		}
	}
	for _, n := range m { // want maprange
		count++
		if n > 0 {
			break
		}
	}
	for _, n := range m { // want maprange
		if n > 0 {
			return 1
		} else if n < 0 {
			return 2
		}
	}
	for _, n := range m { // want maprange
		if n > 0 {
			return n
		}
	}
	return len(best) + last + count
}
