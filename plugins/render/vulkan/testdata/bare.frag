#version 450
layout(location = 0) in vec3 normal;
layout(location = 1) in vec3 color;
layout(location = 0) out vec4 result;

void main() {
	result = vec4(color * (0.3 + max(dot(normalize(normal), vec3(-0.52, 0.72, 0.46)), 0.0)), 1.0);
}
