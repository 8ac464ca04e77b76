// What a material shader works with. docs/rendering.md describes it for users.
layout(set = 1, binding = 0, std140) uniform Material {
	vec4 color;
	vec3 emissive; float cutoff;
	float metallic, roughness, normalScale, occlusion;
	vec4 mapRows[10]; // two for each map; the first's w picks the UV set
	mat4 params;
} material;

layout(set = 1, binding = 1) uniform sampler2D colorMap;
layout(set = 1, binding = 2) uniform sampler2D metallicRoughnessMap;
layout(set = 1, binding = 3) uniform sampler2D normalMap;
layout(set = 1, binding = 4) uniform sampler2D occlusionMap;
layout(set = 1, binding = 5) uniform sampler2D emissiveMap;

struct Vertex {
	vec3 position, normal; // in the world
	vec3 local;            // in the mesh
	vec2 uv;
	vec4 params;
	float time;
	mat4 materialParams;
};

struct Surface {
	vec3 color;
	float alpha, metallic, roughness, occlusion;
	vec3 emission;
	vec3 normal, position, toEye; // in the world
	vec2 uv;
	vec4 params;
	float time;
	mat4 materialParams;
};

// variedParams lets a user's shader branch on the material's parameters. See varied.
mat4 variedParams(float time) { return material.params + (time - view.time); }

#include "noise.glsl"
