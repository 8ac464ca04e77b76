package analysis

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"reflect"
	"regexp"
	"slices"
)

// checkConversion wants both ends of the range guarded in portable code. In scripts, where int(x)
// is everywhere and x is seldom large, it keeps to the cases that ordinary numbers reach: a negative
// value made into a 64-bit unsigned type, and a value that is plainly blown up and made into 32 bits or fewer.
func (c *checker) checkConversion(b *body, conversion *ast.CallExpr) {
	if c.options.Conversion != nil && !c.isAllowed(conversion.Pos(), FloatToInt) {
		c.options.Conversion(c.fset.Position(conversion.Lparen))
	}
	value, text := conversion.Args[0], types.ExprString(conversion)
	guards := c.guards(value, b.node, 0)
	var target types.BasicKind
	if basic, ok := c.typeOf(conversion).Underlying().(*types.Basic); ok {
		target = basic.Kind()
	}
	narrow := slices.Contains([]types.BasicKind{types.Int8, types.Int16, types.Int32, types.Uint8, types.Uint16}, target)
	switch {
	case c.options.Portable && guards < 2, guards < 1 && narrow && c.isBlownUp(value):
		c.report(b, conversion.Pos(), FloatToInt, text+" depends on the CPU when the value is out of range", "use fmath.ToInt, or clamp the value first")
	case guards < 1 && (target == types.Uint || target == types.Uint64 || target == types.Uintptr) && !c.isNeverNegative(value, 0):
		c.report(b, conversion.Pos(), FloatToInt, text+" depends on the CPU when the value is negative",
			fmt.Sprintf("write %s(max(%s, 0))", types.ExprString(conversion.Fun), types.ExprString(value)))
	}
}

// isBlownUp reports whether a value comes from a power, or is multiplied by a million or more, as in a spatial hash.
func (c *checker) isBlownUp(value ast.Expr) bool {
	switch e := ast.Unparen(value).(type) {
	case *ast.BinaryExpr:
		if e.Op == token.MUL && max(math.Abs(c.number(e.X)), math.Abs(c.number(e.Y))) >= 1e6 {
			return true
		}
		return c.isBlownUp(e.X) || e.Op != token.QUO && c.isBlownUp(e.Y)
	case *ast.CallExpr:
		name := c.arithmetic(e)
		return name == "Pow" && c.number(e.Args[0]) > 1 || (keepRange[name] || c.isConversion(e)) && c.isBlownUp(e.Args[0])
	}
	return false
}

// number returns the value of a constant, and 0 for anything else.
func (c *checker) number(e ast.Expr) (value float64) {
	if c.isConstant(e) {
		value, _ = constant.Float64Val(constant.ToFloat(constant.Real(c.info(e).Types[e].Value)))
	}
	return value
}

var (
	neverNegative = wordSet("Sqrt Exp Length LengthSquared Distance DistanceSquared Float32")
	// tagWithMinimum matches the tag of a field whose least value is zero or more.
	tagWithMinimum = regexp.MustCompile(`(^|,)\s*min=\d`)
)

// isNeverNegative knows lengths, the tick's Delta, fields tagged min=0, and their sums and products.
func (c *checker) isNeverNegative(value ast.Expr, depth int) bool {
	const deepest = 8
	if c.isConstant(value) || depth > deepest {
		return depth <= deepest && c.number(value) >= 0
	}
	switch e := ast.Unparen(value).(type) {
	case *ast.BinaryExpr:
		return e.Op != token.SUB && c.isNeverNegative(e.X, depth+1) && c.isNeverNegative(e.Y, depth+1)
	case *ast.CallExpr:
		name := c.arithmetic(e)
		return neverNegative[name] || name == "len" || (keepRange[name] || c.isConversion(e)) && c.isNeverNegative(e.Args[0], depth+1)
	case *ast.SelectorExpr:
		fields, isStruct := pointee(c.typeOf(e.X)).Underlying().(*types.Struct)
		for i := 0; isStruct && i < fields.NumFields(); i++ {
			if fields.Field(i).Name() == e.Sel.Name && tagWithMinimum.MatchString(reflect.StructTag(fields.Tag(i)).Get("rengine")) {
				return true
			}
		}
		return nameOf(c.typeOf(e.X)) == enginePath+".Tick"
	}
	return hasKind(c.typeOf(value), types.IsUnsigned)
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
		if e, ok := node.(*ast.BinaryExpr); ok && e.End() <= value.Pos() && isOrdering(e.Op) &&
			(types.ExprString(e.X) == text || types.ExprString(e.Y) == text) {
			count++
		}
	}
	return count
}
