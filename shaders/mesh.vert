#version 450
#extension GL_GOOGLE_include_directive : require
// Places a vertex: morph, skin, instance, then the user's function.
// push.matrix is the view and projection.
#include "features.glsl"
#include "view.glsl"
#include "material.glsl"
#define VARYING out
#include "varyings.glsl"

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

#ifdef USER_SHADER
#include "user.glsl"
#endif

// transformNormal uses the cofactors, which stay right under uneven scale.
vec3 transformNormal(mat3x4 rows, vec3 n) {
	vec3 x = cross(rows[1].xyz, rows[2].xyz), y = cross(rows[2].xyz, rows[0].xyz), z = cross(rows[0].xyz, rows[1].xyz);
	n = vec3(dot(x, n), dot(y, n), dot(z, n));
	return n * (sign(dot(x, rows[0].xyz)) * inversesqrt(max(dot(n, n), 1e-36)));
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

void main() {
	vec3 position = inPosition, normal = inNormal, tangent = inTangent.xyz;
	if (hasSkin || hasMorphs) deform(position, normal, tangent);

	uint slot = inInstance.x;
	mat3x4 rows = mat3x4(instances[slot].rows[0], instances[slot].rows[1], instances[slot].rows[2]);
	Vertex v = Vertex(vec4(position, 1.0) * rows, transformNormal(rows, normal), position,
		hasUV ? inUV : vec2(0.0), isCustom ? instances[slot].params : vec4(0.0), view.time);
#ifdef USER_SHADER
	vertex(v);
#endif
	gl_Position = push.matrix * vec4(v.position, 1.0);
	if (isPoints) gl_PointSize = 1.0;
	if (depthOnly && !isMasked && !isCustom) return;

	vPosition = v.position;
	vNormal = v.normal;
	vLook = instances[slot].look;
	if (hasUV || isCustom) vUV = vec4(v.uv, hasUV2 ? inUV2 : v.uv);
	if (hasColors) vColor = inColor;
	if (isCustom) vParams = v.params;
	if (hasTangents) vTangent = vec4(vec4(tangent, 0.0) * rows, inTangent.w * sign(determinant(mat3(rows))));
}
