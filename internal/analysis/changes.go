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

// eachChange calls visit for everything that code may change, with the expression that does it.
// It follows local pointers and slices back to where they came from, and looks into callees.
func (p *program) eachChange(code ast.Node, visit func(at ast.Expr, changed place)) {
	t := tracer{program: p, within: code}
	report := func(at ast.Expr, places []place) {
		for _, changed := range places {
			visit(at, changed)
		}
	}
	ast.PreorderStack(code, nil, func(node ast.Node, stack []ast.Node) bool {
		var targets []ast.Expr
		switch node := node.(type) {
		case *ast.SelectorExpr:
			if !isCalled(node, stack) {
				report(node, t.changedByMethodValue(node))
			}
		case *ast.AssignStmt:
			targets = node.Lhs
		case *ast.IncDecStmt:
			targets = []ast.Expr{node.X}
		case *ast.RangeStmt:
			targets = []ast.Expr{node.Key, node.Value}
		case *ast.CallExpr:
			report(node, t.changedByCall(node))
		}
		for _, target := range targets {
			report(target, t.storage(target))
		}
		return true
	})
}

// tracer follows memory through the local variables of one function.
type tracer struct {
	*program
	within ast.Node
}

// storage returns what an assignment to e changes.
func (t tracer) storage(e ast.Expr) []place { return t.storageOf(e, map[*types.Var]bool{}) }

// referents returns what the value of e may point to.
func (t tracer) referents(e ast.Expr) []place { return t.referentsOf(e, map[*types.Var]bool{}) }

func (t tracer) storageOf(e ast.Expr, seen map[*types.Var]bool) []place {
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
	return t.referentsOf(container, seen)
}

func (t tracer) referentsOf(e ast.Expr, seen map[*types.Var]bool) []place {
	if !sharesMemory(t.typeOf(e)) {
		return nil
	}
	if container := t.container(e); container != nil {
		return t.referentsOf(container, seen)
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.UnaryExpr:
		if e.Op == token.AND {
			return t.storageOf(e.X, seen)
		}
	case *ast.SliceExpr:
		if is[*types.Array](t.typeOf(e.X)) {
			return t.storageOf(e.X, seen)
		}
		return t.referentsOf(e.X, seen)
	case *ast.TypeAssertExpr:
		return t.referentsOf(e.X, seen)
	case *ast.CallExpr:
		return t.returnedBy(e, seen)
	}
	variable := t.variable(e)
	if variable == nil || seen[variable] {
		return nil
	}
	seen[variable] = true
	found := []place{{variable, true}}
	if encloses(t.within, variable.Pos()) {
		for _, source := range t.assigned[variable] {
			found = append(found, t.referentsOf(source, seen)...)
		}
	}
	return found
}

// returnedBy returns what the result of a call may point to.
func (t tracer) returnedBy(call *ast.CallExpr, seen map[*types.Var]bool) (found []place) {
	if t.isConversion(call) || t.builtin(call) == "append" {
		if full, ok := ast.Unparen(call.Args[0]).(*ast.SliceExpr); ok && full.Slice3 {
			return nil // append(s[:0:0], s...) makes a copy
		}
		return t.referentsOf(call.Args[0], seen)
	}
	callee := t.callee(call)
	for _, returned := range t.returned(callee) {
		if isPackageLevel(returned.variable) {
			found = append(found, returned)
		} else if returned.behind {
			found = append(found, t.passed(call, callee, seen, func(parameter *types.Var) bool { return parameter == returned.variable })...)
		}
	}
	return found
}

// passed returns what a call hands over for the chosen parameters, the receiver among them.
func (t tracer) passed(call *ast.CallExpr, callee *types.Func, seen map[*types.Var]bool, chosen func(*types.Var) bool) (found []place) {
	if receiver := t.receiver(call); receiver != nil && chosen(callee.Signature().Recv()) {
		found = t.receiverPlaces(receiver, callee, seen)
	}
	t.eachArgument(call, callee, func(parameter *types.Var, argument ast.Expr) {
		if chosen(parameter) {
			found = append(found, t.referentsOf(argument, seen)...)
		}
	})
	return found
}

func (t tracer) receiverPlaces(receiver ast.Expr, method *types.Func, seen map[*types.Var]bool) []place {
	if isPointer(method.Signature().Recv().Type()) && !isPointer(t.typeOf(receiver)) {
		return t.storageOf(receiver, seen) // the call takes its address
	}
	return t.referentsOf(receiver, seen)
}

func (t tracer) changedByCall(call *ast.CallExpr) []place {
	switch t.builtin(call) {
	case "clear", "copy", "delete":
		return t.referents(call.Args[0])
	case "append":
		if shortened, ok := ast.Unparen(call.Args[0]).(*ast.SliceExpr); ok && shortened.High != nil && !shortened.Slice3 {
			return t.referents(shortened)
		}
	}
	callee := t.callee(call)
	if callee == nil {
		return nil
	}
	return t.passed(call, callee, map[*types.Var]bool{}, func(parameter *types.Var) bool { return t.changes(callee, parameter) })
}

// changedByMethodValue returns what x.Method would change when it is called later.
func (t tracer) changedByMethodValue(value *ast.SelectorExpr) []place {
	if s := t.info(value).Selections[value]; s != nil && s.Kind() == types.MethodVal {
		if method := s.Obj().(*types.Func).Origin(); t.changes(method, method.Signature().Recv()) {
			return t.receiverPlaces(value.X, method, map[*types.Var]bool{})
		}
	}
	return nil
}

// returned lists the variables, as the function itself sees them, that its results may point to.
func (p *program) returned(function *types.Func) []place {
	found, known := p.returnedVariables[function]
	declaration := p.declarations[function]
	if known || declaration == nil {
		return found
	}
	p.returnedVariables[function] = nil // ends recursion
	ast.Inspect(declaration.Body, func(node ast.Node) bool {
		if statement, ok := node.(*ast.ReturnStmt); ok {
			for _, result := range statement.Results {
				for _, referent := range (tracer{p, declaration}).referents(result) {
					if !slices.Contains(found, referent) {
						found = append(found, referent)
					}
				}
			}
		}
		_, nested := node.(*ast.FuncLit)
		return !nested
	})
	p.returnedVariables[function] = found
	return found
}

// changes reports whether a function may change what one of its parameters points to.
func (p *program) changes(function *types.Func, parameter *types.Var) bool {
	if isHandle(parameter.Type()) {
		return false
	}
	if parameter == function.Signature().Recv() && types.IsInterface(parameter.Type()) {
		return slices.ContainsFunc(p.implementations(function), func(declaration *ast.FuncDecl) bool {
			method := p.object(declaration.Name).(*types.Func)
			return p.changes(method, method.Signature().Recv())
		})
	}
	declaration := p.declarations[function]
	if declaration == nil {
		return presumedToChange(function, parameter)
	}
	changed, known := p.changedParameters[function]
	if !known {
		changed = map[*types.Var]bool{}
		p.changedParameters[function] = changed // ends recursion
		p.eachChange(declaration, func(_ ast.Expr, at place) { changed[at.variable] = changed[at.variable] || at.behind })
	}
	return changed[parameter]
}

// isHandle reports whether t leads to the world, or to output, and so hides no state.
func isHandle(t types.Type) bool {
	name := nameOf(t)
	for _, prefix := range []string{enginePath + ".App", enginePath + "/ecs.", enginePath + "/asset.Server", "log.", "log/slog.", "os.File", "testing."} {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return false
}

var (
	// changeTheirFirst are the functions that work in place on a slice, a map or an interface.
	changeTheirFirst = wordSet(`slices.Sort slices.SortFunc slices.SortStableFunc slices.Reverse slices.Insert slices.Delete
		slices.DeleteFunc slices.Compact slices.CompactFunc slices.Replace maps.Copy maps.Insert maps.DeleteFunc
		sort.Sort sort.Stable sort.Slice sort.SliceStable sort.Ints sort.Float64s sort.Strings
		container/heap.Init container/heap.Push container/heap.Pop container/heap.Remove container/heap.Fix`)
	// onlyRead are the usual names of methods that take a pointer and yet change nothing.
	onlyRead = wordSet(`Len Cap String Bytes Error Get Load Has Contains At All Count Front Back Next Prev Cmp Sign
		Matrix Forward Right Up Lock Unlock RLock RUnlock`)
	// immutable are types whose methods all take a pointer and change nothing.
	immutable = wordSet("regexp.Regexp strings.Replacer text/template.Template unicode.RangeTable")
)

// presumedToChange judges a function whose source is not at hand by its signature.
func presumedToChange(function *types.Func, parameter *types.Var) bool {
	signature := function.Signature()
	if changeTheirFirst[fullName(function)] {
		return parameter == signature.Params().At(0)
	}
	return isPointer(parameter.Type()) && !immutable[nameOf(parameter.Type())] && !onlyRead[function.Name()] &&
		!strings.HasPrefix(fullName(function), "sync/atomic.Load")
}

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
