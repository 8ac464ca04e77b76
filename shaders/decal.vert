#version 450
#extension GL_GOOGLE_include_directive : require
// The rectangle of the screen that a decal's box covers. push.matrix is the view and projection.
#include "features.glsl"
#define VARYING out
#include "decal.glsl"

layout(location = 0) in vec4 inCenter;
layout(location = 1) in vec4 inRotation;
layout(location = 2) in vec4 inHalf;
layout(location = 3) in vec4 inColor;
layout(location = 4) in vec4 inForm;
layout(location = 5) in vec4 inEmbers;
layout(location = 6) in vec4 inLook;

void main() {
	vec2 low = vec2(1.0), high = vec2(-1.0);
	for (int i = 0; i < 8; i++) {
		vec3 corner = (vec3(i & 1, (i >> 1) & 1, i >> 2) * 2.0 - 1.0) * inHalf.xyz;
		vec4 clip = push.matrix * vec4(inCenter.xyz + rotate(inRotation, corner), 1.0);
		// A corner behind the eye could be anywhere on the screen.
		bool behind = clip.w < 1e-3;
		low = min(low, behind ? vec2(-1.0) : clip.xy / clip.w);
		high = max(high, behind ? vec2(1.0) : clip.xy / clip.w);
	}
	gl_Position = vec4(clamp(mix(low, high, vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1)), -1.0, 1.0), 0.0, 1.0);
	vCenter = inCenter;
	vRotation = inRotation;
	vHalf = inHalf;
	vColor = inColor;
	vForm = inForm;
	vEmbers = inEmbers;
	vLook = inLook.xy;
}
