package analysis

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

const keepInWorld = "keep it in a component, or in a resource (engine.Resource) that the system takes as a parameter"

// checkState reports state that lives outside the world: what running code changes in variables
// that outlast it, and what it reads from those that are changed outside the simulation.
func (c *checker) checkState(b *body, outside map[*types.Var]token.Pos) {
	told := map[*types.Var]bool{}
	c.eachChange(b.node, func(at ast.Expr, changed place) {
		if outlasts(changed.variable, b.node) && !isSnapshotted(changed.variable.Type()) {
			told[changed.variable] = true
			c.reportChange(b, at, changed.variable)
		}
	})
	for node := range ast.Preorder(b.node) {
		switch node := node.(type) {
		case *ast.Ident:
			variable := c.variable(node)
			if at, ok := outside[variable]; ok && !told[variable] && outlasts(variable, b.node) && !isSnapshotted(variable.Type()) {
				told[variable] = true
				message := fmt.Sprintf("simulation uses %s, which is changed outside the simulation, at %s", describeVariable(variable), c.shortPosition(at))
				c.report(b, node.Pos(), Frame, message, "let the simulation own the value, in a resource that presentation only reads")
			}
		case *ast.CallExpr:
			if callee := c.callee(node); callee != nil && pathOf(callee) == enginePath && callee.Name() == "ParallelFor" {
				c.checkParallel(b, node)
			}
		}
	}
	c.checkBoundMethod(b)
}

// outlasts reports whether a variable keeps its value between calls of a function.
func outlasts(variable *types.Var, function ast.Node) bool {
	return isPackageLevel(variable) || !encloses(function, variable.Pos())
}

// isSnapshotted reports whether t is an engine.State, which is how a plugin keeps state outside the world.
func isSnapshotted(t types.Type) bool {
	method, _, _ := types.LookupFieldOrMethod(t, true, nil, "HashState")
	return method != nil
}

// checkCaptured reports a method value that is made ahead of time for simulation to call, such as
// next := counter.Next, if the method changes its receiver.
func (c *checker) checkCaptured(b *body) {
	if value, ok := b.node.(*ast.SelectorExpr); ok && !isSnapshotted(c.typeOf(value.X)) {
		for _, changed := range (tracer{c.program, value}).changedByMethodValue(value) {
			c.reportChange(b, value, changed.variable)
		}
	}
}

func (c *checker) reportChange(b *body, at ast.Expr, variable *types.Var) {
	message := fmt.Sprintf("simulation changes %s, which no hash, snapshot or reload would see", describeVariable(variable))
	c.report(b, at.Pos(), State, message, keepInWorld)
}

func describeVariable(variable *types.Var) string {
	if isPackageLevel(variable) {
		return "the package variable " + variable.Name()
	}
	return "the captured variable " + variable.Name()
}

// checkBoundMethod reports a system such as s.step that changes s: a method value captures its receiver.
func (c *checker) checkBoundMethod(b *body) {
	declaration, ok := b.node.(*ast.FuncDecl)
	if !ok || declaration.Recv == nil {
		return
	}
	method := c.object(declaration.Name).(*types.Func)
	if isSnapshotted(method.Signature().Recv().Type()) {
		return
	}
	for _, value := range c.boundMethods {
		if c.object(value).(*types.Func).Origin() == method && c.changes(method, method.Signature().Recv()) {
			message := fmt.Sprintf("the system %s changes its receiver, which no hash, snapshot or reload would see", types.ExprString(value))
			c.report(nil, value.Pos(), State, message, keepInWorld)
		}
	}
}

// changedOutside returns the lasting variables that frame systems, hooks and goroutines change, and where.
func (c *checker) changedOutside() map[*types.Var]token.Pos {
	outside := map[*types.Var]token.Pos{}
	roots := slices.Clone(c.presenting)
	for _, function := range c.background {
		roots = append(roots, c.functionsIn(function, 0)...)
	}
	for _, b := range c.reach(roots) {
		if b.role == running {
			c.eachChange(b.node, func(at ast.Expr, changed place) {
				if outlasts(changed.variable, b.node) {
					outside[changed.variable] = at.Pos()
				}
			})
		}
	}
	return outside
}

// checkSentEvents reports simulation events that presentation sends with engine.Send.
func (c *checker) checkSentEvents() {
	var events []types.Type
	for _, pkg := range c.packages {
		for name, instance := range pkg.Info.Instances {
			if used := pkg.Info.Uses[name]; used != nil && fullName(used) == enginePath+".Event" {
				events = append(events, instance.TypeArgs.At(0))
			}
		}
	}
	for _, function := range c.presenting {
		for node := range ast.Preorder(function) {
			name, ok := node.(*ast.Ident)
			if !ok || name.Name != "Send" || c.object(name) == nil || fullName(c.object(name)) != enginePath+".Send" {
				continue
			}
			sent := c.info(name).Instances[name].TypeArgs.At(0)
			if slices.ContainsFunc(events, func(event types.Type) bool { return types.Identical(event, sent) }) {
				c.report(nil, name.Pos(), Frame, "presentation sends the simulation event "+shortName(sent)+", which no replay records",
					"bind an action, and send the event from a system that reads it with t.Pressed")
			}
		}
	}
}
