// One camera's view of the scene. Colours are linear. viewUniforms mirrors it.
layout(set = 0, binding = 0, std140) uniform View {
	vec3 eye;          float orthographic;
	vec3 right;        float time;          // right and up reach the edges of the sky
	vec3 up;           float exposure;
	vec3 forward;      float ambient;
	vec3 toSun;        float clouds;
	vec3 sunColor;     float fogDensity;
	vec3 zenith;       float sliceScale;    // a cluster's slice is log2(depth) * scale + bias
	vec3 horizon;      float sliceBias;
	vec3 ground;       float shadowDistance;
	vec3 fogColor;     float cascadeCount;
	vec4 viewport;     // corner, and one over the size
	vec4 shadowRows[3]; // world to the sun's x, y and depth
	vec4 cascades[4];  // centre, one over the radius, metres in a texel
	vec4 shadowTexel;
} view;
