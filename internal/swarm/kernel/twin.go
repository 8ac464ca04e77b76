// Package kernel is the solver of the GPU class. It is written in the part of Go
// that ../generate translates to GLSL, so each pass is a shader and its own CPU
// twin. After a change, run `go generate ./shaders/physics`.
//
// A pass runs once for each body or contact, in any order and all at once, so it
// reads nothing that the same pass writes. Atomics only add or merge integers, which
// commutes, or hand out places in lists whose order reaches no result.
//
// A driver may flush subnormal numbers and lose the sign of a zero. So what is kept
// goes through flush, and no branch tells zero from what is smaller than tiny.
//
// This file alone is not translated: shaders/physics/math.glsl is its other half.
//
//rengine:simulation
package kernel

import (
	"math"
	"sync/atomic"

	"rengine/engine/fmath"
)

type (
	vec3 = fmath.Vec3
	quat = fmath.Quat
)

const tiny = 1e-12

func flush(x float32) float32 {
	if fmath.Abs(x) < tiny {
		return 0
	}
	return x
}

func floatBits(x float32) uint32 { return math.Float32bits(x) }

// least and most are cheaper than min and max, which order NaNs and zeros.
func least(a, b float32) float32 {
	if b < a {
		return b
	}
	return a
}

func most(a, b float32) float32 {
	if b > a {
		return b
	}
	return a
}

// truncate is for values that are known to fit.
//
//rengine:allow floattoint every caller clamps
func truncate(x float32) int32 { return int32(x) }

// atomicAdd and atomicExchange return the value before.
func atomicAdd(to *uint32, value uint32) uint32      { return atomic.AddUint32(to, value) - value }
func atomicExchange(to *uint32, value uint32) uint32 { return atomic.SwapUint32(to, value) }

// The gathers are atomic on the GPU. The twin runs their passes on one thread.
func gatherSum(to *Sum, term Sum)        { *to = Sum{to.X + term.X, to.Y + term.Y, to.Z + term.Z} }
func gatherOr(to *uint32, value uint32)  { *to |= value }
func gatherMax(to *uint32, value uint32) { *to = max(*to, value) }
