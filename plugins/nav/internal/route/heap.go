package route

// heap yields the value with the least key. Ties depend only on the order of the calls.
type heap[T any] []entry[T]

type entry[T any] struct {
	key   float32
	value T
}

func (h *heap[T]) push(key float32, value T) {
	*h = append(*h, entry[T]{})
	entries, at := *h, len(*h)-1
	for ; at > 0 && key < entries[(at-1)/2].key; at = (at - 1) / 2 {
		entries[at] = entries[(at-1)/2]
	}
	entries[at] = entry[T]{key, value}
}

func (h *heap[T]) pop() T {
	entries := *h
	least, last := entries[0].value, entries[len(entries)-1]
	entries = entries[:len(entries)-1]
	*h = entries
	at := 0
	for child := 1; child < len(entries); child = 2*at + 1 {
		if child+1 < len(entries) && entries[child+1].key < entries[child].key {
			child++
		}
		if last.key <= entries[child].key {
			break
		}
		entries[at], at = entries[child], child
	}
	if at < len(entries) {
		entries[at] = last
	}
	return least
}
