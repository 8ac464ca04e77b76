bool condition(Body body, vec4 params) { return Length(body.angularVelocity) > params.x; }
