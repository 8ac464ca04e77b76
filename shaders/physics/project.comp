// A project's force or condition, run for each body that it selects.
#version 450
#extension GL_GOOGLE_include_directive : require

#include "solver.glsl"

// Body is physics.GPUState.
struct Body {
	uint tick;
	vec3 position;
	vec4 rotation;
	vec3 velocity, angularVelocity;
	float inverseMass;
};

#include "user.glsl"

void main() {
	uint i = gl_GlobalInvocationID.x;
	if (i >= world_Step.Bodies || !kernel_Selects(i)) {
		return;
	}
	Body body = Body(world_Step.Tick, world_Bodies[i].Position, world_Bodies[i].Rotation,
		world_Bodies[i].Velocity, world_Bodies[i].Spin, world_Bodies[i].Traits.InverseMass);
#ifdef FORCE
	kernel_Force(i, force(body, world_Step.Params));
#else
	if (condition(body, world_Step.Params)) {
		kernel_Hold(i);
	}
#endif
}
