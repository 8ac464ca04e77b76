#version 450
#extension GL_GOOGLE_include_directive : require
// A corner of a flat triangle, in pixels. push.a is the corner and size of the part of the canvas that the viewport shows.
#include "features.glsl"

layout(location = 0) in vec4 inPlace; // position and uv
layout(location = 1) in vec4 inColor;
layout(location = 2) in ivec4 inBox;   // corner and size
layout(location = 3) in ivec4 inShape; // radius, border and blur in quarters of a pixel; the source
layout(location = 0) out vec4 place;   // from the box's centre, and uv
layout(location = 1) out vec4 color;
layout(location = 2) flat out vec2 reach;
layout(location = 3) flat out vec4 shape;

void main() {
	reach = vec2(inBox.zw) * 0.5;
	place = vec4(inPlace.xy - vec2(inBox.xy) - reach, inPlace.zw);
	color = inColor;
	shape = vec4(vec3(inShape.xyz) * 0.25, inShape.w);
	gl_Position = vec4((inPlace.xy - push.a.xy) / push.a.zw * 2.0 - 1.0, 0.0, 1.0);
}
