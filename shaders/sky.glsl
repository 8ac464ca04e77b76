// The light of the sky in a direction, without the sun and the clouds.
layout(set = 0, binding = 7) uniform sampler2D panorama;

vec3 skyGradient(vec3 d) {
	float away = 1.0 - abs(d.y);
	away *= away;
	return d.y > 0.0 ? mix(view.zenith, view.horizon, away * away * away) : mix(view.ground, view.horizon, away);
}

vec3 skyLight(vec3 d, float level) {
	if (!hasPanorama) return skyGradient(d);
	vec2 uv = vec2(atan(d.x, -d.z) / (2.0 * pi) + 0.5, acos(clamp(d.y, -1.0, 1.0)) / pi);
	return textureLod(panorama, uv, level).rgb;
}
