// The terrain's material shader. A vertex's alpha is its glow, or below zero how much of it is rubble.
// params is the cut-away's point and radius. materialParams[0] carries the world's X and Z to the
// map of fog, and materialParams[1].x is how much light the fog takes. materialParams[2] is the colour of
// deep ground, which begins at the height materialParams[1].y and grows by .z with each metre down.

// cutAway returns how far within the cut a point is: above its floor, and near the line from there to the eye.
float cutAway(vec3 position, vec3 toEye, vec4 cut) {
	vec3 from = position - cut.xyz;
	return min(from.y, cut.w - length(from - toEye * max(dot(from, toEye), 0.0)));
}

void surface(inout Surface s) {
	vec3 facet = cross(dFdy(s.position), dFdx(s.position));
	if (s.params.w > 0.0 && cutAway(s.position, s.toEye, s.params) > 0.0) discard;
	facet *= inversesqrt(max(dot(facet, facet), 1e-30)) * sign(dot(facet, s.toEye));

	float rubble = max(-s.alpha, 0.0), glow = max(s.alpha, 0.0);
	float steep = 1.0 - smoothstep(0.55, 0.85, abs(s.normal.y));
	s.normal = mix(s.normal, facet, max(0.85 * rubble, max(0.7 * steep, min(2.0 * glow, 1.0))));

	// Cliffs have strata and level ground has patches, each in a few flat tones.
	float patches = noise(s.position.xz * 0.23);
	float strata = noise(vec2(0.5, s.position.y * 1.1 + patches * 0.9));
	float tone = mix(patches, strata, step(0.5, steep));
	s.color *= 1.0 + (1.0 - rubble) * (0.07 + 0.07 * steep) * (smoothstep(0.61, 0.62, tone) - 1.0 + smoothstep(0.38, 0.39, tone));
	float shallow = 1.0 - clamp((s.materialParams[1].y - s.position.y) * s.materialParams[1].z, 0.0, 1.0);
	s.color = mix(s.color, s.materialParams[2].rgb, s.materialParams[2].a * (1.0 - shallow * shallow));
	s.emission = s.color * glow;

	if (!gl_FrontFacing) { // the inside of the ground, seen through the cut
		s.emission = vec3(0.052, 0.048, 0.072);
		s.color = vec3(0.0);
		s.occlusion = 0.0;
		s.metallic = 1.0;
	}
	if (s.materialParams[1].x > 0.0) {
		float fog = textureLod(occlusionMap, s.position.xz * s.materialParams[0].xy + s.materialParams[0].zw, 0.0).r;
		float light = 1.0 - fog * s.materialParams[1].x;
		s.color = mix(s.color, dot(s.color, vec3(0.3, 0.55, 0.15)) * vec3(0.85, 0.95, 1.25), 0.6 * fog) * light;
		s.emission *= light;
	}
	s.alpha = 1.0;
}
