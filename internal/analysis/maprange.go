package analysis

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

const sortKeys = "range over slices.Sorted(maps.Keys(m)), or use a slice"

func (c *checker) checkRange(b *body, loop *ast.RangeStmt) {
	ranged := c.typeOf(loop.X)
	if is[*types.Chan](ranged) {
		c.reportReceive(b, loop)
	}
	if mayBe(ranged, is[*types.Map]) && loop.Key != nil && !c.ignoresOrder(loop, loop.Body) {
		c.report(b, loop.Pos(), MapRange, "the map "+types.ExprString(loop.X)+" has another order on every run", sortKeys)
	}
}

var forgetOrder = wordSet("slices.Sorted slices.SortedFunc maps.Collect maps.Insert")

// isOrderedAtOnce reports whether the call named at the top of stack, such as maps.Keys(m),
// goes straight to a function that forgets its order.
func (c *checker) isOrderedAtOnce(stack []ast.Node) bool {
	var calls []*ast.CallExpr
	for _, node := range slices.Backward(stack) {
		if call, ok := node.(*ast.CallExpr); ok {
			calls = append(calls, call)
		} else if _, isStatement := node.(ast.Stmt); isStatement {
			break
		}
	}
	return len(calls) > 1 && c.callee(calls[1]) != nil && forgetOrder[fullName(c.callee(calls[1]))]
}

// ignoresOrder knows the common loops that end alike in any order: those that count, that copy
// or delete by key, and that collect into a slice which is then sorted.
func (c *checker) ignoresOrder(loop *ast.RangeStmt, statement ast.Stmt) bool {
	switch s := statement.(type) {
	case nil:
		return true
	case *ast.BlockStmt:
		return !slices.ContainsFunc(s.List, func(inner ast.Stmt) bool { return !c.ignoresOrder(loop, inner) })
	case *ast.BranchStmt:
		return s.Tok == token.CONTINUE && s.Label == nil
	case *ast.IfStmt:
		return s.Init == nil && c.isSteady(loop, s.Cond) && c.ignoresOrder(loop, s.Body) && c.ignoresOrder(loop, s.Else)
	case *ast.IncDecStmt:
		return c.isKeyed(loop, s.X) || c.variable(s.X) != nil && hasKind(c.typeOf(s.X), types.IsInteger)
	case *ast.ExprStmt:
		call, ok := s.X.(*ast.CallExpr)
		return ok && c.builtin(call) == "delete" && c.isKey(loop, call.Args[1])
	case *ast.AssignStmt:
		return len(s.Lhs) == 1 && c.assignmentIgnoresOrder(loop, s.Lhs[0], s.Tok, s.Rhs[0])
	}
	return false
}

func (c *checker) assignmentIgnoresOrder(loop *ast.RangeStmt, target ast.Expr, operator token.Token, value ast.Expr) bool {
	if call, ok := value.(*ast.CallExpr); ok && c.builtin(call) == "append" {
		return c.isSortedAfter(loop, target) && !slices.ContainsFunc(call.Args[1:], func(e ast.Expr) bool { return !c.isSteady(loop, e) })
	}
	commutes := slices.Contains([]token.Token{token.ADD_ASSIGN, token.SUB_ASSIGN}, operator) && hasKind(c.typeOf(target), types.IsInteger)
	return c.isSteady(loop, value) && (operator == token.DEFINE || c.isKeyed(loop, target) || commutes && c.variable(target) != nil)
}

func (c *checker) isKey(loop *ast.RangeStmt, e ast.Expr) bool {
	return c.variable(e) != nil && c.variable(e) == c.variable(loop.Key)
}

func (c *checker) isKeyed(loop *ast.RangeStmt, e ast.Expr) bool {
	element, ok := e.(*ast.IndexExpr)
	return ok && c.isKey(loop, element.Index)
}

// isSteady reports whether e calls no function, and reads nothing that earlier turns of the loop changed.
func (c *checker) isSteady(loop *ast.RangeStmt, e ast.Expr) bool {
	changed := map[*types.Var]bool{}
	c.eachChange(loop.Body, func(_ ast.Expr, at place) { changed[at.variable] = !encloses(loop, at.variable.Pos()) })
	for node := range ast.Preorder(e) {
		switch node := node.(type) {
		case *ast.CallExpr:
			if !c.isConversion(node) && c.builtin(node) == "" {
				return false
			}
		case *ast.Ident:
			if changed[c.variable(node)] {
				return false
			}
		}
	}
	return true
}

// isSortedAfter reports whether the first thing that the code after a loop does with a slice is to sort it.
func (c *checker) isSortedAfter(loop *ast.RangeStmt, slice ast.Expr) bool {
	variable, sorted, used := c.variable(slice), false, false
	enclosing := slices.IndexFunc(c.functions, func(function ast.Node) bool { return encloses(function, loop.Pos()) })
	ast.Inspect(c.functions[enclosing], func(node ast.Node) bool {
		if node == nil || node.End() <= loop.End() || used || variable == nil {
			return false
		}
		switch node := node.(type) {
		case *ast.CallExpr:
			if callee := c.callee(node); callee != nil && changeTheirFirst[fullName(callee)] && c.variable(node.Args[0]) == variable {
				sorted, used = pathOf(callee) == "sort" || strings.HasPrefix(callee.Name(), "Sort"), true
			}
		case *ast.Ident:
			used = c.variable(node) == variable
		}
		return true
	})
	return sorted
}
