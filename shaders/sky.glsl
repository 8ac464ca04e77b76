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

// blurredSky stands in for the probe's roughest level where there is no probe.
vec3 blurredSky(float y) {
	vec3 above = mix(view.zenith, view.horizon, 0.06), below = mix(view.ground, view.horizon, 0.17);
	vec3 side = 0.37 * view.horizon + 0.38 * view.zenith + 0.25 * view.ground;
	return mix(side, y > 0.0 ? above : below, abs(y));
}

// bounced greys the sky's light, as bouncing about the scene would.
vec3 bounced(vec3 light, float amount) { return mix(light, vec3(luminance(light)), amount); }
