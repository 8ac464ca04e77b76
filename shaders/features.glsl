// What a pipeline does. One constant specialises every shader, so that a
// pipeline pays only for what it uses. features.go in the Vulkan driver has the same bits.
layout(constant_id = 0) const uint features = 0u;

const bool hasUV = (features & 0x1u) != 0u;
const bool hasUV2 = (features & 0x2u) != 0u;
const bool hasTangents = (features & 0x4u) != 0u;
const bool hasColors = (features & 0x8u) != 0u;
const bool hasSkin = (features & 0x10u) != 0u;
const bool hasMorphs = (features & 0x20u) != 0u;
const bool hasColorMap = (features & 0x40u) != 0u;
const bool hasMetalMap = (features & 0x80u) != 0u;
const bool hasNormalMap = (features & 0x100u) != 0u;
const bool hasOcclusionMap = (features & 0x200u) != 0u;
const bool hasEmissiveMap = (features & 0x400u) != 0u;
const bool isMasked = (features & 0x800u) != 0u;
const bool isBlended = (features & 0x1000u) != 0u;
const bool isUnlit = (features & 0x2000u) != 0u;
const bool isDoubleSided = (features & 0x4000u) != 0u;
const bool isCustom = (features & 0x8000u) != 0u;
const bool isPoints = (features & 0x10000u) != 0u;
const bool depthOnly = (features & 0x20000u) != 0u;
const bool hasShadows = (features & 0x40000u) != 0u;
const bool softShadows = (features & 0x80000u) != 0u;
const bool hasLights = (features & 0x100000u) != 0u;
const bool hasProbe = (features & 0x200000u) != 0u;
const bool hasPanorama = (features & 0x400000u) != 0u;
const bool hasClouds = (features & 0x800000u) != 0u;
const bool hasFog = (features & 0x1000000u) != 0u;
const bool toDisplay = (features & 0x2000000u) != 0u;
const bool filmicTones = (features & 0x4000000u) != 0u;
const bool clippedTones = (features & 0x8000000u) != 0u;
const bool plainShading = (features & 0x10000000u) != 0u;
const bool hasBloom = (features & 0x20000000u) != 0u;
const bool isFaded = (features & 0x40000000u) != 0u;

layout(push_constant) uniform Push {
	mat4 matrix;
	vec4 a; // each shader says what it keeps here
} push;

const float pi = 3.14159265;

float saturate(float x) { return clamp(x, 0.0, 1.0); }
float luminance(vec3 c) { return dot(c, vec3(0.2126, 0.7152, 0.0722)); }

// No branch may depend on uniforms alone: lavapipe 22 then compiles the shader
// again at every bind, and leaks it. varied returns x, which is not negative, in
// a form that seems to depend on something else.
float varied(float x, float other) { return max(x, -abs(other)); }
