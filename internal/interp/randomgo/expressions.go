package randomgo

import (
	"fmt"
	"slices"
	"strings"
)

// literal returns a value that refers to no variable. Slices, maps, pointers and interfaces are never empty or nil.
func (g *generator) literal(t goType) string {
	switch t {
	case boolType:
		return choose(g, "true", "false")
	case stringType:
		return choose(g, `""`, `"a"`, `"héé"`, `"\xffz"`, `"rock"`)
	case "float32", "float64":
		return fmt.Sprintf("%s(%s)", t, choose(g, "0", "0.1", "-2.5", "1e10", "3", "1.0/3", "1e-30"))
	case "uint64":
		return choose(g, "uint64(1)", "uint64(1<<63)", "uint64(1<<64-1)", "uint64(77)")
	case intType, "int64":
		return fmt.Sprintf("%s(%s)", t, choose(g, "0", "1", "-1", "2", "5", "-9", "1000", "1<<40", "-1<<63"))
	case "int8", "int32", levelType:
		return fmt.Sprintf("%s(%d)", t, choose(g, 0, 1, -1, 7, 127, -128))
	case "uint8", "uint16", "uint32":
		return fmt.Sprintf("%s(%d)", t, choose(g, 0, 1, 3, 128, 255))
	}
	return g.composite(t, g.literal)
}

func (g *generator) composite(t goType, part func(goType) string) string {
	switch t {
	case pointType:
		return fmt.Sprintf("(Point${Y: %s, X: %s, tag: %s})", part("float32"), part(intType), part(stringType))
	case pointerType:
		return "(&" + g.composite(pointType, part)[1:]
	case unitType:
		return fmt.Sprintf("(Unit${%s, %s, %s, %s})", part(pointType), part(levelType), part(arrayType), part(boolType))
	case arrayType:
		return fmt.Sprintf("([3]uint8{%s, 2: %s})", part("uint8"), part("uint8"))
	case sliceType:
		return fmt.Sprintf("([]int{%s, %s, 4})", part(intType), part(intType))
	case mapType:
		return fmt.Sprintf(`(map[string]int{"a": %s, "rock": 2})`, part(intType))
	case shapeType:
		return fmt.Sprintf("Shape$(%s)", part(choose(g, pointType, unitType, levelType)))
	}
	return fmt.Sprintf("func(n int) int { return n ^ %s }", g.literal(intType))
}

func (g *generator) variableOf(t goType, writable bool) (string, bool) {
	matches := slices.DeleteFunc(slices.Clone(g.scope), func(v variable) bool { return v.typ != t || writable && !v.writable })
	if len(matches) == 0 {
		return "", false
	}
	return choose(g, matches...).name, true
}

// place returns something that can be assigned: a variable, or a part of one.
func (g *generator) place(t goType, depth int) string {
	in := func(outer goType) string { return g.place(outer, depth) }
	if g.chance(2) {
		switch t {
		case intType:
			return choose(g,
				func() string { return in(choose(g, pointType, pointerType, unitType)) + ".X" },
				func() string { return fmt.Sprintf("%s[uint(%s)%%3]", in(sliceType), g.expr(intType, depth-1)) },
				func() string { return fmt.Sprintf("%s[%s]", in(mapType), g.literal(stringType)) },
			)()
		case "float32":
			return in(choose(g, pointType, pointerType)) + ".Y"
		case "uint8":
			return fmt.Sprintf("%s[%s%%3]", in(arrayType), g.expr("uint32", depth-1))
		case pointType:
			return choose(g, "(*"+in(pointerType)+")", in(unitType)+".Point$")
		case arrayType:
			return in(unitType) + ".Slots"
		case boolType:
			return in(unitType) + ".alive"
		}
	}
	name, _ := g.variableOf(t, true)
	return name
}

// expr returns an expression that is not constant, and does not panic.
func (g *generator) expr(t goType, depth int) string {
	if depth <= 0 || g.chance(6) {
		if name, ok := g.variableOf(t, false); ok {
			return name
		}
		return g.literal(t)
	}
	sub := func(t goType) string { return g.expr(t, depth-1) }
	if f := slices.DeleteFunc(slices.Clone(g.functions), func(f function) bool { return f.result != t }); len(f) > 0 && g.chance(3) {
		callee := choose(g, f...)
		return fmt.Sprintf("%s(%d, %s)", callee.name, g.rand.IntN(3), sub(callee.param))
	}
	switch {
	case t == funcType:
		return choose(g, g.place(pointType, depth)+".Move", g.literal(t))
	case g.chance(12):
		return fmt.Sprintf("pick$[%s](%s, %s, %s)", t, sub(boolType), sub(t), sub(t))
	case g.chance(5):
		return g.place(t, depth)
	case t == intType && g.chance(2):
		return g.measure(sub, depth)
	case slices.Contains(integerTypes, t):
		return g.integer(t, sub)
	case slices.Contains(floatTypes, t):
		return g.float(t, sub)
	case t == boolType:
		return g.condition(sub)
	case t == stringType:
		return choose(g,
			func() string { return fmt.Sprintf("clip$(%s + %s)", sub(t), g.operand(t, sub)) },
			func() string {
				return fmt.Sprintf("clip$(fmt.Sprint(%s, %s))", sub(levelType), sub(choose(g, t, intType, pointType)))
			},
			func() string { return fmt.Sprintf("string(rune(%s))", sub("uint16")) },
			func() string { return fmt.Sprintf("string([]rune(%s))", sub(t)) },
		)()
	case t == sliceType && g.chance(2):
		return fmt.Sprintf("append(%s[1:3:3], %s)", sub(t), sub(intType))
	}
	return g.composite(t, sub)
}

// operand may be a constant, so it stands only beside something that is not.
func (g *generator) operand(t goType, sub func(goType) string) string {
	if g.chance(3) {
		return g.literal(t)
	}
	return sub(t)
}

func (g *generator) measure(sub func(goType) string, depth int) string {
	return choose(g,
		func() string { return fmt.Sprintf("len(%s)", sub(choose(g, stringType, sliceType, mapType))) },
		func() string { return sub(choose(g, shapeType, pointType, pointerType, unitType)) + ".Size()" },
		func() string {
			return fmt.Sprintf("%s.Move(%s)", g.place(choose(g, pointType, pointerType, unitType), depth), sub(intType))
		},
		func() string { return fmt.Sprintf("%s(%s)", sub(funcType), sub(intType)) },
		func() string { return fmt.Sprintf("whole$(float64(%s))", sub(choose(g, floatTypes...))) },
		func() string { return fmt.Sprintf("slices.Max(%s)", sub(sliceType)) },
	)()
}

func (g *generator) integer(t goType, sub func(goType) string) string {
	switch g.rand.IntN(8) {
	case 0:
		return fmt.Sprintf("%s(%s)", t, sub(choose(g, integerTypes...)))
	case 1:
		return fmt.Sprintf("(%s %s (%s | 1))", sub(t), choose(g, "/", "%"), g.operand(t, sub))
	case 2:
		return fmt.Sprintf("(%s %s (%s %% 70))", sub(t), choose(g, "<<", ">>"), g.operand("uint8", sub))
	case 3:
		return fmt.Sprintf("(%s%s)", choose(g, "-", "^"), sub(t))
	case 4:
		return fmt.Sprintf("%s(%s, %s)", choose(g, "min", "max"), sub(t), g.operand(t, sub))
	}
	return fmt.Sprintf("(%s %s %s)", sub(t), choose(g, "+", "-", "*", "&", "|", "^", "&^"), g.operand(t, sub))
}

// float rounds each result by a conversion, so that no machine fuses operations.
func (g *generator) float(t goType, sub func(goType) string) string {
	switch g.rand.IntN(6) {
	case 0:
		return fmt.Sprintf("%s(%s)", t, sub(choose(g, "float32", "float64", intType, "uint64")))
	case 1:
		return fmt.Sprintf("(-%s)", sub(t))
	case 2:
		return fmt.Sprintf("%s(%s / %s)", t, g.operand(t, sub), sub(t))
	}
	return fmt.Sprintf("%s(%s %s %s)", t, sub(t), choose(g, "+", "-", "*"), g.operand(t, sub))
}

func (g *generator) condition(sub func(goType) string) string {
	switch g.rand.IntN(5) {
	case 0:
		return fmt.Sprintf("(%s %s %s)", sub(boolType), choose(g, "&&", "||"), sub(boolType))
	case 1:
		return "(!" + sub(boolType) + ")"
	case 2:
		t := choose(g, pointType, unitType, arrayType, shapeType, pointerType)
		return fmt.Sprintf("(%s %s %s)", sub(t), choose(g, "==", "!="), sub(t))
	}
	t := choose(g, slices.Concat(integerTypes, floatTypes, []goType{stringType})...)
	return fmt.Sprintf("(%s %s %s)", sub(t), choose(g, strings.Fields("< <= == != >= >")...), g.operand(t, sub))
}
