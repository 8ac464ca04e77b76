package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// repair rewrites the syntax that go/ssa would give another meaning than the language does.
func repair(file *ast.File, info *types.Info) {
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.RangeStmt:
			skipConstantRange(node, info)
		case *ast.FuncDecl:
			expectDefers(node.Body, info)
		case *ast.FuncLit:
			expectDefers(node.Body, info)
		}
	}
}

// skipConstantRange replaces the array in `for i := range *p` with a nil pointer to it. The expression
// is not evaluated when only its length is needed and that is constant.
func skipConstantRange(loop *ast.RangeStmt, info *types.Info) {
	if value, ok := loop.Value.(*ast.Ident); loop.Value != nil && (!ok || value.Name != "_") {
		return
	}
	array, ok := pointeeOrSelf(info.TypeOf(loop.X).Underlying()).Underlying().(*types.Array)
	if !ok {
		return
	}
	for node := range ast.Preorder(loop.X) {
		switch node := node.(type) {
		case *ast.CallExpr:
			if !info.Types[node.Fun].IsType() && info.Types[node].Value == nil {
				return
			}
		case *ast.UnaryExpr:
			if node.Op == token.ARROW {
				return
			}
		}
	}
	none := &ast.Ident{NamePos: loop.X.Pos(), Name: "nil"}
	info.Uses[none], info.Types[none] = types.Universe.Lookup("nil"), types.TypeAndValue{Type: types.NewPointer(array)}
	loop.X = none
}

// expectDefers puts `defer func() {}()` at the top of a function that defers from a range loop over a
// function. Without a defer statement of its own, go/ssa would leave out the running of deferred calls.
func expectDefers(function *ast.BlockStmt, info *types.Info) {
	if function == nil || !defersInIterator(function, false, info) {
		return
	}
	pos := function.Lbrace
	literal := &ast.FuncLit{Type: &ast.FuncType{Func: pos, Params: &ast.FieldList{}}, Body: &ast.BlockStmt{Lbrace: pos, Rbrace: pos}}
	call := &ast.CallExpr{Fun: literal, Lparen: pos, Rparen: pos}
	info.Types[literal] = types.TypeAndValue{Type: types.NewSignatureType(nil, nil, nil, nil, nil, false)}
	info.Types[literal.Type] = info.Types[literal]
	info.Types[call] = types.TypeAndValue{Type: types.NewTuple()}
	function.List = slices.Insert(function.List, 0, ast.Stmt(&ast.DeferStmt{Defer: pos, Call: call}))
}

func defersInIterator(block *ast.BlockStmt, inside bool, info *types.Info) (found bool) {
	ast.Inspect(block, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.DeferStmt:
			found = found || inside
		case *ast.RangeStmt:
			switch info.TypeOf(node.X).Underlying().(type) {
			case *types.Signature, *types.Interface: // The second is a type parameter.
				found = found || defersInIterator(node.Body, true, info)
				return false
			}
		case ast.Expr:
			return false
		}
		return true
	})
	return found
}
