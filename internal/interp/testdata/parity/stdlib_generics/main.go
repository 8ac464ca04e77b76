// The generics of the standard library work on a script's types.
package main

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

type Card struct {
	Rank int
	Suit string
}

type Hand []Card

func evens(limit int) iter.Seq[int] {
	return func(yield func(int) bool) {
		defer fmt.Println("evens ends")
		for i := 0; i < limit && yield(i); i += 2 {
		}
	}
}

func deferred() (sum int) {
	for n := range evens(6) {
		defer func() { sum = sum*10 + n }()
	}
	return 1
}

func main() {
	random := rand.New(rand.NewPCG(1, 2))
	var hand Hand
	for range 60 {
		hand = append(hand, Card{random.IntN(9), "shdc"[random.IntN(4):][:1]})
	}
	slices.SortFunc(hand, func(a, b Card) int { return cmp.Compare(a.Rank, b.Rank) })
	fmt.Println(hand)
	slices.SortStableFunc(hand, func(a, b Card) int { return cmp.Or(strings.Compare(a.Suit, b.Suit), b.Rank-a.Rank) })
	hand = slices.Compact(hand)[:6]
	hand = slices.Insert(hand, 1, hand[3:5]...)
	hand = slices.Replace(slices.Delete(hand, 0, 1), 0, 1, Card{}, Card{})
	fmt.Println(hand, slices.Index(hand, hand[4]), slices.Collect(slices.Chunk(slices.Concat(hand[:2], slices.Repeat(hand[2:3], 2)), 3)))
	table := maps.Collect(slices.All(hand[:3]))
	other := maps.Clone(table)
	maps.DeleteFunc(other, func(k int, _ Card) bool { return k == 1 })
	fmt.Println(table, other, maps.Equal(table, other), slices.Collect(strings.SplitSeq("a,b", ",")), deferred())
	for line := range strings.Lines("x\ny") {
		fmt.Printf("%q", line)
	}
	var best atomic.Pointer[Card]
	best.Store(&hand[3])
	once := sync.OnceValue(func() Card { fmt.Print("once "); return *best.Load() })
	fmt.Println(once(), once())
}
