// A mesh's vertices, and what moves them.
layout(location = 0) in uvec2 inInstance; // its slot, and where its deformation starts
layout(location = 1) in vec3 inPosition;
layout(location = 2) in vec3 inNormal;
layout(location = 3) in vec2 inUV;
layout(location = 4) in vec2 inUV2;
layout(location = 5) in vec4 inTangent;
layout(location = 6) in vec4 inColor;
layout(location = 7) in uvec4 inJoints;
layout(location = 8) in vec4 inWeights;

struct Instance {
	vec4 rows[3];
	uvec4 look;
	vec4 params;
};
layout(set = 0, binding = 1, std430) readonly buffer Instances { Instance instances[]; };

// A deformation is its number of morphs, each morph's target and weight, then
// three rows for each joint.
layout(set = 0, binding = 2, std430) readonly buffer Deformations { vec4 deformations[]; };

// For each target and vertex: the change of position, normal and tangent.
layout(set = 2, binding = 0, std430) readonly buffer Morphs { uvec4 size; vec4 offsets[]; } morphs;

// handedness is -1 in a mirror image. Unlike sign, it is 1 for a thing that is scaled flat.
float handedness(float volume) { return volume < 0.0 ? -1.0 : 1.0; }

// transformNormal uses the cofactors, which stay right under uneven scale.
vec3 transformNormal(mat3x4 rows, vec3 n) {
	vec3 x = cross(rows[1].xyz, rows[2].xyz), y = cross(rows[2].xyz, rows[0].xyz), z = cross(rows[0].xyz, rows[1].xyz);
	n = vec3(dot(x, n), dot(y, n), dot(z, n));
	return n * (handedness(dot(x, rows[0].xyz)) * inversesqrt(max(dot(n, n), 1e-36)));
}

mat3x4 joint(uint start, uint index) {
	uint at = start + 3u * index;
	return mat3x4(deformations[at], deformations[at + 1u], deformations[at + 2u]);
}

void deform(inout vec3 position, inout vec3 normal, inout vec3 tangent) {
	vec4 header = deformations[inInstance.y];
	for (uint i = 1u; hasMorphs && i <= uint(header.x); i++) {
		vec4 morph = deformations[inInstance.y + i];
		uint at = 3u * (uint(morph.x) * morphs.size.x + uint(gl_VertexIndex));
		position += morph.y * morphs.offsets[at].xyz;
		normal += morph.y * morphs.offsets[at + 1u].xyz;
		tangent += morph.y * morphs.offsets[at + 2u].xyz;
	}
	if (hasSkin) {
		uint start = inInstance.y + 1u + uint(header.x);
		mat3x4 rows = inWeights.x * joint(start, inJoints.x) + inWeights.y * joint(start, inJoints.y) +
			inWeights.z * joint(start, inJoints.z) + inWeights.w * joint(start, inJoints.w);
		position = vec4(position, 1.0) * rows;
		normal = transformNormal(rows, normal);
		tangent = vec4(tangent, 0.0) * rows;
	}
}
