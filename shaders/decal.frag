#version 450
#extension GL_GOOGLE_include_directive : require
// A decal, on whatever the scene's depth says is at this pixel. The shapes are in the order of
// effects.DecalShape. With isMasked, sparedDepth holds what takes none.
#include "effect.glsl"
#define VARYING in
#include "decal.glsl"

// Shapes get p from -1 to 1 across the decal, and the size of a pixel in metres. Derivatives would jump at every ledge.

// outlined takes how far a point is inside a shape, and behind the front of its fill, in metres.
float outlined(float inside, float filled, float pixel) {
	float cover = saturate(inside / pixel), border = vForm.x;
	if (border == 0.0) return cover;
	border = max(border, 1.5 * pixel);
	float line = saturate((border - inside) / pixel + 0.5), wash = 0.1 + 0.3 * exp((border - inside) / (3.0 * border));
	if (vForm.y > 0.0) wash += saturate(filled / pixel + 0.5) * (0.2 + 0.4 * exp(-max(filled, 0.0) / (2.0 * border)));
	return cover * max(line, min(wash, 1.0));
}

float disc(vec2 p, float pixel) {
	float radius = min(vHalf.x, vHalf.z), r = length(p), inside = 1.0 - r;
	if (vForm.w > 0.0) inside = min(inside, r - vForm.w);
	if (vForm.z < 3.14) inside = min(inside, r * sin(clamp(vForm.z - atan(abs(p.x), -p.y + 1e-9), -pi / 2.0, pi / 2.0)));
	return outlined(inside * radius, (mix(vForm.w, 1.0, vForm.y) - r) * radius, pixel);
}

float rectangle(vec2 p, float pixel) {
	vec2 inside = (1.0 - abs(p)) * vHalf.xz;
	return outlined(min(inside.x, inside.y), (p.y - 1.0 + 2.0 * vForm.y) * vHalf.z, pixel);
}

// scorch returns soot, and where embers lie.
vec2 scorch(vec2 p, float seed) {
	float r = length(p);
	vec2 way = p / max(r, 1e-4), at = p + seed;
	float rays = 0.6 * noise(way * 2.6 + seed) + 0.4 * noise(way * 8.0 - seed);
	float blotches = noise(at * 4.5), grit = noise(at * 13.0);
	float reach = r / (0.55 + 0.45 * rays) + 0.22 * (blotches - 0.5) + 0.1 * (grit - 0.5);
	float soot = fall(1.1, 0.35, reach) * fall(1.0, 0.85, r);
	soot = 1.0 - (1.0 - soot) * (1.0 - soot);
	float veins = 1.0 - abs(2.0 * (0.75 * blotches + 0.25 * grit) - 1.0);
	return vec2(soot * (0.93 + 0.06 * grit), smoothstep(0.8, 1.0, veins) * (0.35 + 0.65 * grit) * fall(0.7, 0.1, reach));
}

// cracks are the borders of cells that lie in rings about the middle, as in struck stone.
vec2 cracks(vec2 p, float seed, float pixel) {
	const float spokes = 9.0;
	float r = length(p);
	p += 0.09 * vec2(noise(p * 6.0 + seed) - 0.5, noise(p * 6.0 - seed) - 0.5) * min(4.0 * r, 1.0);
	vec2 polar = vec2((atan(p.y, p.x + 1e-9) / (2.0 * pi) + 0.5) * spokes, 2.6 * sqrt(r)), home = floor(polar);
	float nearest = 9.0, second = 9.0;
	for (int i = 0; i < 9; i++) {
		vec2 cell = home + vec2(i - i / 3 * 3 - 1, i / 3 - 1);
		uint key = uint(mod(cell.x, spokes) + 16.0 * (cell.y + 1.0) + 128.0 * floor(seed * 4.0)) * 0x9e3779b1u;
		float gap = distance(polar, cell + 0.1 + 0.8 * vec2(latticeValue(key), latticeValue(key + 77u)));
		second = min(second, max(gap, nearest));
		nearest = min(nearest, gap);
	}
	float reach = r / (0.6 + 0.4 * noise(p / max(r, 1e-4) * 2.0 + seed));
	float width = 0.028 * (1.0 - reach), apart = (second - nearest) * (0.08 + 0.36 * r);
	float line = saturate((width - apart) / pixel + 0.5) * saturate(2.0 * width / pixel);
	return vec2(max(line, 0.45 * fall(0.9, 0.0, reach) * exp(-14.0 * apart)), line * fall(1.0, 0.0, reach));
}

void main() {
	float stored = texelFetch(sceneDepth, ivec2(gl_FragCoord.xy), 0).r, depth = metres(stored);
	vec2 screen = ((gl_FragCoord.xy - view.viewport.xy) * view.viewport.zw * 2.0 - 1.0) * push.a.xy;
	float spread = mix(depth, 1.0, view.orthographic), pixel = 3.0 * push.a.y * view.viewport.w * spread;
	vec3 position = view.eye + view.forward * depth + (normalize(view.right) * screen.x - normalize(view.up) * screen.y) * spread;
	vec3 local = rotate(vec4(-vRotation.xyz, vRotation.w), position - vCenter.xyz) / vHalf.xyz;
	if (stored == 0.0 || !all(lessThan(abs(local), vec3(1.0)))) discard;
	if (isMasked && metres(1.0 - texelFetch(sparedDepth, ivec2(gl_FragCoord.xy), 0).r) < depth + 0.03 + 4.0 * pixel) discard;

	vec2 p = local.xz, cover; // and the embers
	float shape = vCenter.w, size = min(vHalf.x, vHalf.z);
	if (shape < 0.5) cover = vec2(disc(p, pixel), 0.0);
	else if (shape < 1.5) cover = vec2(rectangle(p, pixel), 0.0);
	else if (shape < 2.5) cover = scorch(p, vHalf.w);
	else cover = cracks(p, vHalf.w, pixel / size);
	// The faintest embers go out first.
	cover.y = 5.0 * vEmbers.w * pow(saturate(cover.y - 0.7 * (1.0 - vEmbers.w)), 2.0);
	cover *= saturate(5.0 * (1.0 - abs(local.y)));

	vec4 color = vColor;
	if (hasColorMap) color *= textureLod(colorMap, p * 0.5 + 0.5, log2(pixel / (2.0 * size) * float(textureSize(colorMap, 0).x)) - 0.5);
	vec3 c = lightEffect(color.rgb, vLook.x, vLook.y, position, rotate(vRotation, vec3(0.0, 1.0, 0.0)));
	result = present(c, color.a * cover.x, vEmbers.rgb * cover.y, vLook.y, position);
}
