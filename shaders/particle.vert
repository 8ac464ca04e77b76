#version 450
#extension GL_GOOGLE_include_directive : require
// A particle, as a strip of four corners. push.matrix is the view and projection.
#include "features.glsl"
#include "view.glsl"
#define VARYING out
#include "particle.glsl"

layout(location = 0) in vec4 inPlace;  // position and radius
layout(location = 1) in vec4 inStreak; // and the angle
layout(location = 2) in vec4 inColor;
layout(location = 3) in vec4 inLook;   // 4 is added to the finish of one that lies level

void main() {
	vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 2.0 - 1.0;
	bool level = inLook.w > 3.5;
	vec3 centre = inPlace.xyz;
	vec3 right = level ? vec3(1.0, 0.0, 0.0) : normalize(view.right), up = level ? vec3(0.0, 0.0, -1.0) : normalize(view.up);
	float radius = max(inPlace.w, leastRadius(centre) + 1e-6), thinning = inPlace.w / radius;

	vec2 way = vec2(cos(inStreak.w), sin(inStreak.w)), streak = vec2(dot(inStreak.xyz, right), dot(inStreak.xyz, up));
	float reach = length(streak);
	if (reach > 1e-4) way = streak / reach;
	else thinning *= thinning;
	vec2 across = vec2(-way.y, way.x), offset = (way * corner.x + across * corner.y) * radius;

	vPosition = centre + right * offset.x + up * offset.y - (corner.x < 0.0 ? inStreak.xyz : vec3(0.0));
	vCorner = vec4(corner, offset / radius);
	vColor = vec4(inColor.rgb, inColor.a * thinning);
	vLook = vec4(inLook.xyz, level ? inLook.w - 4.0 : inLook.w);
	vSoftness = level || inLook.x == 2.0 ? 0.0 : 0.7 * inPlace.w;
	gl_Position = push.matrix * vec4(vPosition, 1.0);
}
