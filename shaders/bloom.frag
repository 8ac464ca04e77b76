#version 450
#extension GL_GOOGLE_include_directive : require
// One step down or up the bloom pyramid. push.a holds the distance between
// taps, the threshold and a gain. Only the first step, with hasBloom, applies the threshold.
#include "features.glsl"

layout(set = 0, binding = 0) uniform sampler2D source;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

vec3 tap(float x, float y) {
	vec3 c = textureLod(source, uv + vec2(x, y) * push.a.xy, 0.0).rgb;
	if (!hasBloom) return c;
	// The limit keeps one very bright pixel from flashing as a disc.
	float peak = max(max(c.r, c.g), max(c.b, 1e-4));
	return c * (clamp(peak - push.a.z, 0.0, 12.0) / peak);
}

void main() {
	vec3 sum = 2.0 * tap(0.0, 0.0) + tap(-1.0, -1.0) + tap(1.0, -1.0) + tap(-1.0, 1.0) + tap(1.0, 1.0);
	result = vec4(sum * (push.a.w / 6.0), 1.0);
}
