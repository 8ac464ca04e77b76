#version 450
#extension GL_GOOGLE_include_directive : require
// A line around the editor's selection, whose depth alone was drawn over a 1. push.a.xy is its width, in fractions of the target.
#include "features.glsl"

layout(set = 0, binding = 0) uniform sampler2D selection;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

float covered(float x, float y) {
	ivec2 size = textureSize(selection, 0);
	ivec2 at = clamp(ivec2((uv + vec2(x, y) * push.a.xy) * vec2(size)), ivec2(0), size - 1);
	return texelFetch(selection, at, 0).r < 1.0 ? 1.0 : 0.0;
}

void main() {
	float around = covered(1.0, 0.0) + covered(-1.0, 0.0) + covered(0.0, 1.0) + covered(0.0, -1.0) +
		covered(0.7, 0.7) + covered(-0.7, 0.7) + covered(0.7, -0.7) + covered(-0.7, -0.7);
	result = vec4(1.0, 0.62, 0.16, saturate(around * 0.6) * (1.0 - covered(0.0, 0.0)));
}
