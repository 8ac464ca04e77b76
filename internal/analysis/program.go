package analysis

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
)

const enginePath = "rengine/engine"

// program is an index of all the packages under analysis.
type program struct {
	fset     *token.FileSet
	packages []Package
	infos    map[*token.File]*types.Info

	declarations map[*types.Func]*ast.FuncDecl
	methods      map[string][]*types.Func // by name
	functions    []ast.Node               // every declaration and literal, in source order

	assigned   map[*types.Var][]ast.Expr      // what each variable or field is ever set to
	stored     map[*types.Var][]ast.Expr      // what is ever put in a part of each variable
	arguments  map[*types.Var][]ast.Expr      // what is passed for each parameter that holds a function or a plain value
	deciding   map[*types.Var][]ast.Expr      // the conditions and loops under which each variable is set
	handed     map[*types.Var][]*ast.CallExpr // the calls that could change each variable
	tuples     map[binding]int                // which of the results of a call a variable gets
	overwrites map[*types.Var][]overwrite
	ranges     map[ast.Expr]*ast.RangeStmt // by the expression ranged over
	// boundMethods are the method values, such as s.step, that take a *engine.Tick.
	boundMethods []*ast.SelectorExpr
	// registrations are the calls of System.If and engine.Migrate.
	registrations []*ast.CallExpr
	// background are the functions that run outside any system: as hooks, or as goroutines.
	background []ast.Expr
	// setUp are the expressions, outside any system, that decide how the world starts and which systems run.
	setUp []ast.Expr
	// startHooks are what is given to App.OnStart.
	startHooks []ast.Expr
	// presenting are the functions that take a Frame.
	presenting []ast.Node

	changedParameters map[*types.Func]map[*types.Var]bool
	returnedVariables map[result][]place
	returning         map[*types.Func]bool
}

func index(fset *token.FileSet, packages []Package) *program {
	p := &program{
		fset: fset, packages: packages,
		infos:             map[*token.File]*types.Info{},
		declarations:      map[*types.Func]*ast.FuncDecl{},
		methods:           map[string][]*types.Func{},
		assigned:          map[*types.Var][]ast.Expr{},
		stored:            map[*types.Var][]ast.Expr{},
		arguments:         map[*types.Var][]ast.Expr{},
		ranges:            map[ast.Expr]*ast.RangeStmt{},
		changedParameters: map[*types.Func]map[*types.Var]bool{},
		returnedVariables: map[result][]place{},
		returning:         map[*types.Func]bool{},
		deciding:          map[*types.Var][]ast.Expr{},
		handed:            map[*types.Var][]*ast.CallExpr{},
		tuples:            map[binding]int{},
		overwrites:        map[*types.Var][]overwrite{},
	}
	for _, pkg := range packages {
		for _, file := range pkg.Files {
			p.infos[fset.File(file.Pos())] = pkg.Info
			ast.PreorderStack(file, nil, p.indexNode)
		}
	}
	p.presenting = p.systems("Frame")
	return p
}

func (p *program) indexNode(node ast.Node, stack []ast.Node) bool {
	switch node := node.(type) {
	case *ast.FuncDecl:
		if function, ok := p.object(node.Name).(*types.Func); ok && node.Body != nil {
			p.declarations[function] = node
			p.functions = append(p.functions, node)
			if node.Recv != nil {
				p.methods[function.Name()] = append(p.methods[function.Name()], function)
			}
		}
	case *ast.FuncLit:
		p.functions = append(p.functions, node)
	case *ast.AssignStmt:
		for i, target := range node.Lhs {
			p.indexAssignment(target, node.Rhs[min(i, len(node.Rhs)-1)])
			p.indexDeciding(target, stack)
			if len(node.Rhs) < len(node.Lhs) {
				p.tuples[binding{p.root(target), node.Rhs[0]}] = i
			}
		}
		p.indexOverwrites(node, stack)
	case *ast.IncDecStmt:
		p.indexDeciding(node.X, stack)
	case *ast.ValueSpec:
		for i := 0; i < len(node.Names) && len(node.Values) > 0; i++ {
			p.indexAssignment(node.Names[i], node.Values[min(i, len(node.Values)-1)])
			if len(node.Values) < len(node.Names) {
				p.tuples[binding{p.variable(node.Names[i]), node.Values[0]}] = i
			}
		}
	case *ast.RangeStmt:
		p.ranges[node.X] = node
		p.indexAssignment(node.Key, node.X)
		p.indexAssignment(node.Value, node.X)
	case *ast.CompositeLit:
		p.indexFields(node)
	case *ast.CallExpr:
		if callee := p.callee(node); callee != nil {
			p.indexCall(node, callee)
			p.indexSetUp(node, callee, stack)
		} else {
			p.indexClosureCall(node)
		}
	case *ast.GoStmt:
		p.background = append(p.background, node.Call.Fun)
	case *ast.SelectorExpr:
		if s := p.info(node).Selections[node]; s != nil && s.Kind() == types.MethodVal && takes(s.Type(), "Tick") && !isCalled(node, stack) {
			p.boundMethods = append(p.boundMethods, node)
		}
	}
	return true
}

func (p *program) indexCall(call *ast.CallExpr, callee *types.Func) {
	switch fullName(callee) {
	case enginePath + ".System.If", enginePath + ".Migrate":
		p.registrations = append(p.registrations, call)
	case enginePath + ".App.BeforeTick", enginePath + ".App.AfterTick", enginePath + ".App.Post", "time.AfterFunc":
		p.background = append(p.background, call.Args[len(call.Args)-1])
	}
	p.eachArgument(call, callee, func(parameter *types.Var, argument ast.Expr) {
		// Pointers and slices would lead from a helper to everything that any caller has.
		if holdsFunction(parameter.Type()) || !sharesMemory(parameter.Type()) {
			p.arguments[parameter] = append(p.arguments[parameter], argument)
		}
		p.indexHanded(argument, call)
	})
	if receiver := p.receiver(call); receiver != nil {
		p.indexHanded(receiver, call)
	}
}

// indexClosureCall treats the arguments of a call to a function literal as assignments to its parameters.
func (p *program) indexClosureCall(call *ast.CallExpr) {
	function := ast.Unparen(call.Fun)
	if sources := p.assigned[p.variable(function)]; len(sources) == 1 {
		function = sources[0]
	}
	if literal, ok := function.(*ast.FuncLit); ok {
		parameters := p.typeOf(literal).(*types.Signature).Params()
		for i := range min(parameters.Len(), len(call.Args)) {
			p.assigned[parameters.At(i)] = append(p.assigned[parameters.At(i)], call.Args[i])
		}
	}
}

func (p *program) indexAssignment(target, value ast.Expr) {
	for into := p.assigned; target != nil; into = p.stored {
		if variable := p.variable(target); variable != nil {
			into[variable] = append(into[variable], value)
		}
		target = p.container(target)
	}
}

func (p *program) indexFields(literal *ast.CompositeLit) {
	fields, isStruct := pointee(p.typeOf(literal)).Underlying().(*types.Struct)
	for i := 0; isStruct && i < len(literal.Elts); i++ {
		if pair, keyed := literal.Elts[i].(*ast.KeyValueExpr); keyed {
			p.indexAssignment(pair.Key, pair.Value)
		} else {
			field := fields.Field(i).Origin()
			p.assigned[field] = append(p.assigned[field], literal.Elts[i])
		}
	}
}

func (p *program) info(node ast.Node) *types.Info { return p.infos[p.fset.File(node.Pos())] }

func (p *program) typeOf(e ast.Expr) types.Type {
	if t := p.info(e).TypeOf(e); t != nil {
		return t
	}
	return types.Typ[types.Invalid]
}

// object returns what a name, or the last part of a selector, refers to.
func (p *program) object(e ast.Expr) types.Object {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return p.info(e).ObjectOf(e)
	case *ast.SelectorExpr:
		return p.object(e.Sel)
	}
	return nil
}

func (p *program) variable(e ast.Expr) *types.Var {
	if variable, ok := p.object(e).(*types.Var); ok && variable.Name() != "_" {
		return variable.Origin()
	}
	return nil
}

// container returns x for x.field, x[i] and *x, and otherwise nil.
func (p *program) container(e ast.Expr) ast.Expr {
	switch e := ast.Unparen(e).(type) {
	case *ast.SelectorExpr:
		if p.info(e).Selections[e] != nil {
			return e.X
		}
	case *ast.IndexExpr:
		return e.X
	case *ast.StarExpr:
		return e.X
	}
	return nil
}

// callee returns the function or method that a call names, if it names one.
func (p *program) callee(call *ast.CallExpr) *types.Func {
	name := ast.Unparen(call.Fun)
	switch generic := name.(type) {
	case *ast.IndexExpr:
		name = generic.X
	case *ast.IndexListExpr:
		name = generic.X
	}
	if function, ok := p.object(name).(*types.Func); ok {
		return function.Origin()
	}
	return nil
}

// builtin returns the name of the built-in function that a call names, or "".
func (p *program) builtin(call *ast.CallExpr) string {
	if builtin, ok := p.object(call.Fun).(*types.Builtin); ok {
		return builtin.Name()
	}
	return ""
}

func (p *program) isConversion(call *ast.CallExpr) bool { return p.info(call).Types[call.Fun].IsType() }

func (p *program) isConstant(e ast.Expr) bool { return p.info(e).Types[e].Value != nil }

// receiver returns the x of a call x.Method(), or nil.
func (p *program) receiver(call *ast.CallExpr) ast.Expr {
	if selector, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok {
		if s := p.info(call).Selections[selector]; s != nil && s.Kind() == types.MethodVal {
			return selector.X
		}
	}
	return nil
}

// eachArgument pairs a call's arguments with the callee's parameters.
func (p *program) eachArgument(call *ast.CallExpr, callee *types.Func, visit func(*types.Var, ast.Expr)) {
	signature, arguments := callee.Signature(), call.Args
	if signature.Recv() != nil && p.receiver(call) == nil { // T.Method(x, ...)
		visit(signature.Recv(), arguments[0])
		arguments = arguments[1:]
	}
	for i, argument := range arguments {
		visit(signature.Params().At(min(i, signature.Params().Len()-1)), argument)
	}
}

// describe names a function for a message.
func (p *program) describe(function ast.Node) string {
	if declaration, ok := function.(*ast.FuncDecl); ok {
		return declaration.Name.Name
	}
	if _, literal := function.(*ast.FuncLit); !literal {
		return "the set-up at " + p.shortPosition(function.Pos())
	}
	return "the function at " + p.shortPosition(function.Pos())
}

func (p *program) shortPosition(at token.Pos) string {
	position := p.fset.Position(at)
	return fmt.Sprintf("%s:%d", filepath.Base(position.Filename), position.Line)
}

// isCalled reports whether node, whose ancestors are stack, names the function of a call.
func isCalled(node ast.Node, stack []ast.Node) bool {
	for i := len(stack) - 1; i >= 0; i-- {
		switch parent := stack[i].(type) {
		case *ast.CallExpr:
			return parent.Fun == node
		case *ast.ParenExpr, *ast.SelectorExpr, *ast.IndexExpr, *ast.IndexListExpr:
			node = parent
		default:
			return false
		}
	}
	return false
}

func encloses(outer ast.Node, at token.Pos) bool { return outer.Pos() <= at && at < outer.End() }
