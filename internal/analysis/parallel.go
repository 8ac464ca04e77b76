package analysis

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

const combineAfterwards = "give each index its own element of a slice, and combine them in order afterwards"

// checkParallel reports what all the workers of a ParallelFor change.
func (c *checker) checkParallel(b *body, call *ast.CallExpr) {
	for _, work := range c.functionsIn(call.Args[len(call.Args)-1], 0) {
		// A part that is chosen by an index, or through a local name, may be the worker's own.
		shared := func(e ast.Expr) bool {
			return !slices.ContainsFunc(slices.Collect(ast.Preorder(e)), func(node ast.Node) bool {
				name, isName := node.(*ast.Ident)
				return isName && c.variable(name) != nil && encloses(work, c.variable(name).Pos())
			})
		}
		for node := range ast.Preorder(work) {
			if call, ok := node.(*ast.CallExpr); ok {
				if queue, fix := c.orderedBy(call); queue != nil && shared(queue) {
					c.report(b, call.Pos(), Goroutine, "the workers of this ParallelFor call "+types.ExprString(call.Fun)+" in another order on every run", fix)
				}
			}
		}
		c.eachChange(work, func(at ast.Expr, changed place) {
			if element, ok := at.(*ast.IndexExpr); ok && is[*types.Map](c.typeOf(element.X)) {
				at = element.X // no key of a map is one worker's own
			}
			if outlasts(changed.variable, work) && !outlasts(changed.variable, b.node) && shared(at) {
				c.report(b, at.Pos(), Goroutine, "every worker of this ParallelFor changes "+changed.variable.Name(), combineAfterwards)
			}
		})
	}
}

// orderedBy returns the queue or stream of a call whose effect depends on the calls before it, or nil.
func (c *checker) orderedBy(call *ast.CallExpr) (queue ast.Expr, fix string) {
	callee := c.callee(call)
	if callee == nil {
		return nil, ""
	}
	switch name := strings.TrimPrefix(fullName(callee), enginePath); {
	case name == ".Insert", name == ".Remove":
		return call.Args[0], combineAfterwards
	case strings.HasPrefix(name, ".Commands."), name == ".Sender.Send":
		return c.receiver(call), combineAfterwards
	case name == ".Tick.Random", strings.HasPrefix(name, "/fmath.Rand.") && callee.Name() != "Fork":
		return c.receiver(call), "take the stream before the ParallelFor, and Fork it for each index"
	}
	return nil, ""
}
