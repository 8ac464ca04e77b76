package analysis

import (
	"fmt"
	"go/ast"
	"go/constant"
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
	divisor, _ := constant.Float64Val(constant.ToFloat(c.info(right).Types[right].Value))
	fraction, _ := math.Frexp(divisor)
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

// checkConversion wants both ends of the range guarded in portable code. In scripts, where int(x)
// is everywhere and x is seldom past 2^31, it keeps to the one case that ordinary numbers reach:
// a negative value made into a wide unsigned type.
func (c *checker) checkConversion(b *body, conversion *ast.CallExpr) {
	guards := c.guards(conversion.Args[0], b.node, 0)
	text := types.ExprString(conversion)
	target, _ := c.typeOf(conversion).Underlying().(*types.Basic)
	switch {
	case c.options.Portable && guards < 2:
		c.report(b, conversion.Pos(), FloatToInt, text+" depends on the CPU when the value is out of range", "use fmath.ToInt, or clamp the value first")
	case guards < 1 && target != nil && target.Info()&types.IsUnsigned != 0 && target.Kind() != types.Uint8 && target.Kind() != types.Uint16:
		c.report(b, conversion.Pos(), FloatToInt, text+" depends on the CPU when the value is negative",
			fmt.Sprintf("write %s(fmath.ToInt(x)), or clamp the value first", target.Name()))
	}
}

var keepRange = wordSet("Floor Ceil Round Trunc")

// guards counts the limits put on a value: by min, max, Abs or Clamp, or by earlier comparisons
// in the function. It trusts that they are the right limits.
func (c *checker) guards(value ast.Expr, function ast.Node, depth int) int {
	const deepest = 8 // also ends a variable that is set from itself
	if depth > deepest {
		return 0
	}
	inner := 0
	switch e := ast.Unparen(value).(type) {
	case *ast.BinaryExpr:
		if c.isConstant(e.Y) {
			inner = c.guards(e.X, function, depth+1)
		} else if c.isConstant(e.X) && e.Op != token.QUO {
			inner = c.guards(e.Y, function, depth+1)
		}
	case *ast.CallExpr:
		inner = c.guardsOfCall(e, function, depth+1)
	case *ast.Ident:
		if sources := c.assigned[c.variable(e)]; len(sources) == 1 {
			inner = c.guards(sources[0], function, depth+1)
		}
	}
	return inner + comparisons(value, function)
}

// arithmetic returns the name of a built-in function, or of one of math or fmath, and otherwise "".
func (c *checker) arithmetic(call *ast.CallExpr) string {
	if callee := c.callee(call); callee != nil && (pathOf(callee) == "math" || pathOf(callee) == enginePath+"/fmath") {
		return callee.Name()
	}
	return c.builtin(call)
}

func (c *checker) guardsOfCall(call *ast.CallExpr, function ast.Node, depth int) int {
	name, most := c.arithmetic(call), 0
	for _, argument := range call.Args {
		most = max(most, c.guards(argument, function, depth))
	}
	switch {
	case name == "Clamp", c.isConversion(call) && hasKind(c.typeOf(call.Args[0]), types.IsInteger):
		return 2
	case name == "min", name == "max", name == "Min", name == "Max", name == "Abs":
		return most + 1
	case keepRange[name], c.isConversion(call):
		return most
	}
	return 0
}

// comparisons counts how often a function has compared a value by size, before it uses it.
func comparisons(value ast.Expr, function ast.Node) (count int) {
	text := types.ExprString(ast.Unparen(value))
	for node := range ast.Preorder(function) {
		if e, ok := node.(*ast.BinaryExpr); ok && e.End() <= value.Pos() &&
			slices.Contains([]token.Token{token.LSS, token.LEQ, token.GTR, token.GEQ}, e.Op) &&
			(types.ExprString(e.X) == text || types.ExprString(e.Y) == text) {
			count++
		}
	}
	return count
}

func shortName(t types.Type) string { return types.TypeString(t, (*types.Package).Name) }
