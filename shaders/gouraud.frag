#version 450
#extension GL_GOOGLE_include_directive : require
// Without fog the vertex stage has done everything.
#include "features.glsl"
#include "view.glsl"
#include "display.glsl"

layout(location = 0) in vec4 shaded;
layout(location = 0) out vec4 result;

void main() {
	result = hasFog ? vec4(finish(mix(view.fogColor, shaded.rgb, exp(-shaded.a * shaded.a)) * view.exposure), 1.0) : shaded;
}
