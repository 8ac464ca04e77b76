package analysis

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"
)

// role is how a piece of code comes to matter.
type role int

const (
	// running code is a function that runs in a system.
	running role = iota
	// feeding code computes, ahead of time, a value that running code reads.
	feeding
	// making code is feeding code whose value is a function, which running code may call.
	making
)

// body is a function or an expression that was reached.
type body struct {
	node ast.Node
	role role
	root ast.Node // the system it was first reached from
}

// systems returns the functions that take the engine's Tick, or its Frame.
func (p *program) systems(parameter string) []ast.Node {
	var found []ast.Node
	for _, function := range p.functions {
		if takes(p.signature(function), parameter) {
			found = append(found, function)
		}
	}
	return found
}

// helpersOfSimulation returns the functions that decide results though they take no Tick:
// the conditions of simulation systems, migrations, and the hash of an engine.State.
func (p *program) helpersOfSimulation() (found []ast.Node) {
	for _, call := range p.registrations {
		system := p.receiver(call)
		if system == nil || slices.ContainsFunc(p.functionsIn(system, 0), func(f ast.Node) bool { return takes(p.signature(f), "Tick") }) {
			found = append(found, p.functionsIn(call.Args[len(call.Args)-1], 0)...)
		}
	}
	for _, method := range p.methods["HashState"] {
		found = append(found, p.declarations[method])
	}
	return found
}

// functionsIn returns the functions that an expression mentions but does not call, looking through variables.
func (p *program) functionsIn(e ast.Expr, depth int) (found []ast.Node) {
	const deepest = 3
	ast.PreorderStack(e, nil, func(node ast.Node, stack []ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncLit:
			found = append(found, node)
			return false
		case *ast.Ident:
			if function, ok := p.object(node).(*types.Func); ok && p.declarations[function.Origin()] != nil && !isCalled(node, stack) {
				found = append(found, p.declarations[function.Origin()])
			} else if sources := p.assigned[p.variable(node)]; len(sources) == 1 && depth < deepest {
				found = append(found, p.functionsIn(sources[0], depth+1)...)
			}
		}
		return true
	})
	return found
}

func (p *program) signature(function ast.Node) types.Type {
	if declaration, ok := function.(*ast.FuncDecl); ok {
		return p.typeOf(declaration.Name)
	}
	return p.typeOf(function.(ast.Expr))
}

type reacher struct {
	*program
	bodies []*body
	seen   map[body]bool // without their roots
	root   ast.Node
	traced map[*types.Var]bool // the variables whose sources have been added
}

// reach returns the roots, which run, the feeders, and all they lead to. No running body lies within another.
func (p *program) reach(roots []ast.Node, feeders ...ast.Node) []*body {
	r := &reacher{program: p, seen: map[body]bool{}, traced: map[*types.Var]bool{}}
	for _, r.root = range roots {
		r.add(r.root, running)
	}
	for _, r.root = range feeders {
		r.add(r.root, feeding)
	}
	for i := 0; i < len(r.bodies); i++ {
		r.root = r.bodies[i].root
		r.visit(r.bodies[i])
	}
	slices.SortStableFunc(r.bodies, func(a, b *body) int { return cmp.Compare(a.node.Pos(), b.node.Pos()) })
	var outer ast.Node
	return slices.DeleteFunc(r.bodies, func(b *body) bool {
		if outer != nil && encloses(outer, b.node.Pos()) {
			return true
		}
		if b.role == running {
			outer = b.node
		}
		return false
	})
}

func (r *reacher) add(node ast.Node, as role) {
	if key := (body{node: node, role: as}); !r.seen[key] {
		r.seen[key] = true
		r.bodies = append(r.bodies, &body{node, as, r.root})
	}
}

func (r *reacher) visit(b *body) {
	info := r.info(b.node)
	ast.PreorderStack(b.node, nil, func(node ast.Node, stack []ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncLit:
			if b.role == making && !isCalled(node, stack) {
				r.addLater(node)
				return false
			}
		case *ast.CallExpr:
			r.addConvertedMethods(node, b.role)
		case *ast.Ident:
			switch object := info.Uses[node].(type) {
			case *types.Func:
				for _, function := range r.implementations(object) {
					if b.role == making && !isCalled(node, stack) {
						r.addLater(function)
					} else {
						r.add(function, b.role)
					}
				}
			case *types.Var:
				r.addSources(object.Origin(), b)
			}
		}
		return true
	})
}

// addLater adds a function that is kept in a variable. One that takes a Frame can only be
// called by presentation, whatever table it shares with others.
func (r *reacher) addLater(function ast.Node) {
	if !takes(r.signature(function), "Frame") || takes(r.signature(r.root), "Frame") {
		r.add(function, running)
	}
}

// addSources adds what is put in a variable from outside the code that reads it.
func (r *reacher) addSources(variable *types.Var, reader *body) {
	as := feeding
	if holdsFunction(variable.Type()) {
		as = making
	}
	if variable.IsField() && as != making || !variable.IsField() && encloses(reader.node, variable.Pos()) {
		return
	}
	if r.traced[variable] || isHandle(variable.Type()) {
		return
	}
	r.traced[variable] = true
	sources := slices.Concat(r.assigned[variable], r.stored[variable], r.arguments[variable])
	if as == feeding {
		// What presentation puts there is reported once, where simulation reads it.
		sources = slices.DeleteFunc(slices.Concat(sources, r.deciding[variable], r.fillers(variable)), func(source ast.Expr) bool {
			return slices.ContainsFunc(r.presenting, func(f ast.Node) bool {
				return encloses(f, source.Pos()) && outlasts(variable, f)
			})
		})
	}
	for _, source := range sources {
		r.add(source, as)
	}
}

// addConvertedMethods adds the methods of a value that is handed to unseen code as an interface,
// as it is to sort.Sort.
func (r *reacher) addConvertedMethods(call *ast.CallExpr, as role) {
	callee := r.callee(call)
	if callee == nil || r.declarations[callee] != nil {
		return
	}
	r.eachArgument(call, callee, func(parameter *types.Var, argument ast.Expr) {
		wanted, ok := parameter.Type().Underlying().(*types.Interface)
		for i := 0; ok && i < wanted.NumMethods(); i++ {
			found, _, _ := types.LookupFieldOrMethod(r.typeOf(argument), true, wanted.Method(i).Pkg(), wanted.Method(i).Name())
			if method, isMethod := found.(*types.Func); isMethod {
				for _, function := range r.implementations(method) {
					r.add(function, as)
				}
			}
		}
	})
}

// implementations returns the declarations that a use of a function or a method may run.
func (p *program) implementations(function *types.Func) []*ast.FuncDecl {
	if pathOf(function) == enginePath+"/asset" && (function.Name() == "Wait" || function.Name() == "From") {
		return nil // Wait is how the simulation gets an asset: its answer never depends on the loading behind it
	}
	if pathOf(function) == "rengine/internal/gotype" {
		return nil // it describes types, the same way whenever it is asked
	}
	if pathOf(function) == enginePath && function.Name() == "ParallelFor" {
		return nil // it runs only the body that it is given, though its pool runs much else
	}
	if declaration := p.declarations[function.Origin()]; declaration != nil {
		return []*ast.FuncDecl{declaration}
	}
	receiver := function.Signature().Recv()
	if receiver == nil || !types.IsInterface(receiver.Type()) {
		return nil
	}
	var found []*ast.FuncDecl
	for _, method := range p.methods[function.Name()] {
		if mayImplement(pointee(method.Signature().Recv().Type()), receiver.Type()) {
			found = append(found, p.implementations(method)...)
		}
	}
	return found
}

// mayImplement is exact, except that where a side is generic it compares methods only by
// name and by number of parameters.
func mayImplement(t, contract types.Type) bool {
	wanted := contract.Underlying().(*types.Interface)
	if !isGeneric(t) && !isGeneric(contract) {
		return types.Implements(types.NewPointer(t), wanted)
	}
	for method := range wanted.Methods() {
		found, _, _ := types.LookupFieldOrMethod(t, true, method.Pkg(), method.Name())
		have, ok := found.(*types.Func)
		if !ok || have.Signature().Params().Len() != method.Signature().Params().Len() {
			return false
		}
	}
	return true
}
