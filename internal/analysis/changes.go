package analysis

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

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
	return t.passed(call, callee, visited{}, func(parameter *types.Var) bool { return t.changes(callee, parameter) })
}

// changedByMethodValue returns what x.Method would change when it is called later.
func (t tracer) changedByMethodValue(value *ast.SelectorExpr) []place {
	if s := t.info(value).Selections[value]; s != nil && s.Kind() == types.MethodVal {
		if method := s.Obj().(*types.Func).Origin(); t.changes(method, method.Signature().Recv()) {
			return t.receiverPlaces(value.X, method, visited{})
		}
	}
	return nil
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
		Matrix Forward Right Up Lock Unlock RLock RUnlock Held Pressed Released Axis Exists Parent Children ParallelFor`)
	// fillTheirLast are the functions that decode into a pointer which they take as an interface.
	fillTheirLast = wordSet(`encoding/json.Unmarshal encoding/json.Decoder.Decode encoding/binary.Read encoding/binary.Decode
		fmt.Sscan fmt.Sscanf fmt.Sscanln fmt.Fscan fmt.Fscanf fmt.Fscanln`)
	// immutable are types whose methods all take a pointer and change nothing.
	immutable = wordSet("regexp.Regexp strings.Replacer text/template.Template unicode.RangeTable hash/crc32.Table time.Location encoding/base64.Encoding")
)

// presumedToChange judges a function whose source is not at hand by its signature.
func presumedToChange(function *types.Func, parameter *types.Var) bool {
	signature := function.Signature()
	if changeTheirFirst[fullName(function)] {
		return parameter == signature.Params().At(0)
	}
	if fillTheirLast[fullName(function)] {
		return parameter == signature.Params().At(signature.Params().Len()-1)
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
