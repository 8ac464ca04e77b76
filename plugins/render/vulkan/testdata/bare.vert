#version 450
// The least that draws instanced, coloured, lit cubes: the benchmark's baseline.
layout(push_constant) uniform Push { mat4 matrix; } push;
layout(location = 0) in vec4 inRows[3];
layout(location = 3) in vec4 inColor;
layout(location = 4) in vec3 inPosition;
layout(location = 5) in vec3 inNormal;
layout(location = 0) out vec3 normal;
layout(location = 1) out vec3 color;

void main() {
	mat3x4 rows = mat3x4(inRows[0], inRows[1], inRows[2]);
	gl_Position = push.matrix * vec4(vec4(inPosition, 1.0) * rows, 1.0);
	normal = vec4(inNormal, 0.0) * rows;
	color = inColor.rgb;
}
