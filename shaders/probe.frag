#version 450
#extension GL_GOOGLE_include_directive : require
// One face of one level of the probe: the sky as a surface of some roughness
// reflects it. At roughness 1 the lobe is a cosine, so that level is also the
// diffuse light. push.matrix holds the face's axes, and push.a the roughness,
// the number of samples and the panorama's level.
#include "features.glsl"
#include "view.glsl"
#include "sky.glsl"

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

void main() {
	vec3 n = normalize(mat3(push.matrix) * vec3(uv * 2.0 - 1.0, 1.0));
	vec3 x = normalize(cross(abs(n.y) < 0.99 ? vec3(0, 1, 0) : vec3(1, 0, 0), n));
	vec3 y = cross(n, x);
	float alpha2 = pow(push.a.x + 0.001, 4.0);
	vec4 sum = vec4(0.0);
	for (float i = 0.5; i < varied(push.a.y, uv.x); i++) {
		// A golden-angle spiral, spread by the GGX distribution.
		float u = i / push.a.y, angle = 2.0 * pi * fract(i * 0.618034);
		float cos2 = (1.0 - u) / (1.0 + (alpha2 - 1.0) * u);
		vec3 h = (x * cos(angle) + y * sin(angle)) * sqrt(max(1.0 - cos2, 0.0)) + n * sqrt(cos2);
		vec3 l = reflect(-n, h);
		sum += vec4(skyLight(l, push.a.z), 1.0) * max(dot(n, l), 0.0);
	}
	result = vec4(sum.rgb / sum.a, 1.0);
}
