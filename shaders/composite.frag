#version 450
#extension GL_GOOGLE_include_directive : require
// Adds bloom, of strength push.a.x, to the HDR picture and maps it to the display.
// Without toDisplay it only scales a picture that is mapped already.
#include "features.glsl"
#include "display.glsl"

layout(set = 0, binding = 0) uniform sampler2D scene;
layout(set = 0, binding = 1) uniform sampler2D bloom;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

void main() {
	vec3 c = textureLod(scene, uv, 0.0).rgb;
	if (hasBloom) c += textureLod(bloom, uv, 0.0).rgb * push.a.x;
	result = vec4(toDisplay ? finish(c) + dither(gl_FragCoord.xy) : c, 1.0);
}
