package main

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strconv"
	"strings"
)

// forms gives the GLSL for what the kernel may call outside its translated files.
var forms = map[string]string{
	"Add": "(%s + %s)", "Sub": "(%s - %s)", "Mul": "(%s * %s)", "Scale": "(%s * %s)", "Neg": "(-%s)", "Abs": "abs(%s)",
	"Dot": "Dot(%s, %s)", "Cross": "Cross(%s, %s)", "LengthSquared": "LengthSquared(%s)", "Rotate": "Rotate(%s, %s)", "Sqrt": "Sqrt(%s)",
	"flush": "Flush(%s)", "least": "min(%s, %s)", "most": "max(%s, %s)", "min": "min(%s, %s)",
	"floatBits": "floatBitsToUint(%s)", "truncate": "int(%s)",
	"atomicAdd": "atomicAdd(%s, %s)", "atomicExchange": "atomicExchange(%s, %s)",
	"gatherMax": "atomicMax(%s, %s)", "gatherOr": "atomicOr(%s, %s)", "gatherSum": "GATHER_SUM(%s, %s)",
}

func (t *translator) list(expressions []ast.Expr) string {
	var parts []string
	for _, e := range expressions {
		parts = append(parts, t.expression(e))
	}
	return strings.Join(parts, ", ")
}

func (t *translator) expression(expression ast.Expr) string {
	if known := t.info.Types[expression]; known.Value != nil {
		return literal(known.Value, t.typeName(types.Default(known.Type)))
	}
	switch e := expression.(type) {
	case *ast.Ident:
		if alias, ok := t.aliases[t.info.Uses[e]]; ok {
			return alias
		}
		return local(e.Name)
	case *ast.ParenExpr:
		return t.expression(e.X)
	case *ast.IndexExpr:
		return t.expression(e.X) + "[" + t.expression(e.Index) + "]"
	case *ast.SelectorExpr:
		switch of := t.info.TypeOf(e.X); {
		case isWorld(of):
			return "world_" + e.Sel.Name
		case isVector(of):
			return t.expression(e.X) + "." + strings.ToLower(e.Sel.Name)
		}
		return t.expression(e.X) + "." + e.Sel.Name
	case *ast.UnaryExpr:
		if e.Op == token.AND {
			return t.expression(e.X)
		} else if e.Op != token.XOR {
			return "(" + e.Op.String() + t.expression(e.X) + ")"
		}
	case *ast.BinaryExpr:
		return t.binary(e)
	case *ast.CompositeLit:
		return t.composite(e)
	case *ast.CallExpr:
		return t.call(e)
	}
	return t.refuse(expression.Pos(), "this expression")
}

func literal(value constant.Value, of string) string {
	text := value.ExactString()
	switch of {
	case "float":
		number, _ := constant.Float32Val(value)
		// The float64 form is exact, so no compiler can round it differently.
		if text = strconv.FormatFloat(float64(number), 'g', -1, 64); !strings.ContainsAny(text, ".e") {
			text += ".0"
		}
	case "uint":
		text += "u"
	}
	if text[0] == '-' {
		return "(" + text + ")"
	}
	return text
}

func (t *translator) binary(e *ast.BinaryExpr) string {
	left, right, of := t.expression(e.X), t.expression(e.Y), t.typeName(types.Default(t.info.TypeOf(e.X)))
	switch {
	case e.Op == token.QUO && of == "float":
		return "Divide(" + left + ", " + right + ")"
	case e.Op == token.REM && of == "int":
		return t.refuse(e.Pos(), "a signed remainder")
	case e.Op == token.AND_NOT:
		return "(" + left + " & ~" + right + ")"
	}
	return "(" + left + " " + e.Op.String() + " " + right + ")"
}

func (t *translator) composite(e *ast.CompositeLit) string {
	of := t.info.TypeOf(e)
	fields, ok := of.Underlying().(*types.Struct)
	if !ok {
		return t.typeName(of) + "(" + t.list(e.Elts) + ")"
	}
	given := map[string]string{}
	for _, element := range e.Elts {
		pair, ok := element.(*ast.KeyValueExpr)
		if !ok {
			return t.refuse(e.Pos(), "a field without its name")
		}
		given[pair.Key.(*ast.Ident).Name] = t.expression(pair.Value)
	}
	return t.construct(of, fields, given)
}

func (t *translator) call(e *ast.CallExpr) string {
	if t.info.Types[e.Fun].IsType() {
		to, from := t.typeName(t.info.TypeOf(e)), t.typeName(t.info.TypeOf(e.Args[0]))
		if to == from {
			return t.expression(e.Args[0])
		} else if from == "float" {
			return t.refuse(e.Pos(), "a conversion from a float, other than by truncate,")
		}
		return to + "(" + t.expression(e.Args[0]) + ")"
	}
	name, _ := e.Fun.(*ast.Ident)
	operands := e.Args
	if selector, ok := e.Fun.(*ast.SelectorExpr); ok {
		if name = selector.Sel; isVector(t.info.TypeOf(selector.X)) {
			operands = append([]ast.Expr{selector.X}, operands...)
		}
	}
	if object := t.info.Uses[name]; t.functions[object] != nil {
		t.function(object)
		for _, operand := range operands {
			// GLSL copies an inout argument in and out, which would undo other threads' writes.
			if _, pointer := t.info.TypeOf(operand).(*types.Pointer); pointer && strings.HasPrefix(t.expression(operand), "world_") {
				t.refuse(operand.Pos(), "passing a pointer into a buffer")
			}
		}
		return "kernel_" + name.Name + "(" + t.list(operands) + ")"
	}
	if strings.Count(forms[name.Name], "%s") != len(operands) || len(operands) == 0 {
		return t.refuse(e.Pos(), "a call of "+name.Name)
	}
	var arguments []any
	for _, operand := range operands {
		arguments = append(arguments, t.expression(operand))
	}
	return fmt.Sprintf(forms[name.Name], arguments...)
}
