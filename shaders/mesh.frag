#version 450
#extension GL_GOOGLE_include_directive : require
// Reads a material, lets the user's function change it, and lights it.
#include "features.glsl"
#include "view.glsl"
#include "material.glsl"
#include "display.glsl"
#include "sky.glsl"
#include "lighting.glsl"
#define VARYING in
#include "varyings.glsl"

layout(location = 0) out vec4 result;

vec2 mapUV(int map) {
	if (!hasUV) return vec2(0.0);
	vec4 u = material.mapRows[2 * map], v = material.mapRows[2 * map + 1];
	vec3 uv = vec3(hasUV2 ? mix(vUV.xy, vUV.zw, u.w) : vUV.xy, 1.0);
	return vec2(dot(u.xyz, uv), dot(v.xyz, uv));
}

vec4 instanceTint() { return vec4(unpackHalf2x16(vLook.x), unpackHalf2x16(vLook.y)); }

Surface readSurface(vec3 normal) {
	vec4 color = material.color;
	if (hasColors) color *= vColor;
	if (hasColorMap) color *= texture(colorMap, mapUV(0));
	if (isFaded) color.a = isMasked ? step(material.cutoff, color.a) : 1.0;
	color *= instanceTint();
	vec2 factors = vec2(material.metallic, material.roughness) * unpackUnorm4x8(vLook.w).xy;
	if (hasMetalMap) factors *= texture(metallicRoughnessMap, mapUV(1)).bg;

	Surface s;
	s.color = color.rgb;
	s.alpha = color.a;
	s.metallic = factors.x;
	s.roughness = factors.y;
	s.occlusion = hasOcclusionMap ? mix(1.0, texture(occlusionMap, mapUV(3)).r, material.occlusion) : 1.0;
	s.emission = hasEmissiveMap ? material.emissive * texture(emissiveMap, mapUV(4)).rgb : material.emissive;
	s.emission += color.rgb * uintBitsToFloat(vLook.z);
	s.normal = normal;
	if (hasNormalMap) {
		vec3 bump = texture(normalMap, mapUV(2)).xyz * 2.0 - 1.0;
		vec3 tangent = vTangent.xyz - normal * dot(normal, vTangent.xyz);
		tangent *= inversesqrt(max(dot(tangent, tangent), 1e-30));
		vec3 across = bump.x * tangent + bump.y * cross(normal, tangent) * vTangent.w;
		s.normal = normalize(across * material.normalScale + normal * max(bump.z, 1e-3));
	}
	s.position = vPosition;
	s.toEye = normalize(mix(view.eye - vPosition, -view.forward, view.orthographic));
	s.uv = hasUV || isCustom ? vUV.xy : vec2(0.0);
	s.params = isCustom ? vParams : vec4(0.0);
	s.time = varied(view.time, gl_FragCoord.x);
	s.materialParams = variedParams(s.time);
	return s;
}

#ifdef USER_SHADER
#include "user.glsl"
#endif

void main() {
	vec3 normal = vNormal * inversesqrt(max(dot(vNormal, vNormal), 1e-30));
	Surface s = readSurface(normal);
	if (isDoubleSided && !gl_FrontFacing) {
		normal = -normal;
		s.normal = -s.normal;
	}
#ifdef USER_SHADER
	surface(s);
	s.normal = normalize(s.normal);
#endif
	if (isMasked && s.alpha < material.cutoff * instanceTint().a) discard;
	if (depthOnly) return;

	vec3 c = (isUnlit ? s.color : shade(s, normal)) + s.emission;
	if (hasFog) {
		float thickness = (plainShading ? dot(s.position - view.eye, view.forward) : distance(s.position, view.eye)) * view.fogDensity;
		c = mix(view.fogColor, c, exp(-thickness * thickness));
	}
	result = vec4(finish(c * view.exposure), isBlended ? saturate(s.alpha) : 1.0);
}
