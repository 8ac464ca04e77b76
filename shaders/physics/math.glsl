// The arithmetic of simulation shaders. Each function gives the bits of the one of
// the same name in engine/fmath, or of Go's `/`, while no value is subnormal.
//
// Vulkan rounds +, - and * correctly, and the engine's compiler marks every one
// `precise`, so that none is fused or reordered. Its division and square root are only
// close, so here they give a first guess that integers then make exact.

// Flush is for what is kept: drivers differ on subnormal numbers and the sign of zero.
float Flush(float x) { return abs(x) < 1e-12 ? 0.0 : x; }

// Divide returns zero for a result too small to be normal, and infinity for one too large.
float Divide(float a, float b) {
	uint x = floatBitsToUint(a), y = floatBitsToUint(b);
	int top = int(x & 0x7fffffu | 0x800000u), bottom = int(y & 0x7fffffu | 0x800000u);
	int exponent = int(x >> 23 & 255u) - int(y >> 23 & 255u) + 127;
	int smaller = int(top < bottom);
	top <<= smaller;
	exponent -= smaller;
	float inverse = 1.0 / float(bottom);
	int quotient = int(float(top) * inverse * 8388608.0);
	int rest = (top << 23) - quotient * bottom; // small, so the bits that overflow cancel
	int steps = int(floor(float(rest) * inverse + 0.5));
	rest = 2 * (rest - steps * bottom);
	quotient += steps + int(rest > bottom) - int(rest < -bottom);
	uint size = uint(((exponent - 1) << 23) + quotient);
	size = exponent > 254 || (y & 0x7f800000u) == 0u ? 0x7f800000u : size;
	size = exponent < 1 || (x & 0x7f800000u) == 0u ? 0u : size;
	return uintBitsToFloat(size | (x ^ y) & 0x80000000u);
}

// Sqrt returns zero for a negative number.
float Sqrt(float a) {
	int x = floatBitsToInt(a);
	int exponent = (x >> 23) + 127;
	int square = (x & 0x7fffff | 0x800000) << (exponent & 1);
	float scaled = float(square) * 8388608.0;
	float inverse = inversesqrt(scaled);
	int root = int(scaled * inverse);
	root += int(floor(float((square << 23) - root * root) * inverse * 0.5 + 0.5));
	int rest = (square << 23) - root * root;
	root += int(rest > root) - int(rest <= -root);
	return x < 0x800000 ? 0.0 : intBitsToFloat((((exponent >> 1) - 1) << 23) + root);
}

float Dot(vec3 a, vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

vec3 Cross(vec3 a, vec3 b) { return a.yzx * b.zxy - a.zxy * b.yzx; }

float LengthSquared(vec3 v) { return Dot(v, v); }

float Length(vec3 v) { return Sqrt(Dot(v, v)); }

vec3 Normalize(vec3 v) {
	float size = Length(v);
	return size < 1e-18 ? vec3(0) : vec3(Divide(v.x, size), Divide(v.y, size), Divide(v.z, size));
}

// Rotate turns v by the quaternion q.
vec3 Rotate(vec4 q, vec3 v) {
	vec3 twice = Cross(q.xyz, v + v);
	return v + twice * q.w + Cross(q.xyz, twice);
}
