package analysis

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// place is the memory of a variable or, if behind is set, memory that the variable points to.
type place struct {
	variable *types.Var
	behind   bool
}

// A part names something within a value: "" is all of it, and "Waves/*/" is an element of its field Waves.
const anyElement = "*/"

// overwrite is an assignment to a variable or to a part of it. Until the position until,
// it hides what was there before, so that a clone is not taken for its original.
type overwrite struct {
	part         string
	value        ast.Expr
	pointee      bool // it is *x = value, which leaves x itself as it was
	after, until token.Pos
}

// binding is a variable and an expression that it is set from.
type binding struct {
	variable *types.Var
	source   ast.Expr
}

// step returns the part of its container that e is.
func step(e ast.Expr) string {
	switch e := ast.Unparen(e).(type) {
	case *ast.SelectorExpr:
		return e.Sel.Name + "/"
	case *ast.IndexExpr:
		return anyElement
	}
	return ""
}

func (p *program) indexOverwrites(statement *ast.AssignStmt, stack []ast.Node) {
	for i, target := range statement.Lhs {
		o := overwrite{value: statement.Rhs[min(i, len(statement.Rhs)-1)], after: statement.End(), until: stack[len(stack)-1].End()}
		_, o.pointee = ast.Unparen(target).(*ast.StarExpr)
		for ; p.container(target) != nil; target = p.container(target) {
			o.part, o.until = step(target)+o.part, stack[0].End() // a deep copy is often made in a loop
		}
		if variable := p.variable(target); variable != nil && statement.Tok == token.ASSIGN {
			p.overwrites[variable] = append(p.overwrites[variable], o)
		}
	}
}

// tracer follows memory through the local variables of one function.
type tracer struct {
	*program
	within ast.Node
}

// visited holds the expressions that one trace has been through.
type visited map[ast.Expr]bool

// storage returns what an assignment to e changes.
func (t tracer) storage(e ast.Expr) []place { return t.storageOf(e, visited{}) }

// referents returns what the value of e may point to.
func (t tracer) referents(e ast.Expr) []place { return t.referentsOf(e, "", visited{}) }

func (t tracer) storageOf(e ast.Expr, seen visited) []place {
	container := t.container(e)
	if container == nil {
		if variable := t.variable(e); variable != nil {
			return []place{{variable, false}}
		}
		return nil
	}
	inline := is[*types.Array](t.typeOf(container))
	if selector, ok := ast.Unparen(e).(*ast.SelectorExpr); ok {
		inline = !t.info(e).Selections[selector].Indirect()
	}
	if inline {
		return t.storageOf(container, seen)
	}
	return t.referentsOf(container, "", seen)
}

// referentsOf returns what a part of the value of e may point to.
func (t tracer) referentsOf(e ast.Expr, part string, seen visited) []place {
	if seen[e] || part == "" && !sharesMemory(t.typeOf(e)) {
		return nil
	}
	seen[e] = true
	if container := t.container(e); container != nil {
		return t.referentsOf(container, step(e)+part, seen)
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.UnaryExpr:
		if e.Op == token.AND && part == "" {
			return t.storageOf(e.X, seen)
		} else if e.Op == token.AND {
			return t.referentsOf(e.X, part, seen)
		}
	case *ast.SliceExpr:
		if is[*types.Array](t.typeOf(e.X)) && part == "" {
			return t.storageOf(e.X, seen)
		}
		return t.referentsOf(e.X, part, seen)
	case *ast.TypeAssertExpr:
		return t.referentsOf(e.X, part, seen)
	case *ast.CompositeLit:
		return t.heldByLiteral(e, part, seen)
	case *ast.CallExpr:
		return t.returnedBy(e, 0, part, seen)
	}
	if variable := t.variable(e); variable != nil {
		return t.heldByVariable(variable, e.Pos(), part, seen)
	}
	return nil
}

// heldByVariable returns what a part of a variable may point to, at a position.
func (t tracer) heldByVariable(variable *types.Var, at token.Pos, part string, seen visited) []place {
	found, since := []place{{variable, true}}, token.NoPos
	if !encloses(t.within, variable.Pos()) {
		return found
	}
	for _, o := range slices.Backward(t.overwrites[variable]) {
		if rest, covers := strings.CutPrefix(part, o.part); covers && (rest != "" || !o.pointee) && o.after <= at && at < o.until {
			found, since = t.heldBySource(binding{variable, o.value}, rest, seen), o.after
			break
		}
	}
	for _, source := range t.assigned[variable] {
		if source.Pos() >= since {
			found = append(found, t.heldBySource(binding{variable, source}, part, seen)...)
		}
	}
	return found
}

func (t tracer) heldBySource(from binding, part string, seen visited) []place {
	if t.ranges[from.source] != nil {
		return t.referentsOf(from.source, anyElement+part, seen)
	}
	if call, ok := from.source.(*ast.CallExpr); ok && t.tuples[from] > 0 && !seen[call] {
		seen[call] = true
		return t.returnedBy(call, t.tuples[from], part, seen)
	}
	return t.referentsOf(from.source, part, seen)
}

func (t tracer) heldByLiteral(literal *ast.CompositeLit, part string, seen visited) (found []place) {
	fields, isStruct := pointee(t.typeOf(literal)).Underlying().(*types.Struct)
	for i, value := range literal.Elts {
		name := anyElement
		if pair, keyed := value.(*ast.KeyValueExpr); keyed {
			if value = pair.Value; isStruct {
				name = types.ExprString(pair.Key) + "/"
			}
		} else if isStruct {
			name = fields.Field(i).Name() + "/"
		}
		if rest, inside := strings.CutPrefix(part, name); inside {
			found = append(found, t.referentsOf(value, rest, seen)...)
		}
	}
	return found
}

// shareElements are the functions whose result is new, but whose elements are copies of their argument's.
var shareElements = wordSet("slices.Clone slices.Values slices.All slices.Backward slices.Collect slices.SortedFunc maps.Clone maps.Values maps.All")

// returnedBy returns what a part of one result of a call may point to.
func (t tracer) returnedBy(call *ast.CallExpr, index int, part string, seen visited) (found []place) {
	callee := t.callee(call)
	switch {
	case t.isConversion(call), callee != nil && shareElements[fullName(callee)] && part != "":
		return t.referentsOf(call.Args[0], part, seen)
	case t.builtin(call) == "append":
		return t.heldByAppend(call, part, seen)
	}
	for _, returned := range t.returned(result{callee, index, part}) {
		if isPackageLevel(returned.variable) {
			found = append(found, returned)
		} else if returned.behind {
			found = append(found, t.passed(call, callee, seen, func(parameter *types.Var) bool { return parameter == returned.variable })...)
		}
	}
	return found
}

func (t tracer) heldByAppend(call *ast.CallExpr, part string, seen visited) (found []place) {
	if full, ok := ast.Unparen(call.Args[0]).(*ast.SliceExpr); !ok || !full.Slice3 { // append(s[:0:0], s...) makes a copy
		found = t.referentsOf(call.Args[0], part, seen)
	}
	if rest, inside := strings.CutPrefix(part, anyElement); inside {
		if call.Ellipsis.IsValid() {
			rest = part
		}
		for _, added := range call.Args[1:] {
			found = append(found, t.referentsOf(added, rest, seen)...)
		}
	}
	return found
}

// passed returns what a call hands over for the chosen parameters, the receiver among them.
func (t tracer) passed(call *ast.CallExpr, callee *types.Func, seen visited, chosen func(*types.Var) bool) (found []place) {
	if receiver := t.receiver(call); receiver != nil && chosen(callee.Signature().Recv()) {
		found = t.receiverPlaces(receiver, callee, seen)
	}
	t.eachArgument(call, callee, func(parameter *types.Var, argument ast.Expr) {
		if chosen(parameter) {
			found = append(found, t.referentsOf(argument, "", seen)...)
		}
	})
	return found
}

func (t tracer) receiverPlaces(receiver ast.Expr, method *types.Func, seen visited) []place {
	if isPointer(method.Signature().Recv().Type()) && !isPointer(t.typeOf(receiver)) {
		return t.storageOf(receiver, seen) // the call takes its address
	}
	return t.referentsOf(receiver, "", seen)
}

// result is a part of one of the results of a function.
type result struct {
	function *types.Func
	index    int
	part     string
}

// returned lists the variables, as the function itself sees them, that a result may point to.
func (p *program) returned(r result) []place {
	found, known := p.returnedVariables[r]
	declaration := p.declarations[r.function]
	const deepest = 3 // or functions that walk a tree would be asked about every path in it
	if known || declaration == nil || p.returning[r.function] || len(p.returning) > 0 && strings.Count(r.part, "/") > deepest {
		return found
	}
	p.returning[r.function] = true // ends recursion
	defer delete(p.returning, r.function)
	ast.Inspect(declaration.Body, func(node ast.Node) bool {
		if statement, ok := node.(*ast.ReturnStmt); ok {
			for _, referent := range (tracer{p, declaration}).returnedAt(statement, r) {
				if !slices.Contains(found, referent) {
					found = append(found, referent)
				}
			}
		}
		_, nested := node.(*ast.FuncLit)
		return !nested
	})
	p.returnedVariables[r] = found
	return found
}

func (t tracer) returnedAt(statement *ast.ReturnStmt, r result) []place {
	results := r.function.Signature().Results()
	switch {
	case r.index >= results.Len() || !sharesMemory(results.At(r.index).Type()):
		return nil
	case len(statement.Results) == 0:
		return t.heldByVariable(results.At(r.index), statement.Pos(), r.part, visited{})
	case len(statement.Results) < results.Len():
		return t.returnedBy(ast.Unparen(statement.Results[0]).(*ast.CallExpr), r.index, r.part, visited{})
	}
	return t.referentsOf(statement.Results[r.index], r.part, visited{})
}
