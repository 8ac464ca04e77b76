package fmath

// Color is a colour as people type it: sRGB, each part from 0 to 1. A is the opacity,
// and is not multiplied into the others. The zero value is transparent black.
type Color struct{ R, G, B, A float32 }

// RGB returns an opaque colour.
func RGB(r, g, b float32) Color { return Color{r, g, b, 1} }

// Hex returns the opaque colour 0xRRGGBB.
func Hex(rgb uint32) Color {
	return RGB(float32(rgb>>16&0xff)/255, float32(rgb>>8&0xff)/255, float32(rgb&0xff)/255)
}

// HSV returns an opaque colour from a hue, a saturation and a value, each from 0 to 1.
// The hue wraps round: 0 and 1 are red, 1/3 is green and 2/3 is blue.
func HSV(hue, saturation, value float32) Color {
	part := func(peak float32) float32 {
		away := Abs(Mod(hue-peak, 1) - 0.5) // 0.5 at the peak, 0 opposite it
		return float32(value * Lerp(1, Clamp(float32(6*away)-1, 0, 1), saturation))
	}
	return RGB(part(0), part(1.0/3), part(2.0/3))
}

// ColorFromLinear undoes Color.Linear.
func ColorFromLinear(light Vec4) Color {
	return Color{encodeSRGB(light.X), encodeSRGB(light.Y), encodeSRGB(light.Z), light.W}
}

// Linear returns the amounts of red, green and blue light, which is what shaders add and
// multiply, and the opacity unchanged.
func (c Color) Linear() Vec4 { return Vec4{decodeSRGB(c.R), decodeSRGB(c.G), decodeSRGB(c.B), c.A} }

// WithAlpha returns c with another opacity.
func (c Color) WithAlpha(alpha float32) Color { return Color{c.R, c.G, c.B, alpha} }

// Lerp blends the sRGB values, which looks even to the eye. It does not clamp t.
func (c Color) Lerp(o Color, t float32) Color {
	return Color{Lerp(c.R, o.R, t), Lerp(c.G, o.G, t), Lerp(c.B, o.B, t), Lerp(c.A, o.A, t)}
}

func decodeSRGB(x float32) float32 {
	if x <= 0.04045 {
		return x / 12.92
	}
	return Pow(float32((float64(x)+0.055)/1.055), 2.4)
}

func encodeSRGB(x float32) float32 {
	if x <= 0.0031308 {
		return float32(x * 12.92)
	}
	return float32(step(-0.055, 1.055, float64(Pow(x, 1/2.4))))
}
