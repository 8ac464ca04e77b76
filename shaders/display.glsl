// From scene light to what a display shows.

vec3 toneMap(vec3 c) {
	if (clippedTones) return min(c, 1.0);
	if (filmicTones) return 1.0 - exp(-1.7 * pow(c, vec3(1.2)));
	// Colours below the knee are shown as they are. Brighter ones approach
	// white along a hyperbola, keeping their hue.
	const float knee = 0.7, room = 1.0 - knee;
	float peak = max(max(c.r, c.g), max(c.b, knee));
	float over = peak - knee;
	float shown = knee + room * over / (over + room);
	c *= shown / peak;
	float lost = peak - shown;
	return plainShading ? c : mix(c, vec3(shown), lost / (lost + 14.0));
}

// encodeSRGB fits the curve with square roots, to within half a step of 255.
vec3 encodeSRGB(vec3 c) {
	vec3 root = sqrt(c);
	vec3 curve = 0.81877 * root + 0.31103 * sqrt(root) - 0.05048 * c - 0.07973;
	return min(c * 12.92, max(curve, 0.04));
}

// dither hides the bands in a slow gradient.
float dither(vec2 pixel) {
	return (fract(dot(pixel, vec2(0.7548777, 0.5698403))) - 0.5) / 255.0;
}

// finish gives exposed light to the target, which is HDR or the display itself.
vec3 finish(vec3 c) {
	// clamp is undefined for a NaN, as from a user's pow, and bloom would spread one over the screen.
	if (!toDisplay) c = mix(c, vec3(0.0), isnan(c));
	// The upper bound keeps half floats finite.
	c = clamp(c, 0.0, 4096.0);
	return toDisplay ? encodeSRGB(toneMap(c)) : c;
}
