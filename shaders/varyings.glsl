layout(location = 0) VARYING vec3 vPosition;
layout(location = 1) VARYING vec3 vNormal;
layout(location = 2) flat VARYING uvec4 vLook; // colour in half floats, glow, then metallic and roughness in bytes
layout(location = 3) VARYING vec4 vUV;
layout(location = 4) VARYING vec4 vTangent;
layout(location = 5) VARYING vec4 vColor;
layout(location = 6) flat VARYING vec4 vParams;
