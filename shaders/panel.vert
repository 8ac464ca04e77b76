#version 450
#extension GL_GOOGLE_include_directive : require
// A corner of the editor's panels, in pixels. push.a.xy is the target's size.
#include "features.glsl"

layout(location = 0) in vec4 inPlace; // position and texture coordinates
layout(location = 1) in vec4 inColor;
layout(location = 0) out vec2 uv;
layout(location = 1) out vec4 color;

void main() {
	uv = inPlace.zw;
	color = inColor;
	gl_Position = vec4(inPlace.xy / push.a.xy * 2.0 - 1.0, 0.0, 1.0);
}
