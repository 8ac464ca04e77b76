// One pass of the solver: the function PASS, COUNT times. The CPU does not know
// how many pairs or contacts there are, so each thread takes every so many.
#version 450
#extension GL_GOOGLE_include_directive : require

#include "solver.glsl"

void main() {
	uint count = COUNT;
	for (uint i = gl_GlobalInvocationID.x; i < count; i += gl_NumWorkGroups.x * gl_WorkGroupSize.x) {
		PASS(i);
	}
}
