// Whirls bodies round the Y axis: params.x is the pull, and params.y the swirl, in m/s².
vec3 force(Body body, vec4 params) {
	vec3 inward = Normalize(vec3(-body.position.x, 0, -body.position.z));
	vec3 acceleration = inward * params.x + Cross(vec3(0, 1, 0), inward) * params.y;
	return acceleration * Divide(1.0, body.inverseMass);
}
