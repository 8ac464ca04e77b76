// What every pass starts with.

#include "math.glsl"

#define GATHER_SUM(to, term) atomicAdd(to.X, term.X), atomicAdd(to.Y, term.Y), atomicAdd(to.Z, term.Z)

#include "solver_gen.glsl"

layout(local_size_x = 64) in;
