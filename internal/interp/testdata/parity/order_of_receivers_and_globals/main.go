package main

import "fmt"

type counter struct{ n int }

func (c *counter) next() int  { c.n++; return c.n }
func (c counter) get(int) int { return c.n }

var ids counter

type row struct {
	Before, ID int
	More       []int
}

var (
	first         = row{ids.n, ids.next(), []int{ids.n, ids.next()}}
	second        = &row{Before: ids.n, ID: ids.next()}
	table         = map[int]int{0: ids.n, 1: ids.next()}
	before, after = ids.n, ids.next()
)

func main() {
	fmt.Println(first, second, table, before, after)
	c := &counter{}
	fmt.Println(c.get(c.next()))
	all := []counter{{10}, {20}}
	for i := range all {
		c := &all[i]
		fmt.Println(c.get(c.next()))
	}
	for i, c := range all {
		fmt.Println(c.get(all[i].next()))
	}
}
