#version 450
#extension GL_GOOGLE_include_directive : require
#include "features.glsl"
#include "display.glsl"

layout(location = 0) in vec4 color;
layout(location = 0) out vec4 result;

void main() { result = vec4(finish(color.rgb), color.a); }
