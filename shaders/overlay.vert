#version 450
#extension GL_GOOGLE_include_directive : require
// A glyph or a rounded panel, in pixels. push.a.xy is the target's size.
#include "features.glsl"

layout(location = 0) in vec4 inRect;  // corner and size
layout(location = 1) in vec3 inShape; // a glyph's corner in the atlas, or in z a panel's radius
layout(location = 2) in vec4 inColor;
layout(location = 0) out vec2 local;
layout(location = 1) flat out vec2 size;
layout(location = 2) flat out vec3 shape;
layout(location = 3) flat out vec4 color;

void main() {
	size = inRect.zw;
	local = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * size;
	shape = inShape;
	color = inColor;
	gl_Position = vec4((inRect.xy + local) / push.a.xy * 2.0 - 1.0, 0.0, 1.0);
}
