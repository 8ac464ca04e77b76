// Package script breaks every rule once on each line that says "want", and nowhere else.
package script

import (
	"fmt"
	"regexp"
	"slices"
	"sort"
	"strings"
	"sync/atomic"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/internal/analysis/testdata/script/helper"
)

type counter struct {
	n     int
	marks []int
}

func (c *counter) bump()             { c.n++ }
func (c *counter) peek() int         { return c.n }
func (c counter) bumpCopy()          { c.n++ }
func (c counter) mark()              { c.marks[0] = 1 }
func (c *counter) self() *counter    { return c }
func (c *counter) step(*engine.Tick) { c.bump() }
func (c *counter) look(*engine.Tick) { _ = c.peek() }

type bumper interface{ bump() }

var (
	score   int
	total   counter
	shared  = &counter{}
	all     []*counter
	table   = []int{3, 1, 2}
	grid    [4][4]int
	names   = map[string]int{}
	dice    fmath.Rand
	text    strings.Builder
	calls   atomic.Int64
	pattern        = regexp.MustCompile("a+")
	some    bumper = shared
)

func add(p *int)        { *p++ }
func read(p *int) int   { return *p }
func zero[T any](s []T) { clear(s) }
func current() *counter { return &total }
func deep(n int, p *int) {
	if n > 0 {
		deep(n-1, p)
	}
	add(p)
}

func changesPackageVariables(t *engine.Tick) {
	score++                  // want state the package variable score
	_, score = 1, 2          // want state
	total.n = 1              // want state
	shared.n = 1             // want state
	grid[1][2] = 1           // want state
	names["a"] = 1           // want state
	delete(names, "a")       // want state
	copy(grid[0][:], table)  // want state grid
	_ = append(table[:0], 1) // want state
	for score = range 3 {    // want state
	}
	total.bump()          // want state
	total.mark()          // want state
	some.bump()           // want state
	add(&score)           // want state
	deep(2, &grid[0][0])  // want state
	zero(table)           // want state
	current().n++         // want state total
	shared.self().n++     // want state shared
	slices.Sort(table)    // want state
	sort.Ints(table)      // want state
	dice.Float32()        // want state
	text.WriteString("a") // want state
	calls.Add(1)          // want state
	helper.Count = 1      // want state Count
	alias := table[1:]
	alias[0] = 1 // want state table
	for _, c := range all {
		c.n++ // want state all
	}
	later := total.bump // want state total
	later()
	double := func(p *int) { *p *= 2 } // want state score
	double(&score)
	helper.Bump()
}

func onlyReads(t *engine.Tick, own *counter) {
	local, row := total, grid[0]
	local.n, row[0] = total.peek(), read(&score)
	local.bump()
	total.bumpCopy()
	own.bump()
	mine := slices.Clone(table)
	mine = append(mine, table...)
	slices.Sort(mine)
	copy(mine, table)
	copied := append(table[:0:0], table...)
	copied[0]++
	peek := total.peek
	peek()
	sum := 0
	func() { sum += table[0] }()
	stream := dice.Fork(1)
	stream.Float32()
	fmt.Println(pattern.MatchString("a"), text.Len(), &score, shared, calls.Load())
}

func init() { score = 1 }

func notReached() { score++ }

func ticker() func() int {
	n := 0
	return func() int {
		n++ // want state the captured variable n
		return n
	}
}

var next = ticker()

func system(work func()) func(*engine.Tick) { return func(*engine.Tick) { work() } }

var yaw float32

var everyOther = engine.When(func(Plain) bool {
	score++ // want state
	return score%2 == 0
})

// solver stands for an engine.State.
type solver struct{ contacts int }

func (s *solver) HashState() uint64 { return uint64(s.contacts) }

var cache solver

func Plugin(app *engine.App) {
	ticks, frames, speed := 0, 0, 2
	ticks = 1
	var own counter
	var polled, hooked int
	count := own.bump // want state the captured variable own
	go func() { polled++ }()
	app.AfterTick(func() error {
		hooked++
		return nil
	})
	later := func() { ticks-- } // want state the captured variable ticks
	app.AddSystem(engine.FixedUpdate,
		engine.Run(func(t *engine.Tick) {
			ticks += speed // want state the captured variable ticks
			later()
			next()
			count()
			_ = polled // want frame
			_ = hooked // want frame
			app.Log().Info("tick")
			_ = yaw // want frame changed outside the simulation, at state.go
		}),
		engine.Run(system(func() { score = 3 })), // want state
		engine.Run(shared.step),                  // want state changes its receiver
		engine.Run(shared.look).If(everyOther),
		engine.Run(func(*engine.Tick) { cache.contacts++ }),
	)
	app.AddSystem(engine.Update, engine.Run(func(*engine.Frame) {}).If(engine.When(func(Plain) bool {
		frames++
		return true
	})))
	app.AddSystem(engine.Update, engine.Run(func(f *engine.Frame) {
		frames++
		yaw++
	}))
}
