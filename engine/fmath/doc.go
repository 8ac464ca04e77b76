// Package fmath is the arithmetic of the simulation: vectors, rotations, matrices,
// trigonometry, noise and random streams that give the same bits on every CPU.
//
// Space is right-handed, with +X right, +Y up and -Z forward. Lengths are metres and
// angles are radians. A positive angle turns anticlockwise, seen from the tip of the axis.
//
// The package uses only operations that IEEE 754 defines exactly, and it rounds every
// product with an explicit conversion, which forbids the compiler to fuse it with a sum,
// here or in a caller that it is inlined into. So its results do not depend on build flags.
// The one exception is the bit pattern of a NaN, which must be kept out of simulation state.
//
// Sin, Cos, Tan, Asin, Acos, Atan, Atan2, Exp, Log and Pow are within 0.51 of a unit in the
// last place of the true result, over the whole range of float32. Sqrt is correctly rounded.
//
// The package holds no state and imports no other part of the engine.
//
//rengine:simulation
package fmath
