package view

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"rengine/engine"
	"rengine/engine/fmath"
)

// rows lays out a long list in the current window, and draws only what is in sight.
func rows(count int, height float32, draw func(index int, area rect)) {
	origin, width := vec2(imgui.CursorScreenPos()), imgui.ContentRegionAvail().X
	first := max(int((imgui.WindowPos().Y-origin.Y)/height), 0)
	for i := first; i < min(count, first+int(imgui.WindowHeight()/height)+2); i++ {
		corner := origin.Add(fmath.V2(0, float32(i)*height))
		imgui.SetCursorScreenPos(im(corner))
		draw(i, rect{corner, corner.Add(fmath.V2(max(width, 1), height))})
	}
	imgui.SetCursorScreenPos(im(origin))
	imgui.Dummy(imgui.Vec2{Y: float32(count) * height})
}

// scrollTo brings a row into sight, if it is not.
func scrollTo(index int, height float32) {
	if top := float32(index) * height; top < imgui.ScrollY() {
		imgui.SetScrollYFloat(top)
	} else if top+2*height > imgui.ScrollY()+imgui.WindowHeight() {
		imgui.SetScrollYFloat(top + 2*height - imgui.WindowHeight())
	}
}

// child draws a part of a panel that scrolls by itself.
func child(id string, size imgui.Vec2, flags imgui.WindowFlags, body func()) {
	defer imgui.EndChild()
	if imgui.BeginChildStrV(id, size, 0, flags) {
		body()
	}
}

// row makes an area clickable, and shades it. It reports a click that was no drag.
func (v *View) row(id string, area rect, chosen bool) (clicked bool) {
	imgui.SetNextItemAllowOverlap()
	clicked = imgui.InvisibleButton(id, im(area.size())) && !v.dragged.active
	if chosen {
		v.fill(area, colorChosen, 4)
	} else if imgui.IsItemHovered() {
		v.fill(area, colorRaised, 4)
	}
	return clicked
}

func doubleClicked() bool {
	return imgui.IsItemHovered() && imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft)
}

// dragged is what is being carried: a file, or an entity.
type dragged struct {
	active bool
	file   string
	entity engine.Entity
}

const payloadType = "rengine"

// dragSource lets the last item be carried off.
func (v *View) dragSource(label string, what dragged) {
	if imgui.BeginDragDropSource() {
		v.dragged, v.dragged.active = what, true
		imgui.SetDragDropPayload(payloadType, 0, 0)
		imgui.TextUnformatted(label)
		imgui.EndDragDropSource()
	}
}

// dropTarget reports whether what is being carried is over the last item, and whether it has just been let go.
func (v *View) dropTarget(takes bool) (over, dropped bool) {
	if !takes || !v.dragged.active || !imgui.BeginDragDropTarget() {
		return false, false
	}
	defer imgui.EndDragDropTarget()
	payload := imgui.AcceptDragDropPayloadV(payloadType, imgui.DragDropFlagsAcceptPeekOnly)
	return payload.CData != nil, payload.CData != nil && payload.IsDelivery()
}
