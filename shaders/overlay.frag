#version 450
// Text is blended in sRGB, where fonts have the weight that they were drawn with.
layout(set = 0, binding = 0) uniform sampler2D atlas;
layout(location = 0) in vec2 local;
layout(location = 1) flat in vec2 size;
layout(location = 2) flat in vec3 shape;
layout(location = 3) flat in vec4 color;
layout(location = 0) out vec4 result;

void main() {
	float radius = shape.z, cover;
	if (radius > 0.0) {
		vec2 corner = max(abs(local - size * 0.5) - (size * 0.5 - radius), 0.0);
		cover = clamp(radius + 0.5 - length(corner), 0.0, 1.0);
	} else {
		cover = texelFetch(atlas, ivec2(shape.xy + local), 0).r;
	}
	result = vec4(color.rgb, color.a * cover);
}
