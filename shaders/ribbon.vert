#version 450
#extension GL_GOOGLE_include_directive : require
// A stretch of a trail, as a strip of four corners that faces the eye. push.matrix is the view and projection.
#include "features.glsl"
#include "view.glsl"
#define VARYING out
#include "particle.glsl"

layout(location = 0) in vec4 fromPlace; // position and radius
layout(location = 1) in vec3 fromAlong;
layout(location = 2) in vec4 fromColor;
layout(location = 3) in vec4 toPlace;
layout(location = 4) in vec3 toAlong;
layout(location = 5) in vec4 toColor;
layout(location = 6) in vec4 inLook; // glow and finish

void main() {
	bool first = gl_VertexIndex < 2;
	float side = (gl_VertexIndex & 1) == 0 ? -1.0 : 1.0;
	vec4 place = first ? fromPlace : toPlace;
	vec3 across = cross(first ? fromAlong : toAlong, towardEye(place.xyz));
	across *= side * inversesqrt(max(dot(across, across), 1e-20));
	float radius = max(place.w, leastRadius(place.xyz) + 1e-6);

	vPosition = place.xyz + across * radius;
	vCorner = vec4(0.0, side, dot(across, normalize(view.right)), dot(across, normalize(view.up)));
	vColor = (first ? fromColor : toColor) * vec4(1.0, 1.0, 1.0, place.w / radius);
	vLook = vec4(ribbonSprite, 0.0, inLook.xy);
	vSoftness = 0.7 * place.w;
	gl_Position = push.matrix * vec4(vPosition, 1.0);
}
