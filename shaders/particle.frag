#version 450
#extension GL_GOOGLE_include_directive : require
// A particle or a trail. The sprites are in the order of effects.Sprite.
#include "effect.glsl"
#define VARYING in
#include "particle.glsl"

// Each sprite returns its cover, and sets bulge: how its surface leans, on the screen.

float puff(vec2 p, float seed, float alpha, inout vec2 bulge) {
	float lumps = noise(p * 1.9 + seed * vec2(0.9, 0.5)), grain = noise(p * 4.3 + seed * vec2(-0.7, 1.1) + 9.0);
	float density = (1.0 - length(p)) * (0.55 + 1.5 * lumps + 0.7 * grain);
	bulge = bulge * 1.5 + vec2(0.7 * (grain - 0.5), 1.3 * (lumps - 0.5));
	// As it fades it wears away from the thin parts in, which reads as thinning out and not as glass.
	float worn = 0.12 + 0.3 * (1.0 - alpha);
	return smoothstep(worn, worn + 0.7, density);
}

float chip(vec2 p, float seed, float pixel, inout vec2 bulge) {
	float inside = 1.0;
	vec2 facet = vec2(0.0);
	for (int i = 0; i < 5; i++) {
		float chance = fract(seed * (3.7 + 1.3 * float(i))), angle = (float(i) + 0.45 * chance) * (2.0 * pi / 5.0);
		vec2 outward = vec2(cos(angle), sin(angle));
		float gap = 0.5 + 0.22 * fract(chance * 7.3) - dot(p, outward);
		if (gap < inside) { inside = gap; facet = outward; }
	}
	// The facet turns with the particle, by the angle between p and bulge.
	vec2 turn = vec2(dot(p, bulge), p.x * bulge.y - p.y * bulge.x) / max(dot(p, p), 1e-6);
	bulge = inside > 0.33 ? vec2(0.0, 0.25) : vec2(facet.x * turn.x - facet.y * turn.y, facet.x * turn.y + facet.y * turn.x) * 1.1;
	return saturate(inside / pixel + 0.5);
}

float sprite(vec2 p, float pixel, inout vec2 bulge) {
	float kind = vLook.x, r = length(p);
	if (kind < 0.5) return fall(1.0, 0.15, r);
	if (kind < 1.5) return puff(p, vLook.y, vColor.a, bulge);
	if (kind < 2.5) return chip(p, vLook.y, pixel, bulge);
	if (kind < 3.5) return fall(1.0, 0.96 - pixel, r) * pow(smoothstep(0.55, 0.96, r), 3.0);
	if (kind < 4.5) return fall(1.0, 0.7, sqrt(abs(p.x)) + sqrt(abs(p.y))) + 0.3 * pow(saturate(1.0 - 1.4 * r), 2.0);
	return fall(1.0, 0.15, r);
}

void main() {
	vec2 p = vCorner.xy, bulge = vCorner.zw;
	vec4 color = vColor;
	if (hasColorMap) {
		float side = -vLook.x, frame = floor(vLook.y), row = floor((frame + 0.5) / side);
		color *= texture(colorMap, (vec2(frame - row * side, row) + vec2(0.5, -0.5) * p + 0.5) / side);
	} else {
		float cover = sprite(p, length(fwidth(p)) * 0.7, bulge);
		color.a *= cover;
		// What glows is hottest in the middle, where its weaker channels rise toward its strongest.
		float peak = max(color.r, max(color.g, color.b)), core = saturate(1.0 - 1.3 * length(p)) * saturate(vLook.z * 0.4);
		color.rgb = peak * pow(color.rgb / max(peak, 1e-4) + 1e-4, vec3(1.0 - 0.85 * core));
	}
	// What is hard gets a little grace, so that it shows while it lies on the ground.
	float depth = dot(vPosition - view.eye, view.forward), gap = sceneMetres() - depth;
	color.a *= saturate(vSoftness > 0.0 ? gap / max(vSoftness, 0.02) : gap * 20.0 + 3.0);
	color.a *= saturate((depth - push.a.z) / max(2.0 * vSoftness, 1e-3));
	if (!(color.a > 0.002)) discard;

	vec3 normal = normalize(view.right) * bulge.x + normalize(view.up) * bulge.y - view.forward * 0.55;
	// Light goes through a cloud, so its far side is not dark.
	normal = normalize(normal + view.toSun * (vSoftness > 0.0 ? 0.35 : 0.2) + vec3(0.0, 1e-3, 0.0));
	result = present(lightEffect(color.rgb, vLook.z, vLook.w, vPosition, normal), color.a, vec3(0.0), vLook.w, vPosition);
}
