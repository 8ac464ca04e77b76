#version 450
#extension GL_GOOGLE_include_directive : require
// The sky behind everything.
#include "features.glsl"
#include "view.glsl"
#include "display.glsl"
#include "sky.glsl"
#include "noise.glsl"

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

vec3 addClouds(vec3 sky, vec3 d) {
	vec2 p = d.xz / (max(d.y, 0.0) + 0.16) * 1.5 + view.time * vec2(0.015, 0.006);
	const mat2 turn = mat2(1.7, 1.2, -1.2, 1.7);
	float n = 0.53 * noise(p);
	p = turn * p; n += 0.27 * noise(p);
	p = turn * p; n += 0.13 * noise(p);
	if (!toDisplay) { p = turn * p; n += 0.07 * noise(p); } else n += 0.035;
	float thickness = n - mix(0.75, 0.15, view.clouds);
	vec3 lit = vec3(luminance(view.horizon)) * 0.8 + view.sunColor * 0.4;
	vec3 cloud = mix(lit, mix(lit, view.horizon, 0.6) * 0.85, saturate(thickness * 3.0 - 0.3));
	return mix(sky, cloud, 0.9 * smoothstep(0.0, 0.25, thickness) * smoothstep(0.01, 0.2, d.y));
}

void main() {
	vec2 screen = uv * 2.0 - 1.0;
	vec3 d = normalize(view.forward + view.right * screen.x - view.up * screen.y);
	vec3 c = skyLight(d, 0.0);
	if (!hasPanorama) {
		float off = 1.0 - dot(d, view.toSun);
		float disc = 1.0 - smoothstep(0.00012, 0.00022, off);
		c += view.sunColor * (30.0 * disc + 0.0025 / (off + 0.005)) * smoothstep(-0.05, 0.0, d.y);
		if (hasClouds) c = addClouds(c, d);
	}
	if (hasFog) c = mix(view.fogColor, c, exp(-view.fogDensity * 2.0 / max(abs(d.y), 0.001)));
	c = finish(c * view.exposure);
	result = vec4(toDisplay ? c + dither(gl_FragCoord.xy) : c, 1.0);
}
