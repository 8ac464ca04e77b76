package analysis

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"math"
	"slices"
)

func (c *checker) checkExactPackages() {
	for _, pkg := range c.packages {
		if !slices.Contains(c.options.Exact, pkg.Types.Path()) {
			continue
		}
		for _, file := range pkg.Files {
			for _, declaration := range file.Decls {
				b := &body{node: declaration, root: declaration}
				ast.PreorderStack(declaration, nil, func(node ast.Node, stack []ast.Node) bool {
					c.checkFloats(b, node, stack)
					return true
				})
			}
		}
	}
}

// checkFloats judges one node, whose ancestors are stack.
func (c *checker) checkFloats(b *body, node ast.Node, stack []ast.Node) {
	switch node := node.(type) {
	case *ast.BinaryExpr:
		if c.options.Portable && !c.isConstant(node) && c.isProduct(node.X, node.Op, node.Y) && !c.isRounded(stack) {
			c.reportProduct(b, node.OpPos, node, "")
		}
	case *ast.AssignStmt:
		operator := map[token.Token]token.Token{token.MUL_ASSIGN: token.MUL, token.QUO_ASSIGN: token.QUO}[node.Tok]
		if c.options.Portable && c.isProduct(node.Lhs[0], operator, node.Rhs[0]) {
			product := &ast.BinaryExpr{X: node.Lhs[0], Op: operator, Y: node.Rhs[0]}
			if _, compound := product.Y.(*ast.BinaryExpr); compound {
				product.Y = &ast.ParenExpr{X: product.Y}
			}
			c.reportProduct(b, node.TokPos, product, types.ExprString(node.Lhs[0])+" = ")
		}
	case *ast.CallExpr:
		if c.isConversion(node) && !c.isConstant(node) && hasKind(c.typeOf(node), types.IsInteger) && hasKind(c.typeOf(node.Args[0]), types.IsFloat) {
			c.checkConversion(b, node)
		}
	}
}

// isProduct includes division by a power of two, which the compiler turns into a product.
func (c *checker) isProduct(left ast.Expr, operator token.Token, right ast.Expr) bool {
	if operator != token.MUL && operator != token.QUO || !hasKind(c.typeOf(left), types.IsFloat) {
		return false
	}
	if operator == token.MUL || !c.isConstant(right) {
		return operator == token.MUL
	}
	fraction, _ := math.Frexp(c.number(right))
	return math.Abs(fraction) == 0.5
}

// isRounded reports whether a product goes straight to something that cannot fuse with it.
// Any other may meet a sum: through a variable, a field, or a call that is inlined.
func (c *checker) isRounded(stack []ast.Node) bool {
	for _, parent := range slices.Backward(stack) {
		switch parent := parent.(type) {
		case *ast.ParenExpr, *ast.UnaryExpr:
			continue
		case *ast.BinaryExpr:
			return parent.Op != token.ADD && parent.Op != token.SUB
		case *ast.AssignStmt:
			return parent.Tok == token.MUL_ASSIGN || parent.Tok == token.QUO_ASSIGN
		case *ast.CallExpr:
			name := c.arithmetic(parent)
			return c.isConversion(parent) && hasKind(c.typeOf(parent), types.IsNumeric) || keepRange[name] || name == "Sqrt" || name == "ToInt"
		}
		break
	}
	return false
}

func (c *checker) reportProduct(b *body, at token.Pos, product *ast.BinaryExpr, prefix string) {
	text := types.ExprString(product)
	c.report(b, at, Fusion, text+" may be fused with a sum, on some CPUs only",
		fmt.Sprintf("round it by writing %s%s(%s)", prefix, shortName(c.typeOf(product.X)), text))
}

func shortName(t types.Type) string { return types.TypeString(t, (*types.Package).Name) }
