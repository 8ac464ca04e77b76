// A decal, as snapshot.Decal has it.
layout(location = 0) flat VARYING vec4 vCenter; // and the shape
layout(location = 1) flat VARYING vec4 vRotation;
layout(location = 2) flat VARYING vec4 vHalf;   // and the seed
layout(location = 3) flat VARYING vec4 vColor;
layout(location = 4) flat VARYING vec4 vForm;   // border, fill, half the arc, hole
layout(location = 5) flat VARYING vec4 vEmbers; // and their heat
layout(location = 6) flat VARYING vec2 vLook;   // glow and finish

vec3 rotate(vec4 q, vec3 v) { return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }
