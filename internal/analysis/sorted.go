package analysis

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

var forgetOrder = wordSet("slices.Sorted slices.SortedFunc slices.SortedStableFunc maps.Collect maps.Insert")

// checkMapOrder judges a call such as maps.Keys(m), which is named at the top of stack.
func (c *checker) checkMapOrder(b *body, at token.Pos, shown string, stack []ast.Node) {
	sort := c.orderedAtOnce(stack)
	if sort == nil {
		c.report(b, at, MapRange, shown+" has another order on every run", sortKeys)
		return
	}
	keys, isSlice := c.typeOf(sort).Underlying().(*types.Slice)
	if !isSlice {
		keys, isSlice = c.typeOf(sort.Args[0]).Underlying().(*types.Slice)
	}
	if isSlice && shown == "maps.Keys" && c.ignoresKey(sort, keys.Elem(), nil) {
		c.report(b, at, MapRange, "keys that the sort finds equal keep the order of maps.Keys, which differs on every run", breakTies)
	}
}

// orderedAtOnce returns the call that forgets the order of the one named at the top of stack:
// one that takes its result, or a sort of the slice that it is collected into.
func (c *checker) orderedAtOnce(stack []ast.Node) *ast.CallExpr {
	var calls []*ast.CallExpr
	var statement ast.Stmt
	for i := len(stack) - 1; i >= 0 && statement == nil; i-- {
		if call, ok := stack[i].(*ast.CallExpr); ok {
			calls = append(calls, call)
		}
		statement, _ = stack[i].(ast.Stmt)
	}
	if len(calls) < 2 || c.callee(calls[1]) == nil {
		return nil
	}
	name := fullName(c.callee(calls[1]))
	if assignment, ok := statement.(*ast.AssignStmt); ok && name == "slices.Collect" && assignment.Rhs[0] == calls[1] {
		return c.sortAfter(assignment, assignment.Lhs[0])
	} else if forgetOrder[name] {
		return calls[1]
	}
	return nil
}

// sortAfter returns the first thing that the code after a statement does with a slice, if that is to sort it.
func (c *checker) sortAfter(statement ast.Stmt, slice ast.Expr) (sort *ast.CallExpr) {
	variable, used := c.variable(slice), false
	enclosing := slices.IndexFunc(c.functions, func(function ast.Node) bool { return encloses(function, statement.Pos()) })
	ast.Inspect(c.functions[enclosing], func(node ast.Node) bool {
		if node == nil || node.End() <= statement.End() || used || variable == nil {
			return false
		}
		switch node := node.(type) {
		case *ast.CallExpr:
			if callee := c.callee(node); callee != nil && changeTheirFirst[fullName(callee)] && c.variable(node.Args[0]) == variable {
				if used = true; pathOf(callee) == "sort" || strings.HasPrefix(callee.Name(), "Sort") {
					sort = node
				}
			}
		case *ast.Ident:
			used = c.variable(node) == variable
		}
		return true
	})
	return sort
}

// ignoresKey reports whether the function literal that orders a sort never compares the keys, which
// are numbers or strings: the elements themselves or, if field is not nil, that field of them.
func (c *checker) ignoresKey(sort *ast.CallExpr, key types.Type, field *types.Var) bool {
	order, ok := sort.Args[len(sort.Args)-1].(*ast.FuncLit)
	if !ok || !is[*types.Basic](key) {
		return false
	}
	isKey := func(e ast.Expr) bool {
		if conversion, ok := e.(*ast.CallExpr); ok && c.isConversion(conversion) {
			e = conversion.Args[0]
		}
		if field != nil {
			return c.variable(e) == field
		}
		if element, ok := e.(*ast.IndexExpr); ok {
			return sameText(element.X, sort.Args[0])
		}
		return c.variable(e) != nil && encloses(order, c.variable(e).Pos()) && types.Identical(c.typeOf(e), key)
	}
	for node := range ast.Preorder(order.Body) {
		switch node := node.(type) {
		case *ast.BinaryExpr:
			if isKey(node.X) && isKey(node.Y) {
				return false
			}
		case *ast.CallExpr:
			if len(node.Args) >= 2 && isKey(node.Args[len(node.Args)-1]) && isKey(node.Args[len(node.Args)-2]) {
				return false
			}
		}
	}
	return true
}
