// What the fragments of decals, trails and particles share. push.a holds half the
// view's width and height, and its near and far distances.
#include "features.glsl"
#include "view.glsl"
#include "display.glsl"
#include "sky.glsl"
#include "noise.glsl"

struct Surface {
	vec3 color, normal, position, toEye;
	float metallic, roughness, occlusion;
};
#include "lighting.glsl"

layout(set = 1, binding = 0) uniform sampler2D sceneDepth;
layout(set = 1, binding = 1) uniform sampler2D sparedDepth;
layout(set = 1, binding = 2) uniform sampler2D colorMap;
layout(location = 0) out vec4 result;

// fall is 0 above high, and rises smoothly to 1 at low.
float fall(float high, float low, float x) { return 1.0 - smoothstep(low, high, x); }

// metres turns a stored depth into a distance along the view.
float metres(float depth) {
	float near = push.a.z, far = push.a.w;
	return mix(near * far / (depth * (far - near) + near), far - depth * (far - near), view.orthographic);
}

float sceneMetres() { return metres(texelFetch(sceneDepth, ivec2(gl_FragCoord.xy), 0).r); }

// lightEffect applies a finish: 0 is lit, 1 unlit and 2 additive.
vec3 lightEffect(vec3 color, float glow, float finish, vec3 position, vec3 normal) {
	vec3 c = color;
	if (finish < 0.5) c = shade(Surface(color, normal, position, -view.forward, 0.0, 1.0, 1.0), normal);
	return c + color * glow;
}

// present returns light that covers a share of the pixel, and light that is added besides, ready for premultiplied blending.
vec4 present(vec3 c, float cover, vec3 added, float kind, vec3 position) {
	bool additive = kind > 1.5;
	if (hasFog) {
		float thickness = distance(position, view.eye) * view.fogDensity, clear = exp(-thickness * thickness);
		c = mix(additive ? vec3(0.0) : view.fogColor, c, clear);
		added *= clear;
	}
	cover = saturate(cover);
	return vec4(finish(c * view.exposure) * cover + finish(added * view.exposure), additive ? 0.0 : cover);
}
