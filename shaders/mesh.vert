#version 450
#extension GL_GOOGLE_include_directive : require
// Places a vertex: morph, skin, instance, then the user's function.
// push.matrix is the view and projection.
#include "features.glsl"
#include "view.glsl"
#include "material.glsl"
#define VARYING out
#include "varyings.glsl"
#include "geometry.glsl"

#ifdef USER_SHADER
#include "user.glsl"
#endif

void main() {
	vec3 position = inPosition, normal = inNormal, tangent = inTangent.xyz;
	if (hasSkin || hasMorphs) deform(position, normal, tangent);

	uint slot = inInstance.x;
	mat3x4 rows = mat3x4(instances[slot].rows[0], instances[slot].rows[1], instances[slot].rows[2]);
	float time = varied(view.time, position.x);
	Vertex v = Vertex(vec4(position, 1.0) * rows, transformNormal(rows, normal), position,
		hasUV ? inUV : vec2(0.0), isCustom ? instances[slot].params : vec4(0.0), time, variedParams(time));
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
	if (hasTangents) vTangent = vec4(vec4(tangent, 0.0) * rows, inTangent.w * handedness(determinant(mat3(rows))));
}
