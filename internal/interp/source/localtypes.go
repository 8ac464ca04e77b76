package source

import (
	"go/ast"
	"go/token"
)

// numberLocalTypes counts the types declared inside functions as the compiler does: from 1, through all the files.
func numberLocalTypes(files []*ast.File) map[token.Pos]int {
	numbers := map[token.Pos]int{}
	for _, file := range files {
		ast.Inspect(file, func(node ast.Node) bool {
			body, ok := node.(*ast.BlockStmt)
			if !ok {
				return true
			}
			for inner := range ast.Preorder(body) {
				if spec, ok := inner.(*ast.TypeSpec); ok && !spec.Assign.IsValid() {
					numbers[spec.Name.Pos()] = len(numbers) + 1
				}
			}
			return false
		})
	}
	return numbers
}
