package view

import (
	"fmt"
	"math"
	"strconv"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"

	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/internal/editor/space"
)

// bounds are what a number may be. ranged says that both ends were chosen, and so are worth showing.
type bounds struct {
	low, high float64
	ranged    bool
}

var unbounded = bounds{low: -math.MaxFloat32, high: math.MaxFloat32}

func boundsOf(field *ecs.Field, low, high float64) bounds {
	b := bounds{low, high, field.Min != nil && field.Max != nil && *field.Max > *field.Min}
	if field.Min != nil {
		b.low = max(low, *field.Min)
	}
	if field.Max != nil {
		b.high = min(high, *field.Max)
	}
	return b
}

// showShare underlines the last item as far as a number lies in its range.
func (v *View) showShare(number float64, b bounds) {
	if area := itemRect().inset(v.points(1)); b.ranged {
		share := fmath.Clamp(float32((number-b.low)/(b.high-b.low)), 0, 1)
		v.fill(rect{fmath.V2(area.Min.X, area.Max.Y-v.points(2)), fmath.V2(fmath.Lerp(area.Min.X, area.Max.X, share), area.Max.Y)}, colorAccent, 1)
	}
}

// editNumber is dragged, by speed for each point, or clicked and typed in.
func (v *View) editNumber(number *float64, b bounds, speed float64) bool {
	if b.ranged {
		speed = (b.high - b.low) / 200
	} else {
		speed = max(speed, math.Abs(*number)/500)
	}
	v.inspector.real = *number
	changed := imgui.DragScalarV("##value", imgui.DataTypeDouble, uintptr(unsafe.Pointer(&v.inspector.real)), float32(speed)/v.scale, 0, 0, "%.7g", imgui.SliderFlagsNoRoundToFormat)
	v.showShare(*number, b)
	next := v.inspector.real
	if !changed || math.IsNaN(next) {
		return false
	}
	if imgui.IsMouseDown(imgui.MouseButtonLeft) { // a drag means no more digits than it can aim at
		digits := math.Pow(10, math.Ceil(-math.Log10(speed))+1)
		next = math.Round(next*digits) / digits
	}
	*number = min(max(next, b.low), b.high) + 0
	return true
}

func (v *View) editInteger(number *int64, b bounds, kind imgui.DataType) bool {
	speed := 0.15
	if b.ranged {
		speed = (b.high - b.low) / 200
	}
	v.inspector.whole = *number
	changed := imgui.DragScalarV("##value", kind, uintptr(unsafe.Pointer(&v.inspector.whole)), float32(speed)/v.scale, 0, 0, map[bool]string{true: "%llu", false: "%lld"}[kind == imgui.DataTypeU64], 0)
	v.showShare(float64(*number), b)
	if *number = v.inspector.whole; kind == imgui.DataTypeU64 {
		return changed
	}
	if float64(*number) < b.low {
		*number = int64(math.Ceil(b.low))
	} else if float64(*number) > b.high {
		*number = int64(math.Floor(b.high))
	}
	return changed
}

var integerRanges = map[ecs.FieldKind][2]float64{
	ecs.FieldInt8: {math.MinInt8, math.MaxInt8}, ecs.FieldInt16: {math.MinInt16, math.MaxInt16}, ecs.FieldInt32: {math.MinInt32, math.MaxInt32},
	ecs.FieldUint8: {0, math.MaxUint8}, ecs.FieldUint16: {0, math.MaxUint16}, ecs.FieldUint32: {0, math.MaxUint32},
	ecs.FieldInt64: {math.MinInt64, math.MaxInt64}, ecs.FieldUint64: {0, math.MaxUint64},
}

func (v *View) drawInteger(s slot) {
	b := boundsOf(s.Field, integerRanges[s.Kind][0], integerRanges[s.Kind][1])
	if large, unsigned := s.value.(uint64); unsigned && !b.ranged {
		if bits := int64(large); v.editInteger(&bits, b, imgui.DataTypeU64) {
			s.set(uint64(bits))
		}
		return
	}
	if number, _ := strconv.ParseInt(fmt.Sprint(s.value), 10, 64); v.editInteger(&number, b, imgui.DataTypeS64) {
		s.set(number)
	}
}

// editLanes edits the axes of a vector side by side, and returns the one that changed, or -1.
func (v *View) editLanes(name string, lanes []float32, b bounds, speed float64) (changed int) {
	changed = -1
	gap := v.points(3)
	width := fmath.Floor((imgui.ContentRegionAvail().X - 1 - gap*float32(len(lanes)-1)) / float32(len(lanes)))
	imgui.BeginGroup()
	defer imgui.EndGroup()
	for i := range lanes {
		if i > 0 {
			imgui.SameLineV(0, gap)
		}
		imgui.PushIDInt(int32(i))
		imgui.SetNextItemWidth(width)
		number, _ := strconv.ParseFloat(fmt.Sprint(lanes[i]), 64)
		if v.editNumber(&number, b, speed) {
			lanes[i], changed = float32(number), i
		}
		v.mark(name + "." + "XYZW"[i:i+1])
		area := itemRect()
		v.fill(rect{area.Min.Add(vec2(v.size(0, 4))), fmath.V2(area.Min.X+v.points(2), area.Max.Y-v.points(4))}, space.AxisColors[i], 1)
		imgui.PopID()
	}
	return changed
}

func (v *View) lanesOf(value any) []float32 {
	switch value := value.(type) {
	case fmath.Vec2:
		return []float32{value.X, value.Y}
	case fmath.Vec3:
		return []float32{value.X, value.Y, value.Z}
	case fmath.Vec4:
		return []float32{value.X, value.Y, value.Z, value.W}
	case fmath.Quat:
		if space.FromDegrees(v.inspector.angles) == value {
			return v.lanesOf(v.inspector.angles)
		}
		return v.lanesOf(space.ToDegrees(value))
	}
	return nil
}

// drawVector changes only the axis that was edited, so that several entities keep their others.
func (v *View) drawVector(s slot) {
	lanes, b, speed := v.lanesOf(s.value), boundsOf(s.Field, unbounded.low, unbounded.high), 0.02
	if s.Kind == ecs.FieldQuat {
		b, speed = bounds{low: -1e6, high: 1e6}, 0.5
	}
	changed := v.editLanes(s.id, lanes, b, speed)
	if changed < 0 {
		return
	}
	s.apply(func(old any) any {
		own := v.lanesOf(old)
		if own[changed] = lanes[changed]; s.Kind == ecs.FieldQuat {
			return space.FromDegrees(fmath.V3(own[0], own[1], own[2]))
		}
		numbers := make([]any, len(own))
		for i := range own {
			numbers[i] = own[i]
		}
		return numbers
	})
	if s.Kind == ecs.FieldQuat {
		v.inspector.angles = fmath.V3(lanes[0], lanes[1], lanes[2])
	}
}

// editColor keeps to 8 bits a channel, which a scene writes as "#rrggbb", unless the colour is brighter than white.
func (v *View) editColor(color *fmath.Color) bool {
	channels, flags := [4]float32{color.R, color.G, color.B, color.A}, imgui.ColorEditFlagsDisplayHex
	bright := max(color.R, color.G, color.B) > 1
	if bright {
		flags = imgui.ColorEditFlagsHDR | imgui.ColorEditFlagsFloat
	}
	if !imgui.ColorEdit4V("##value", &channels, flags|imgui.ColorEditFlagsAlphaBar|imgui.ColorEditFlagsAlphaPreviewHalf|imgui.ColorEditFlagsNoOptions) {
		return false
	}
	if channels[3] == 0 && *color == (fmath.Color{}) {
		channels[3] = 1 // a colour that was left at zero is meant to be seen once it is picked
	}
	for i := 0; i < len(channels) && !bright; i++ {
		channels[i] = fmath.Round(channels[i]*255) / 255
	}
	*color = fmath.Color{R: channels[0], G: channels[1], B: channels[2], A: channels[3]}
	return true
}
