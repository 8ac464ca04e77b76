#version 450
#extension GL_GOOGLE_include_directive : require
// A debug line, as a strip of four corners. push.matrix is the view and
// projection; push.a holds the viewport's size, the width in pixels and an opacity.
#include "features.glsl"

layout(location = 0) in vec3 inFrom;
layout(location = 1) in vec3 inTo;
layout(location = 2) in vec4 inColor;
layout(location = 0) out vec4 color;

void main() {
	vec4 from = push.matrix * vec4(inFrom, 1.0), to = push.matrix * vec4(inTo, 1.0);
	// An end behind the camera has no place on screen: cut the line at the near plane.
	float a = from.w - from.z, b = to.w - to.z;
	if (a < 0.0 && b >= 0.0) from = mix(from, to, a / (a - b));
	else if (b < 0.0 && a >= 0.0) to = mix(from, to, a / (a - b));
	vec2 along = (to.xy / to.w - from.xy / from.w) * push.a.xy;
	vec2 across = vec2(-along.y, along.x) * inversesqrt(max(dot(along, along), 1e-12));
	gl_Position = gl_VertexIndex < 2 ? from : to;
	gl_Position.xy += across * ((gl_VertexIndex & 1) == 0 ? -1.0 : 1.0) * push.a.z / push.a.xy * gl_Position.w;
	gl_Position.z *= gl_Position.w == 1.0 ? 1.00002 : 1.002; // in front of the surface that it lies on
	color = vec4(inColor.rgb, inColor.a * push.a.w);
}
