package scenecook

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"rengine/engine/fmath"
	"rengine/internal/jsonedit"
)

// This file reads numbers, and what is made of them: vectors, rotations and colours.

func (r *fieldReader) integer(v *jsonedit.Value) any {
	if signed, err := strconv.ParseInt(v.Text, 10, 64); err == nil {
		return signed
	}
	if unsigned, err := strconv.ParseUint(v.Text, 10, 64); err == nil {
		return unsigned
	}
	// Other tools write 3 as 3.0.
	if number, err := strconv.ParseFloat(v.Text, 64); err == nil && number == math.Trunc(number) && math.Abs(number) < 1<<53 {
		return number
	}
	return r.want(v, "a whole number")
}

func (r *fieldReader) float(v *jsonedit.Value, bits int) any {
	number, ok := parseFloat(v, bits)
	switch {
	case ok:
		return number
	case v.Kind == jsonedit.Number:
		return r.refuse(v, func() string { return fmt.Sprintf("%s is too large for a float%d", v.Brief(), bits) })
	}
	return r.want(v, "a number")
}

// parseFloat rounds once, straight to the size asked for. JSON has no infinity, so that is quoted.
func parseFloat(v *jsonedit.Value, bits int) (float64, bool) {
	switch v.Text {
	case `"Inf"`:
		return math.Inf(1), true
	case `"-Inf"`:
		return math.Inf(-1), true
	}
	number, err := strconv.ParseFloat(v.Text, bits)
	return number, err == nil
}

// lanes reads a list of up to four numbers. The count is zero for anything else.
func lanes(v *jsonedit.Value) (numbers [4]float32, count int) {
	if v.Kind != jsonedit.Array || len(v.Items) > len(numbers) {
		return numbers, 0
	}
	for i := range v.Items {
		number, ok := parseFloat(&v.Items[i], 32)
		if !ok {
			return numbers, 0
		}
		numbers[i] = float32(number)
	}
	return numbers, len(v.Items)
}

func (r *fieldReader) vector(v *jsonedit.Value, size int) any {
	n, count := lanes(v)
	if v.Kind == jsonedit.Number {
		if all, ok := parseFloat(v, 32); ok {
			n, count = [4]float32{float32(all), float32(all), float32(all), float32(all)}, size
		}
	}
	switch {
	case count != size:
		return r.want(v, fmt.Sprintf("%d numbers as in [%s], or one for all", size, "x, y, z, w"[:3*size-2]))
	case size == 2:
		return fmath.V2(n[0], n[1])
	case size == 3:
		return fmath.V3(n[0], n[1], n[2])
	}
	return fmath.V4(n[0], n[1], n[2], n[3])
}

func (r *fieldReader) rotation(v *jsonedit.Value) any {
	n, count := lanes(v)
	length := math.Hypot(math.Hypot(float64(n[0]), float64(n[1])), math.Hypot(float64(n[2]), float64(n[3])))
	switch q := (fmath.Quat{X: n[0], Y: n[1], Z: n[2], W: n[3]}); {
	case count < 3 || length > 1e9 || count == 4 && length > longestQuaternion:
		return r.want(v, "degrees as in [pitch, yaw, roll], or a quaternion as in [x, y, z, w]")
	case count == 3:
		return eulerDegrees(fmath.V3(n[0], n[1], n[2]))
	case q == fmath.Quat{} || fmath.Abs(fmath.V4(q.X, q.Y, q.Z, q.W).Length()-1) < 1e-4:
		return q // as it is, so that a captured rotation comes back bit for bit
	default:
		return q.Normalize()
	}
}

func eulerDegrees(angles fmath.Vec3) fmath.Quat {
	return fmath.QuatEuler(fmath.V3(fmath.Radians(angles.X), fmath.Radians(angles.Y), fmath.Radians(angles.Z)))
}

func (r *fieldReader) color(v *jsonedit.Value) any {
	switch n, count := lanes(v); {
	case count >= 3 && slices.ContainsFunc(v.Items, func(part jsonedit.Value) bool { return isLevel(part.Text) }):
		return r.refuse(v, func() string {
			scaled := hexOf(fmath.RGB(n[0]/255, n[1]/255, n[2]/255))
			return fmt.Sprintf("the parts of a colour go from 0 to 1; for %s write %q", v.Brief(), scaled)
		})
	case count == 3:
		return fmath.RGB(n[0], n[1], n[2])
	case count == 4:
		return fmath.Color{R: n[0], G: n[1], B: n[2], A: n[3]}
	case v.Kind == jsonedit.String:
		if color, ok := parseHex(v.Unquoted()); ok {
			return color
		}
	}
	return r.want(v, `a colour as in "#rrggbb", "#rrggbbaa" or [r, g, b] from 0 to 1`)
}

// isLevel reports whether a part of a colour is written as on the scale of 0 to 255. One that is
// meant to be brighter than white has a decimal point.
func isLevel(text string) bool {
	level, err := strconv.ParseUint(text, 10, 8)
	return err == nil && level > 1
}

func parseHex(text string) (color fmath.Color, ok bool) {
	digits, marked := strings.CutPrefix(text, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	if len(digits) == 6 {
		digits += "ff"
	}
	bits, err := strconv.ParseUint(digits, 16, 32)
	color = fmath.Hex(uint32(bits >> 8))
	color.A = float32(bits&0xff) / 255
	return color, marked && len(digits) == 8 && err == nil
}
