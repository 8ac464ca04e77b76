float latticeValue(uint key) {
	key = (key ^ (key >> 15)) * 0x2c1b3c6du;
	return float(int((key ^ (key >> 13)) & 0xffffu)) / 65535.0;
}

// noise varies smoothly from 0 to 1, about once in each unit of p.
float noise(vec2 p) {
	const uint stepX = 0x9e3779b1u, stepY = 0x7feb352du;
	vec2 cell = floor(p), f = p - cell;
	f = f * f * (3.0 - 2.0 * f);
	uint key = uint(int(cell.x)) * stepX + uint(int(cell.y)) * stepY;
	return mix(
		mix(latticeValue(key), latticeValue(key + stepX), f.x),
		mix(latticeValue(key + stepY), latticeValue(key + stepX + stepY), f.x), f.y);
}
