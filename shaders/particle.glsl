// What a particle's or a trail's vertices hand to particle.frag.
layout(location = 0) VARYING vec3 vPosition;
layout(location = 1) VARYING vec4 vCorner;    // from -1 to 1: in the sprite, and as it is turned on the screen
layout(location = 2) VARYING vec4 vColor;
layout(location = 3) flat VARYING vec4 vLook; // sprite, seed, glow, finish
layout(location = 4) VARYING float vSoftness; // how many metres in front of the scene it is whole

const float ribbonSprite = 5.0;

vec3 towardEye(vec3 position) { return normalize(mix(view.eye - position, -view.forward, view.orthographic)); }

// leastRadius is about a pixel. What is thinner is drawn that wide and fainter, so that it does not flicker.
float leastRadius(vec3 position) {
	return 2.0 * push.a.y * view.viewport.w * mix(max(dot(position - view.eye, view.forward), 0.0), 1.0, view.orthographic);
}
