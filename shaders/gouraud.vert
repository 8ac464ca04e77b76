#version 450
#extension GL_GOOGLE_include_directive : require
// The lowest preset's way with an untextured surface: the sun and the sky light
// each vertex, and only one vector is interpolated.
#include "features.glsl"
#include "view.glsl"
#include "material.glsl"
#include "display.glsl"
#include "sky.glsl"
#include "geometry.glsl"

layout(location = 0) out vec4 shaded; // light, and the thickness of the fog before it

void main() {
	vec3 position = inPosition, normal = inNormal, tangent = vec3(0.0);
	if (hasSkin || hasMorphs) deform(position, normal, tangent);
	uint slot = inInstance.x;
	mat3x4 rows = mat3x4(instances[slot].rows[0], instances[slot].rows[1], instances[slot].rows[2]);
	position = vec4(position, 1.0) * rows;
	normal = transformNormal(rows, normal);
	gl_Position = push.matrix * vec4(position, 1.0);

	uvec3 look = instances[slot].look.xyz;
	vec3 color = material.color.rgb * vec3(unpackHalf2x16(look.x), unpackHalf2x16(look.y).x);
	if (hasColors) color *= inColor.rgb;
	vec3 light = view.sunColor * saturate(dot(normal, view.toSun)) + bounced(blurredSky(normal.y), 0.5) * view.ambient;
	color = color * ((isUnlit ? vec3(1.0) : light) + uintBitsToFloat(look.z)) + material.emissive;
	shaded = hasFog ? vec4(color, dot(position - view.eye, view.forward) * view.fogDensity) : vec4(finish(color * view.exposure), 1.0);
}
