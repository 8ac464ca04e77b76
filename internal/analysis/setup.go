package analysis

import (
	"go/ast"
	"go/types"
	"slices"
)

// root returns the variable that e is, is a part of, or points into.
func (p *program) root(e ast.Expr) *types.Var {
	switch outer := ast.Unparen(e).(type) {
	case *ast.UnaryExpr:
		return p.root(outer.X)
	case *ast.SliceExpr:
		return p.root(outer.X)
	}
	if container := p.container(e); container != nil {
		return p.root(container)
	}
	return p.variable(e)
}

func (p *program) indexHanded(argument ast.Expr, call *ast.CallExpr) {
	if variable := p.root(argument); variable != nil && !isHandle(variable.Type()) {
		p.handed[variable] = append(p.handed[variable], call)
	}
}

func (p *program) indexDeciding(target ast.Expr, stack []ast.Node) {
	presented := slices.ContainsFunc(stack, func(node ast.Node) bool {
		literal, ok := node.(*ast.FuncLit)
		return ok && takes(p.typeOf(literal), "Frame")
	})
	if variable := p.root(target); variable != nil && !presented {
		p.deciding[variable] = append(p.deciding[variable], conditions(stack, variable)...)
	}
}

// conditions returns what decides whether, how often and in what order the statement at the top of stack runs:
// the heads of the statements around it, and a Shuffle that calls it back.
// If variable is not nil, it looks no further out than that lives.
func conditions(stack []ast.Node, variable *types.Var) (found []ast.Expr) {
	for _, node := range slices.Backward(stack) {
		if variable != nil && encloses(node, variable.Pos()) {
			break
		}
		switch node := node.(type) {
		case *ast.IfStmt:
			found = append(found, node.Cond)
		case *ast.ForStmt:
			found = append(found, node.Cond)
		case *ast.RangeStmt:
			found = append(found, node.X)
		case *ast.SwitchStmt:
			found = append(found, node.Tag)
		case *ast.CaseClause:
			found = append(found, node.List...)
		case *ast.CallExpr:
			if name, ok := node.Fun.(*ast.SelectorExpr); ok && name.Sel.Name == "Shuffle" {
				found = append(found, name.Sel)
			}
		}
	}
	return slices.DeleteFunc(found, func(e ast.Expr) bool { return e == nil })
}

func (p *program) indexSetUp(call *ast.CallExpr, callee *types.Func, stack []ast.Node) {
	switch fullName(callee) {
	case enginePath + ".Resource":
		p.setUp = append(p.setUp, call.Args[len(call.Args)-1])
	case enginePath + ".App.AddSystem":
		if stage := p.object(call.Args[0]); stage != nil && (stage.Name() == "Startup" || stage.Name() == "FixedUpdate") {
			p.setUp = append(p.setUp, conditions(stack, nil)...)
		}
	case enginePath + ".App.OnStart":
		p.startHooks = append(p.startHooks, call.Args[len(call.Args)-1])
	}
}

var leadToTheWorld = wordSet(enginePath + ".App.World " + enginePath + ".GetResource " + enginePath + ".Send")

// settingUp returns the code that shapes the simulation before its first tick.
// The start hooks of portable code are left out, since they also open files and devices.
func (p *program) settingUp(portable bool) (found []ast.Node) {
	for _, e := range p.setUp {
		found = append(found, e)
	}
	for _, hook := range p.startHooks {
		for _, function := range p.functionsIn(hook, 0) {
			if !portable && slices.ContainsFunc(slices.Collect(ast.Preorder(function)), func(node ast.Node) bool {
				call, ok := node.(*ast.CallExpr)
				return ok && p.callee(call) != nil && leadToTheWorld[fullName(p.callee(call))]
			}) {
				found = append(found, function)
			}
		}
	}
	return found
}

// fillers returns the calls that change a variable through a pointer, as load(&settings) does.
func (p *program) fillers(variable *types.Var) (found []ast.Expr) {
	for _, call := range p.handed[variable] {
		if slices.ContainsFunc((tracer{p, call}).changedByCall(call), func(at place) bool { return at.variable == variable }) {
			found = append(found, call)
		}
	}
	return found
}
