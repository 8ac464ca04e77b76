#version 450
// Panels are blended in sRGB, as text is.
layout(set = 0, binding = 0) uniform sampler2D picture;
layout(location = 0) in vec2 uv;
layout(location = 1) in vec4 color;
layout(location = 0) out vec4 result;

void main() { result = color * textureLod(picture, uv, 0.0); }
