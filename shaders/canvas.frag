#version 450
#extension GL_GOOGLE_include_directive : require
// The canvas is blended in sRGB, where fonts have the weight that they were drawn with.
#include "features.glsl"

layout(set = 0, binding = 0) uniform sampler2D glyphs;
layout(set = 0, binding = 1) uniform sampler2D picture;
layout(location = 0) in vec4 place;
layout(location = 1) in vec4 color;
layout(location = 2) flat in vec2 reach;
layout(location = 3) flat in vec4 shape;
layout(location = 0) out vec4 result;

float boxCover() {
	float radius = shape.x, border = shape.y, blur = shape.z;
	vec2 corner = abs(place.xy) - reach + radius;
	float outside = length(max(corner, 0.0)) + min(max(corner.x, corner.y), 0.0) - radius;
	float cover = saturate(0.5 - outside / (1.0 + 2.0 * blur));
	cover = blur > 0.0 ? cover * cover * (3.0 - 2.0 * cover) : cover;
	return border > 0.0 ? cover - saturate(0.5 - outside - border) : cover;
}

void main() {
	result = color;
	if (hasColorMap) {
		vec4 texel = texture(picture, place.zw); // outside the branch, for its derivatives
		result *= shape.w == 2.0 ? texel : vec4(1.0);
	}
	if (shape.w == 1.0) result.a *= texelFetch(glyphs, ivec2(place.zw), 0).r;
	if (reach.x > 0.0) result.a *= boxCover();
}
