// Package randomgo writes random, well-typed Go programs, for tests that compare scripts with native code.
//
// A program ends, and what it prints depends on nothing but its text. It does depend on the order of
// evaluation, since calls in expressions change the variables beside them.
package randomgo

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Header begins a file of programs. It declares nothing that two programs would declare twice.
const Header = `package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sort"
	"strings"
)

var _, _, _, _, _ = errors.Is, maps.Keys[map[int]int], slices.Max[[]int], sort.Ints, strings.Repeat
`

// prelude is the fixed part of each program. Every $ becomes the program's own suffix.
const prelude = `
type Level$ int16
func (l Level$) String() string { return fmt.Sprintf("L%d", int16(l)) }
type Point$ struct { X int; Y float32; tag string }
func (p Point$) Size() int { p.X++; return p.X + len(p.tag) }
func (p *Point$) Move(by int) int { p.X += by; return p.X }
type Unit$ struct { Point$; Level Level$; Slots [3]uint8; alive bool }
func (u Unit$) Error() string { return "unit " + u.tag }
type Shape$ interface{ Size() int }
func (l Level$) Size() int { return int(l) * 2 }
func pick$[T any](first bool, a, b T) T { if first { return a }; return b }
func clip$(s string) string { return s[:min(len(s), 12)] }
func whole$(x float64) int { if x > -1e9 && x < 1e9 { return int(x) }; return 7 }
func count$(n int) func(func(int) bool) {
	return func(yield func(int) bool) {
		defer func() { trace$++ }()
		for i := 0; i < n && yield(i); i++ {}
	}
}
var trace$ int
`

// Program returns declarations to follow Header, and the name of the function that runs them.
// Programs of different seeds can share a file.
func Program(seed uint64) (text, entry string) {
	g := &generator{rand: rand.New(rand.NewPCG(seed, 0x72656e67))}
	g.text.WriteString(prelude)
	for _, t := range allTypes {
		if t != funcType {
			name := g.fresh("g") + "$"
			g.line("var %s %s = %s", name, t, g.literal(t))
			g.scope = append(g.scope, variable{name, t, true})
		}
	}
	for range 3 {
		g.function()
	}
	globals := g.scope
	g.line("func run$() {")
	g.block(8, 3)
	for _, v := range globals {
		g.print(v.name, v.typ)
	}
	g.line("fmt.Println(trace$)\n}")
	suffix := fmt.Sprint("_", seed)
	return strings.ReplaceAll(g.text.String(), "$", suffix), "run" + suffix
}

type generator struct {
	rand      *rand.Rand
	text      strings.Builder
	names     int
	scope     []variable
	functions []function
	loops     []string // the labels of the enclosing loops
	result    goType   // of the enclosing function; empty where return is not to be written
}

type variable struct {
	name     string
	typ      goType
	writable bool
}

// function takes an int, which bounds its recursion, and one more parameter.
type function struct {
	name          string
	param, result goType
}

type goType string

const (
	intType     goType = "int"
	boolType    goType = "bool"
	stringType  goType = "string"
	levelType   goType = "Level$"
	pointType   goType = "Point$"
	unitType    goType = "Unit$"
	pointerType goType = "*Point$"
	arrayType   goType = "[3]uint8"
	sliceType   goType = "[]int"
	mapType     goType = "map[string]int"
	shapeType   goType = "Shape$"
	funcType    goType = "func(int) int"
)

var (
	integerTypes = []goType{intType, "int8", "int32", "int64", "uint8", "uint16", "uint32", "uint64", levelType}
	floatTypes   = []goType{"float32", "float64"}
	allTypes     = append(append([]goType{
		boolType, stringType, pointType, unitType, pointerType, arrayType, sliceType, mapType, shapeType, funcType,
	}, integerTypes...), floatTypes...)
)

func choose[T any](g *generator, options ...T) T { return options[g.rand.IntN(len(options))] }

func (g *generator) chance(outOf int) bool { return g.rand.IntN(outOf) == 0 }

func (g *generator) anyType() goType {
	if g.chance(4) {
		return intType
	}
	return choose(g, allTypes...)
}

func (g *generator) fresh(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names)
}

func (g *generator) line(format string, args ...any) { fmt.Fprintf(&g.text, format+"\n", args...) }

// function declares one that changes globals, and may call itself and those before it.
func (g *generator) function() {
	f := function{g.fresh("f") + "$", g.anyType(), choose(g, intType, intType, g.anyType())}
	outer := g.scope
	g.line("func %s(depth int, p %s) (r %s) {\nr = %s", f.name, f.param, f.result, g.literal(f.result))
	g.scope = append(outer[:len(outer):len(outer)], variable{"depth", intType, false},
		variable{"p", f.param, f.param != funcType}, variable{"r", f.result, f.result != funcType})
	g.result = f.result
	g.line("if trace$++; trace$ > 300 { return }")
	for range 2 {
		g.assignment(choose(g, outer...))
	}
	if g.chance(2) {
		g.line("if depth > 0 { r = pick$(%s, r, %s(depth-1, %s)) }", g.expr(boolType, 1), f.name, g.expr(f.param, 1))
	}
	g.block(3, 2)
	g.line("return %s\n}", g.expr(f.result, 2))
	g.scope, g.result, g.functions = outer, "", append(g.functions, f)
}
