package source

import "go/ast"

// assertedMethods returns, for each interface of its own that a package tests values for,
// the names of the methods. It must see the files before they are pruned.
func assertedMethods(files []*ast.File) (sets [][]string) {
	declared := map[string]ast.Expr{}
	var asserted []ast.Expr
	for _, file := range files {
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.TypeSpec:
				declared[node.Name.Name] = node.Type
			case *ast.TypeAssertExpr:
				asserted = append(asserted, node.Type)
			case *ast.TypeSwitchStmt:
				for _, clause := range node.Body.List {
					asserted = append(asserted, clause.(*ast.CaseClause).List...)
				}
			}
		}
	}
	for _, expr := range asserted {
		if name, ok := expr.(*ast.Ident); ok {
			expr = declared[name.Name]
		}
		if literal, ok := expr.(*ast.InterfaceType); ok {
			var names []string
			for _, field := range literal.Methods.List {
				for _, name := range field.Names {
					names = append(names, name.Name)
				}
			}
			sets = append(sets, names)
		}
	}
	return sets
}
