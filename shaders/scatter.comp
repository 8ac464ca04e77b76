#version 450
// Copies instances to their slots. Drivers are slow at a copy of many small regions.
layout(local_size_x = 64) in;

const uint vectors = 5u; // in an instance

// Each record is an instance and then a vector that starts with its slot.
layout(set = 0, binding = 0, std430) readonly buffer Records { uvec4 records[]; };
layout(set = 0, binding = 1, std430) writeonly buffer Instances { uvec4 instances[]; };

void main() {
	uint from = gl_GlobalInvocationID.x * (vectors + 1u);
	if (from >= uint(records.length())) return;
	uint to = records[from + vectors].x * vectors;
	for (uint i = 0u; i < vectors; i++) instances[to + i] = records[from + i];
}
