// Metallic-roughness lighting. A light's colour is what a white matte surface
// that faces it gives back, so the diffuse term has no division by pi.

struct Light {
	vec3 position;  float inverseRange2;
	vec3 color;     float coneScale;
	vec3 direction; float coneBias;
};
layout(set = 0, binding = 3, std430) readonly buffer Lights { Light lights[]; };

// Each cluster's start, one start more, then the lights' indexes.
layout(set = 0, binding = 4, std430) readonly buffer Clusters { uint clusters[]; };
const vec3 clusterGrid = vec3(16, 9, 24);

layout(set = 0, binding = 5) uniform sampler2DShadow shadowAtlas;
layout(set = 0, binding = 6) uniform samplerCube probe;
const float roughestLevel = 4.0;

struct Response {
	vec3 normal, toEye, diffuse, specular;
	float roughness, facing;
};

// reflected is Lambert plus GGX, with Schlick's Fresnel and a linear fit of Smith's visibility.
vec3 reflected(Response r, vec3 toLight) {
	float nl = saturate(dot(r.normal, toLight));
	if (plainShading) return (r.diffuse + r.specular) * nl;
	vec3 h = normalize(toLight + r.toEye);
	float nh = saturate(dot(r.normal, h)), edge = 1.0 - saturate(dot(toLight, h));
	float alpha = r.roughness * r.roughness;
	float lobe = alpha / (nh * nh * (alpha * alpha - 1.0) + 1.0);
	float visibility = 0.5 / max(mix(2.0 * nl * r.facing, nl + r.facing, alpha), 1e-4);
	float edge2 = edge * edge;
	vec3 fresnel = mix(r.specular, vec3(1.0), edge2 * edge2 * edge);
	return (r.diffuse + fresnel * min(lobe * lobe * visibility, 200.0)) * nl;
}

float shadowTap(vec3 at, float x, float y) {
	return textureLod(shadowAtlas, vec3(at.xy + vec2(x, y) * view.shadowTexel.xy, at.z), 0.0);
}

vec3 toSunSpace(vec4 p) {
	return vec3(dot(view.shadowRows[0], p), dot(view.shadowRows[1], p), dot(view.shadowRows[2], p));
}

float reach(vec2 p, vec4 cascade) {
	vec2 local = abs(p - cascade.xy) * cascade.z;
	return max(local.x, local.y);
}

float sunVisibility(vec3 position, vec3 normal, float depth) {
	vec3 p = toSunSpace(vec4(position, 1.0));
	// The finest cascade that holds the point. Unused entries repeat the last.
	const float inside = 0.98;
	vec4 cascade = view.cascades[3];
	float index = 3.0;
	if (reach(p.xy, view.cascades[2]) < inside) { cascade = view.cascades[2]; index = 2.0; }
	if (reach(p.xy, view.cascades[1]) < inside) { cascade = view.cascades[1]; index = 1.0; }
	if (reach(p.xy, view.cascades[0]) < inside) { cascade = view.cascades[0]; index = 0.0; }
	float fade = max(saturate((depth / view.shadowDistance - 0.85) / 0.15), step(inside, reach(p.xy, cascade)));

	// Stepping out along the normal keeps a surface from shading itself.
	p += toSunSpace(vec4(normal * cascade.w * (softShadows ? 2.0 : 1.2), 0.0));
	vec2 uv = (p.xy - cascade.xy) * cascade.z * 0.5 + 0.5;
	vec3 at = vec3((uv.x + index) / view.cascadeCount, uv.y, min(p.z, 1.0));
	float lit = shadowTap(at, 0.0, 0.0);
	if (softShadows) {
		lit += shadowTap(at, -1.0, 0.0) + shadowTap(at, 1.0, 0.0) + shadowTap(at, 0.0, -1.0) + shadowTap(at, 0.0, 1.0);
		lit += shadowTap(at, -0.9, -0.9) + shadowTap(at, 0.9, -0.9) + shadowTap(at, -0.9, 0.9) + shadowTap(at, 0.9, 0.9);
		lit /= 9.0;
	}
	return mix(lit, 1.0, fade);
}

vec3 clusteredLight(Response r, vec3 position, float depth) {
	vec2 screen = (gl_FragCoord.xy - view.viewport.xy) * view.viewport.zw;
	vec3 cell = vec3(screen * clusterGrid.xy, log2(max(depth, 1e-4)) * view.sliceScale + view.sliceBias);
	cell = clamp(floor(cell), vec3(0.0), clusterGrid - 1.0);
	uint cluster = uint(cell.x + clusterGrid.x * (cell.y + clusterGrid.y * cell.z));
	vec3 sum = vec3(0.0);
	for (uint i = clusters[cluster], end = clusters[cluster + 1u]; i < end; i++) {
		Light light = lights[clusters[i]];
		vec3 toLight = light.position - position;
		float distance2 = max(dot(toLight, toLight), 1e-6);
		toLight *= inversesqrt(distance2);
		float part = distance2 * light.inverseRange2;
		float window = saturate(1.0 - part * part) * saturate(light.coneBias - dot(toLight, light.direction) * light.coneScale);
		sum += reflected(r, toLight) * light.color * (window * window / (distance2 + 0.02));
	}
	return sum;
}

vec3 ambientLight(Response r) {
	vec3 diffuse = hasProbe ? textureLod(probe, r.normal, roughestLevel).rgb : blurredSky(r.normal.y);
	diffuse = bounced(diffuse, 0.5);
	if (plainShading) return diffuse * (r.diffuse + r.specular);
	vec3 mirror = reflect(-r.toEye, r.normal);
	vec3 specular = hasProbe ? textureLod(probe, mirror, r.roughness * roughestLevel).rgb
		: mix(skyGradient(mirror), blurredSky(mirror.y), saturate(r.roughness * 1.4));
	specular = bounced(specular, 0.3 + 0.2 * r.roughness);
	// Grazing reflections fade as a surface roughens, and so does what it gives back in all.
	float edge = 1.0 - r.facing, gloss = 1.0 - r.roughness;
	edge *= edge;
	float fresnel = edge * edge * gloss * gloss;
	vec3 reflectance = mix(r.specular * (1.0 - 0.35 * r.roughness * r.roughness), vec3(1.0), fresnel);
	return diffuse * r.diffuse * (1.0 - fresnel) + specular * reflectance;
}

vec3 shade(Surface s, vec3 geometricNormal) {
	Response r = Response(s.normal, s.toEye, s.color * (1.0 - s.metallic), mix(vec3(0.04), s.color, s.metallic),
		clamp(s.roughness, 0.06, 1.0), saturate(abs(dot(s.normal, s.toEye))));
	if (plainShading) { r.diffuse = s.color; r.specular = vec3(0.0); }
	float depth = dot(s.position - view.eye, view.forward);
	vec3 c = reflected(r, view.toSun) * view.sunColor;
	if (hasShadows) c *= sunVisibility(s.position, geometricNormal, depth);
	if (hasLights) c += clusteredLight(r, s.position, depth);
	return c + ambientLight(r) * (view.ambient * s.occlusion);
}
