package analysis

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

const (
	sortKeys  = "range over slices.Sorted(maps.Keys(m)), or use a slice"
	breakTies = "compare the keys themselves last, as in cmp.Or(cmp.Compare(m[a], m[b]), cmp.Compare(a, b))"
)

func (c *checker) checkRange(b *body, loop *ast.RangeStmt) {
	ranged := c.typeOf(loop.X)
	if is[*types.Chan](ranged) {
		c.reportReceive(b, loop)
	}
	if !mayBe(ranged, is[*types.Map]) || loop.Key == nil {
		return
	}
	l := &mapLoop{checker: c, loop: loop, changes: map[*types.Var]int{}}
	c.eachChange(loop.Body, func(_ ast.Expr, at place) {
		if !encloses(loop, at.variable.Pos()) {
			l.changes[at.variable]++
		}
	})
	if name := types.ExprString(loop.X); loop.Tok == token.ASSIGN || !l.ignoresOrder(loop.Body) || l.leaves > 0 && l.accumulates || l.leaves > 1 {
		c.report(b, loop.Pos(), MapRange, "the map "+name+" has another order on every run", sortKeys)
	} else if l.ties {
		c.report(b, loop.Pos(), MapRange, "keys that the sort finds equal keep the order of the map "+name+", which differs on every run", breakTies)
	}
}

// mapLoop judges one range over a map.
type mapLoop struct {
	*checker
	loop    *ast.RangeStmt
	changes map[*types.Var]int // how many places in the loop change each variable that outlives it

	leaves      int  // ways out before the last turn
	accumulates bool // the result depends on how many turns there were
	ties        bool // a sort after the loop does not tell all keys apart
}

// ignoresOrder knows the common loops that end alike in any order: those that count, that search
// for a yes or a no, that find the greatest, that copy or delete by key, and that collect into a
// slice which is then sorted.
func (l *mapLoop) ignoresOrder(statement ast.Stmt) bool {
	switch s := statement.(type) {
	case nil:
		return true
	case *ast.BlockStmt:
		return l.blockIgnoresOrder(s)
	case *ast.BranchStmt:
		return s.Tok == token.CONTINUE && s.Label == nil
	case *ast.IfStmt:
		return l.keepsExtreme(s) || l.ignoresOrder(s.Init) && l.isSteady(s.Cond) && l.ignoresOrder(s.Body) && l.ignoresOrder(s.Else)
	case *ast.IncDecStmt:
		l.accumulates = true
		return l.isKeyed(s.X) || l.isCounter(s.X)
	case *ast.ExprStmt:
		l.accumulates = true
		call, ok := s.X.(*ast.CallExpr)
		return ok && l.builtin(call) == "delete" && l.isKey(call.Args[1])
	case *ast.AssignStmt:
		l.accumulates = l.accumulates || s.Tok != token.DEFINE
		return len(s.Rhs) == 1 && (len(s.Lhs) == 1 || s.Tok == token.DEFINE) && l.assignmentIgnoresOrder(s.Lhs[0], s.Tok, s.Rhs[0])
	}
	return false
}

// blockIgnoresOrder lets a block end the loop, if it does the same whichever turn it is in.
func (l *mapLoop) blockIgnoresOrder(block *ast.BlockStmt) bool {
	leaves := false
	if len(block.List) > 0 {
		switch last := block.List[len(block.List)-1].(type) {
		case *ast.BranchStmt:
			leaves = last.Tok == token.BREAK && last.Label == nil
		case *ast.ReturnStmt:
			leaves = !slices.ContainsFunc(last.Results, func(e ast.Expr) bool { return !l.isConstant(e) })
		}
	}
	if !leaves {
		return !slices.ContainsFunc(block.List, func(inner ast.Stmt) bool { return !l.ignoresOrder(inner) })
	}
	l.leaves++
	return !slices.ContainsFunc(block.List[:len(block.List)-1], func(inner ast.Stmt) bool {
		s, ok := inner.(*ast.AssignStmt)
		return !ok || len(s.Lhs) != 1 || l.variable(s.Lhs[0]) == nil || !l.isConstant(s.Rhs[0]) || l.mentionsTurn(s.Lhs[0])
	})
}

func (l *mapLoop) assignmentIgnoresOrder(target ast.Expr, operator token.Token, value ast.Expr) bool {
	if call, ok := value.(*ast.CallExpr); ok && l.builtin(call) == "append" {
		sort := l.sortAfter(l.loop, target)
		l.ties = l.ties || sort != nil && len(call.Args) == 2 && l.leavesTies(sort, call.Args[1])
		return sort != nil && !slices.ContainsFunc(call.Args[1:], func(e ast.Expr) bool { return !l.isSteady(e) })
	} else if ok && (l.builtin(call) == "max" || l.builtin(call) == "min") && len(call.Args) == 2 && operator == token.ASSIGN {
		if i := slices.IndexFunc(call.Args, func(e ast.Expr) bool { return sameText(e, target) }); i >= 0 {
			return l.isSteady(call.Args[1-i]) && l.changedOnce(target)
		}
	}
	counts := (operator == token.ADD_ASSIGN || operator == token.SUB_ASSIGN) && l.isCounter(target)
	marks := operator == token.ASSIGN && l.isConstant(value) && l.changedOnce(target)
	return l.isSteady(value) && (operator == token.DEFINE || l.isKeyed(target) || counts || marks)
}

// keepsExtreme knows if v > most { most = v }.
func (l *mapLoop) keepsExtreme(s *ast.IfStmt) bool {
	test, ok := s.Cond.(*ast.BinaryExpr)
	if !ok || !isOrdering(test.Op) || s.Init != nil || s.Else != nil || len(s.Body.List) != 1 {
		return false
	}
	keep, ok := s.Body.List[0].(*ast.AssignStmt)
	if !ok || keep.Tok != token.ASSIGN || len(keep.Lhs) != 1 {
		return false
	}
	l.accumulates = true
	most, value := keep.Lhs[0], keep.Rhs[0]
	return (sameText(test.X, most) && sameText(test.Y, value) || sameText(test.X, value) && sameText(test.Y, most)) &&
		l.isSteady(value) && l.changedOnce(most)
}

func sameText(a, b ast.Expr) bool { return types.ExprString(a) == types.ExprString(b) }

func isOrdering(operator token.Token) bool {
	return operator == token.LSS || operator == token.LEQ || operator == token.GTR || operator == token.GEQ
}

// changedOnce reports whether the assignment to target is the loop's only change to its variable.
func (l *mapLoop) changedOnce(target ast.Expr) bool {
	element, indexed := target.(*ast.IndexExpr)
	return l.root(target) != nil && l.changes[l.root(target)] <= 1 && (!indexed || l.isSteady(element.Index))
}

// isCounter reports whether e is an integer, to which sums may be added in any order.
func (l *mapLoop) isCounter(e ast.Expr) bool {
	element, indexed := e.(*ast.IndexExpr)
	return hasKind(l.typeOf(e), types.IsInteger) && (l.variable(e) != nil || indexed && l.isSteady(element.Index))
}

func (l *mapLoop) isKey(e ast.Expr) bool {
	return l.variable(e) != nil && l.variable(e) == l.variable(l.loop.Key)
}

func (l *mapLoop) isKeyed(e ast.Expr) bool {
	element, ok := e.(*ast.IndexExpr)
	return ok && l.isKey(element.Index)
}

func (l *mapLoop) mentionsTurn(e ast.Expr) bool {
	return slices.ContainsFunc(slices.Collect(ast.Preorder(e)), func(node ast.Node) bool {
		name, ok := node.(*ast.Ident)
		return ok && l.variable(name) != nil && encloses(l.loop, l.variable(name).Pos())
	})
}

// pure are the packages whose functions only compute a result, given values.
var pure = wordSet("strings strconv unicode math " + enginePath + "/fmath")

// isSteady reports whether e changes nothing, and reads nothing that earlier turns of the loop changed.
func (l *mapLoop) isSteady(e ast.Expr) bool {
	for node := range ast.Preorder(e) {
		switch node := node.(type) {
		case *ast.CallExpr:
			if !l.isConversion(node) && l.builtin(node) == "" && !isPure(l.callee(node)) {
				return false
			}
		case *ast.Ident:
			if l.changes[l.variable(node)] > 0 {
				return false
			}
		}
	}
	return true
}

func isPure(function *types.Func) bool {
	return function != nil && pure[pathOf(function)] && (function.Signature().Recv() == nil || !isPointer(function.Signature().Recv().Type()))
}

// leavesTies reports whether a sort ignores the key in what the loop collects: the key itself, or a struct made with it.
func (l *mapLoop) leavesTies(sort *ast.CallExpr, collected ast.Expr) bool {
	literal, isLiteral := collected.(*ast.CompositeLit)
	if !isLiteral {
		return l.isKey(collected) && l.ignoresKey(sort, l.typeOf(collected), nil)
	}
	if fields, ok := l.typeOf(literal).Underlying().(*types.Struct); ok {
		for field := range fields.Fields() {
			if slices.ContainsFunc(l.assigned[field.Origin()], l.isKey) {
				return l.ignoresKey(sort, field.Type(), field.Origin())
			}
		}
	}
	return false
}
