package machine

import (
	"go/token"
	"reflect"
	"unsafe"
)

// Scalar reports whether Yaegi can do the type's operators: booleans, integers, floats and strings.
func (t *Type) Scalar() bool {
	return t.Reflect.Kind() <= reflect.Float64 || t.Reflect.Kind() == reflect.String
}

// Binary computes dst = x op y.
func (b *Builder) Binary(dst, x *Var, op token.Token, y *Var) {
	switch kind := x.Type.Reflect.Kind(); {
	case kind == reflect.Float32 && dst.Type.Reflect.Kind() == kind: // Yaegi would widen, compute and narrow, through reflect.
		b.step(floatStep[float32](dst, x, op, y), dst, x, y)
	case x.Type.Scalar():
		b.checkOperand(op, y)
		b.assign(dst, b.name(x)+" "+op.String()+" "+b.name(y))
	case op == token.EQL || op == token.NEQ:
		b.equal(dst, x, y, op == token.EQL)
	case kind == reflect.Complex64:
		b.step(floatStep[complex64](dst, x, op, y), dst, x, y)
	default:
		b.step(floatStep[complex128](dst, x, op, y), dst, x, y)
	}
}

// checkOperand panics as Go does on a zero divisor or a negative shift count.
func (b *Builder) checkOperand(op token.Token, y *Var) {
	kind := y.Type.Reflect.Kind()
	switch {
	case kind > reflect.Uintptr:
	case op == token.QUO || op == token.REM:
		if !y.constant.IsValid() || y.constant.IsZero() {
			b.failingStep(func() {
				if y.value.IsZero() {
					_ = 1 / zero
				}
			}, y)
		}
	case (op == token.SHL || op == token.SHR) && kind <= reflect.Int64:
		if !y.constant.IsValid() || y.constant.Int() < 0 {
			b.failingStep(func() {
				if count := y.value.Int(); count < 0 {
					_ = zero << count
				}
			}, y)
		}
	}
}

// Unary computes dst = op x.
func (b *Builder) Unary(dst *Var, op token.Token, x *Var) {
	switch x.Type.Reflect.Kind() {
	case reflect.Complex64:
		b.step(func() { *in[complex64](dst) = -*in[complex64](x) }, dst, x)
	case reflect.Complex128:
		b.step(func() { *in[complex128](dst) = -*in[complex128](x) }, dst, x)
	case reflect.Float32: // Widening would change the bits of a signalling NaN.
		b.step(func() { *in[float32](dst) = -*in[float32](x) }, dst, x)
	default:
		b.assign(dst, op.String()+b.name(x))
	}
}

func floatStep[T float32 | complex64 | complex128](dst, x *Var, op token.Token, y *Var) func() {
	switch op {
	case token.ADD:
		return func() { *in[T](dst) = *in[T](x) + *in[T](y) }
	case token.SUB:
		return func() { *in[T](dst) = *in[T](x) - *in[T](y) }
	case token.MUL:
		return func() { *in[T](dst) = *in[T](x) * *in[T](y) }
	}
	return func() { *in[T](dst) = *in[T](x) / *in[T](y) }
}

// Extreme computes dst = min(x, y), or max(x, y) if greatest is set.
func (b *Builder) Extreme(dst, x, y *Var, greatest bool) {
	var step func()
	switch kind := x.Type.Reflect.Kind(); {
	case kind == reflect.Float32:
		step = func() { *in[float32](dst) = extreme(*in[float32](x), *in[float32](y), greatest) }
	case kind == reflect.Float64:
		step = func() { *in[float64](dst) = extreme(*in[float64](x), *in[float64](y), greatest) }
	case kind == reflect.String:
		step = func() { *in[string](dst) = extreme(*in[string](x), *in[string](y), greatest) }
	case kind <= reflect.Int64:
		step = func() { dst.value.SetInt(extreme(x.value.Int(), y.value.Int(), greatest)) }
	default:
		step = func() { dst.value.SetUint(extreme(x.value.Uint(), y.value.Uint(), greatest)) }
	}
	b.step(step, dst, x, y)
}

func extreme[T float32 | float64 | string | int64 | uint64](x, y T, greatest bool) T {
	if greatest {
		return max(x, y)
	}
	return min(x, y)
}

func (b *Builder) equal(dst, x, y *Var, want bool) {
	if x.fixed && !x.constant.IsValid() {
		x, y = y, x
	}
	switch x.Type.Reflect.Kind() {
	case reflect.Struct, reflect.Array, reflect.Complex64, reflect.Complex128:
	case reflect.Interface:
		if y.fixed {
			b.step(func() { *in[bool](dst) = (*in[uintptr](x) == 0) == want }, dst, x)
		} else {
			b.failingStep(func() { *in[bool](dst) = equalDynamic(x.dynamic(), y.dynamic()) == want }, dst, x, y)
		}
		return
	default: // A slice, map or function is compared only with nil, for which the first word is enough.
		b.step(func() { *in[bool](dst) = (*in[unsafe.Pointer](x) == *in[unsafe.Pointer](y)) == want }, dst, x, y)
		return
	}
	layout := x.Type.Reflect
	b.failingStep(func() { *in[bool](dst) = equalValues(x.value, y.as(layout)) == want }, dst, x, y)
}
