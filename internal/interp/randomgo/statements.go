package randomgo

import "slices"

// block writes statements in a scope of their own.
func (g *generator) block(count, depth int) {
	outer := g.scope
	g.scope = slices.Clip(outer)
	for range 1 + g.rand.IntN(count) {
		g.statement(depth)
	}
	if len(g.scope) > len(outer) {
		last := g.scope[len(g.scope)-1]
		g.print(last.name, last.typ)
	}
	g.scope = outer
}

// within runs write with one more variable in scope.
func (g *generator) within(v variable, write func()) {
	outer := g.scope
	g.scope = append(slices.Clip(outer), v)
	g.line("_ = %s", v.name)
	write()
	g.scope = outer
}

func (g *generator) statement(depth int) {
	simple := []func(){
		g.declaration, g.declaration, g.tupleAssignment, g.jump, g.library,
		func() { g.assignment(variable{typ: g.writableType()}) },
		func() { g.assignment(variable{typ: g.writableType()}) },
		func() { t := g.anyType(); g.print(g.expr(t, 3), t) },
		func() {
			g.line("fmt.Println(%s, %s, %s)", g.expr(g.printableType(), 1), g.expr(intType, 2), g.expr(g.printableType(), 2))
		},
	}
	if depth <= 0 || g.chance(2) {
		choose(g, simple...)()
		return
	}
	choose(g, g.conditional, g.loop, g.loop, g.selection, g.typeSwitch, g.closure, g.recovery)(depth - 1)
}

func (g *generator) writableType() goType {
	for {
		if t := g.anyType(); t != funcType {
			return t
		}
	}
}

func (g *generator) printableType() goType {
	for {
		if t := g.writableType(); t != pointerType {
			return t
		}
	}
}

func (g *generator) print(expr string, t goType) {
	if t == funcType {
		expr += "(3)"
	}
	g.line("fmt.Printf(%q, %s)", choose(g, "%v\n", "%+v\n", "%#v\n", "%T %[1]v\n", "%6v\n", "%x\n", "%d\n"), expr)
}

func (g *generator) declaration() {
	v := variable{name: g.fresh("v"), typ: g.anyType()}
	v.writable = v.typ != funcType
	g.line("%s := %s\n_ = %[1]s", v.name, g.expr(v.typ, 3))
	g.scope = append(g.scope, v)
}

// assignment writes to a variable, or if that has no name, to any place of its type.
func (g *generator) assignment(v variable) {
	if v.name == "" {
		v.name = g.place(v.typ, 2)
	}
	switch integer := slices.Contains(integerTypes, v.typ); {
	case integer && g.chance(4):
		g.line("%s%s", v.name, choose(g, "++", "--"))
	case integer && g.chance(2):
		g.line("%s %s= %s", v.name, choose(g, "+", "-", "*", "^"), g.expr(v.typ, 2))
	default:
		g.line("%s = %s", v.name, g.expr(v.typ, 3))
	}
}

func (g *generator) tupleAssignment() {
	t, u := g.writableType(), g.writableType()
	if a, b := g.place(t, 0), g.place(t, 0); g.chance(2) {
		g.line("%s, %s = %[2]s, %[1]s", a, b)
	} else {
		g.line("%s, %s = %s, %s", a, g.place(u, 1), g.expr(t, 2), g.expr(u, 2))
	}
}

func (g *generator) library() {
	switch g.rand.IntN(5) {
	case 0:
		g.line("slices.SortFunc(%s, func(a, b int) int { return a%%5 - b%%5 })", g.expr(sliceType, 1))
	case 1:
		g.line("delete(%s, %s)", g.expr(mapType, 0), g.expr(stringType, 1))
	case 2:
		g.line("copy(%s[1:], %s)", g.expr(sliceType, 1), g.expr(sliceType, 1))
	case 3:
		g.line(`{ var u Unit$; found := errors.As(fmt.Errorf("in: %%w", %s), &u); fmt.Println(found, u, u.Point$) }`, g.expr(unitType, 1))
	default:
		g.line("if n, ok := %s[%s]; ok { fmt.Println(n) }", g.expr(mapType, 0), g.expr(stringType, 1))
	}
}

func (g *generator) jump() {
	switch {
	case len(g.loops) > 0 && !g.chance(4):
		g.line("if %s { %s %s }", g.expr(boolType, 2), choose(g, "break", "continue"), choose(g, g.loops...))
	case g.result != "":
		g.line("if %s { return %s }", g.expr(boolType, 2), g.expr(g.result, 2))
	default:
		g.line("defer fmt.Println(%s)", g.expr(g.printableType(), 1))
	}
}

func (g *generator) conditional(depth int) {
	g.line("if %s {", g.expr(boolType, 3))
	g.block(3, depth)
	if g.chance(2) {
		g.line("} else {")
		g.block(2, depth)
	}
	g.line("}")
}

func (g *generator) loop(depth int) {
	label, v := g.fresh("loop"), variable{name: g.fresh("i"), typ: intType}
	g.line("%s:", label)
	switch g.rand.IntN(7) {
	case 0:
		g.line("for %s := 0; %[1]s < 3; %[1]s++ {", v.name)
	case 1:
		g.line("for %s := range %s & 3 {", v.name, g.expr(intType, 1))
	case 2:
		g.line("for %s := range count$(3) {", v.name)
	case 3:
		v.typ = "int32"
		g.line("for _, %s := range %s {", v.name, g.expr(stringType, 0))
	case 4:
		v.typ = stringType
		g.line("for _, %s := range slices.Sorted(maps.Keys(%s)) {", v.name, g.expr(mapType, 1))
	case 5:
		v.typ, v.writable = "uint8", true
		g.line("for _, %s := range %s {", v.name, g.expr(arrayType, 1))
	default:
		v.writable = true
		g.line("for _, %s := range %s {", v.name, g.expr(sliceType, 1))
	}
	g.line("if trace$ < 0 { continue %s }", label)
	g.loops = append(g.loops, label)
	g.within(v, func() { g.block(3, depth) })
	g.loops = g.loops[:len(g.loops)-1]
	g.line("}")
}

func (g *generator) selection(depth int) {
	g.line("switch %s & 3 {", g.expr(intType, 2))
	for i, clause := range []string{"case 0, " + g.expr(intType, 1) + ":", "default:", "case 1:"} {
		g.line("%s", clause)
		g.block(2, depth)
		if i < 2 && g.chance(3) {
			g.line("fallthrough")
		}
	}
	g.line("}")
}

func (g *generator) typeSwitch(depth int) {
	name := g.fresh("t")
	g.line("switch %s := any(%s).(type) {", name, g.expr(choose(g, shapeType, g.anyType()), 2))
	for _, t := range []goType{choose(g, pointType, levelType), choose(g, intType, unitType, stringType, funcType), shapeType} {
		g.line("case %s:", t)
		g.within(variable{name, t, false}, func() { g.block(2, depth) })
	}
	g.line("}")
}

// inner writes the body of a function literal.
func (g *generator) inner(result goType, write func()) {
	loops, outer := g.loops, g.result
	g.loops, g.result = nil, result
	write()
	g.loops, g.result = loops, outer
}

func (g *generator) closure(depth int) {
	name, param := g.fresh("c"), g.fresh("n")
	g.line("%s := func(%s int) int {\nif trace$++; trace$ > 300 { return 0 }", name, param)
	g.inner(intType, func() {
		g.within(variable{param, intType, true}, func() {
			g.assignment(variable{typ: intType})
			g.block(2, depth)
			g.line("return %s", g.expr(intType, 2))
		})
	})
	g.line("}\n_ = %s", name)
	g.scope = append(g.scope, variable{name, funcType, false})
}

// recovery writes a statement that may panic, in a function that recovers.
func (g *generator) recovery(depth int) {
	g.line("func() {\ndefer func() {\nfmt.Println(recover())")
	g.inner("", func() {
		g.block(1, depth)
		g.line("}()")
		g.block(1, depth)
		small := g.expr("int8", 0) + "%5"
		switch g.rand.IntN(6) {
		case 0:
			g.line("panic(%s)", g.expr(g.printableType(), 2))
		case 1:
			g.line("fmt.Println(%s[%s])", g.expr(choose(g, sliceType, arrayType, stringType), 0), small)
		case 2:
			g.line("fmt.Println(100 %s (%s))", choose(g, "/", "%", ">>"), small)
		case 3:
			g.line("fmt.Println(%s.(%s))", g.expr(shapeType, 0), choose(g, pointType, levelType, "error"))
		case 4:
			g.line("fmt.Println(%s[%s:])", g.expr(choose(g, sliceType, stringType), 0), small)
		default:
			g.line("pick$(%s, nil, %s).X++", g.expr(boolType, 1), g.expr(pointerType, 0))
		}
	})
	g.line("}()")
}
