// A statement makes its calls first, and reads most variables after them, as the compiler does.
package main

import "fmt"

type P struct{ X, Y int }
type Q struct{ X int }
type B struct{ A, C bool }

var (
	x   int
	b   int8
	p   P
	ps  []P
	pp  *P
	ok  bool
	c   complex128
	m   map[int]P
	arr [3]int
	i   int
	ms  map[P]int
	s   string
	mi  map[int]int
	fl  map[float32]int
	bs  []byte
	e   any
)

func reset() {
	x, b, p, ps, pp, ok, c, m, arr, i, s = 0, 0, P{}, []P{{}, {7, 7}}, &P{}, false, 0, map[int]P{}, [3]int{}, 0, "a"
	ms = map[P]int{{1, 1}: 5}
	mi = map[int]int{1: 4}
	fl = map[float32]int{1: 3}
	bs = []byte("a")
	e = 1
}
func f() int {
	x, b, p, ok, c = 1, 1, P{1, 1}, true, 1
	ps[0] = P{1, 1}
	*pp = P{1, 1}
	m[0] = P{1, 1}
	arr[0] = 1
	s = "b"
	bs[0] = 'b'
	e = 2
	return 9
}
func g() int          { i = 1; pp = &P{3, 3}; return 9 }
func id(p P, _ int) P { return p }
func h(n int) int     { x += 10; return n }
func main() {
	reset()
	fmt.Println(1, P{x, x}, f())
	reset()
	fmt.Println(2, Q{x}, f())
	reset()
	fmt.Println(3, b+1, f())
	reset()
	fmt.Println(4, !ok, f())
	reset()
	fmt.Println(5, x == 1, f())
	reset()
	fmt.Println(6, c+1, f())
	reset()
	fmt.Println(7, m[0], f())
	reset()
	fmt.Println(8, ps[i], g())
	reset()
	fmt.Println(9, ps[i], f())
	reset()
	fmt.Println(10, *pp, g())
	reset()
	fmt.Println(11, *pp, f())
	reset()
	fmt.Println(12, [2]int{x, x}, f())
	reset()
	fmt.Println(13, &P{x, x}, f())
	reset()
	fmt.Println(14, id(P{x, x}, f()))
	reset()
	fmt.Println(15, p == P{1, 1}, f())
	reset()
	fmt.Println(16, P{x, x} == p, f())
	reset()
	fmt.Println(17, ms[p], f())
	reset()
	fmt.Println(18, mi[x], f())
	reset()
	fmt.Println(19, fl[float32(x)], f())
	reset()
	fmt.Println(20, B{ok, ok}, f())
	reset()
	fmt.Println(21, ps[i+0*x], g())
	reset()
	fmt.Println(22, string(bs), s+"x", f())
	reset()
	fmt.Println(23, []int{x}, map[int]int{1: x}, f())
	reset()
	fmt.Println(24, b, ok, p, arr, f())
	reset()
	fmt.Println(25, P{x, h(1)}, h(2))
	reset()
	fmt.Println(26, e.(int), e, f())
	reset()
	fmt.Println(27, P(struct{ X, Y int }(p)), f())
	reset()
	fmt.Println(28, id(p, 0).X+x, f())
	reset()
	fmt.Println(29, ms[P{x, x}], f())
	reset()
	fmt.Println(30, int8(x), f())
	reset()
	fmt.Println(33, s[0], bs[0], f())
	reset()
	fmt.Println(34, pp.X, ps[i].X, g())
	reset()
	fmt.Println(35, &P{x, h(1)}, h(2))
}
