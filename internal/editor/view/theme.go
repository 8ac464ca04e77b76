package view

import (
	"os"
	"time"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

	"rengine/engine/fmath"
)

const (
	fontSize, monoSize = 15, 14.5
	tooltipDelay       = 450 * time.Millisecond
)

// The palette: greys that lean to blue, one accent, and a colour for each meaning.
var (
	colorDeep    = fmath.Hex(0x15171c)
	colorField   = fmath.Hex(0x191c22)
	colorPanel   = fmath.Hex(0x23272f)
	colorRaised  = fmath.Hex(0x313641)
	colorHover   = fmath.Hex(0x3d4452)
	colorText    = fmath.Hex(0xdde1e8)
	colorFaint   = fmath.Hex(0x8d95a5)
	colorAccent  = fmath.Hex(0x5b9dff)
	colorChosen  = fmath.Hex(0x2f4f80)
	colorPlaying = fmath.Hex(0x4ed18b)
	colorWarning = fmath.Hex(0xf2c14e)
	colorError   = fmath.Hex(0xff7070)
	colorPrefab  = fmath.Hex(0x86c1ff)
	colorClear   = fmath.Color{}
)

type fonts struct{ regular, bold, mono *imgui.Font }

// fallbackFonts have letters that the Go fonts lack. The first that the system has is used.
var fallbackFonts = []string{
	"/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf", "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc",
	"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", `C:\Windows\Fonts\msyh.ttc`, "/Library/Fonts/Arial Unicode.ttf",
}

func (f *fonts) load() {
	f.regular, f.bold, f.mono = addFont(goregular.TTF), addFont(gomedium.TTF), addFont(gomono.TTF)
}

// addFont lends ImGui the bytes, which lie in the executable and so never move.
func addFont(data []byte) *imgui.Font {
	atlas, config := imgui.CurrentIO().Fonts(), imgui.NewFontConfig()
	defer config.Destroy()
	config.SetFontDataOwnedByAtlas(false)
	font := atlas.AddFontFromMemoryTTFV(uintptr(unsafe.Pointer(&data[0])), int32(len(data)), fontSize, config, nil)
	for _, file := range fallbackFonts {
		if _, err := os.Stat(file); err == nil {
			config.SetMergeMode(true)
			config.SetFontDataOwnedByAtlas(true)
			atlas.AddFontFromFileTTFV(file, fontSize, config, nil)
			break
		}
	}
	return font
}

// points converts a length to whole pixels.
func (v *View) points(length float32) float32 { return fmath.Round(length * v.scale) }

func (v *View) size(x, y float32) imgui.Vec2 { return imgui.Vec2{X: v.points(x), Y: v.points(y)} }

func (v *View) applyTheme() {
	s := imgui.CurrentStyle()
	s.SetFontSizeBase(fontSize)
	s.SetFontScaleDpi(v.scale)
	s.SetWindowPadding(v.size(8, 8))
	s.SetFramePadding(v.size(7, 4))
	s.SetItemSpacing(v.size(6, 5))
	s.SetItemInnerSpacing(v.size(4, 4))
	s.SetCellPadding(v.size(6, 2))
	s.SetWindowMinSize(v.size(120, 60))
	s.SetSeparatorTextPadding(v.size(0, 5))
	s.SetSeparatorTextBorderSize(1)
	s.SetIndentSpacing(v.points(12))
	s.SetScrollbarSize(v.points(11))
	s.SetGrabMinSize(v.points(10))
	s.SetDockingSeparatorSize(v.points(3))
	s.SetTabBarOverlineSize(v.points(2))
	s.SetWindowBorderSize(0)
	s.SetTabBarBorderSize(0)
	s.SetTabCloseButtonMinWidthSelected(0)
	s.SetDockingNodeHasCloseButton(false)
	s.SetWindowMenuButtonPosition(imgui.DirNone)
	s.SetHoverDelayShort(float32(tooltipDelay.Seconds()))
	for _, round := range []func(float32){s.SetFrameRounding, s.SetGrabRounding, s.SetTabRounding, s.SetChildRounding} {
		round(v.points(4))
	}
	for _, round := range []func(float32){s.SetWindowRounding, s.SetPopupRounding, s.SetScrollbarRounding} {
		round(v.points(6))
	}
	colors := s.Colors()
	for _, role := range colorRoles() {
		for _, slot := range role.slots {
			colors[slot] = vec4(role.color)
		}
	}
	s.SetColors(&colors)
}

type colorRole struct {
	color fmath.Color
	slots []imgui.Col
}

func colorRoles() []colorRole {
	role := func(color fmath.Color, slots ...imgui.Col) colorRole { return colorRole{color, slots} }
	return []colorRole{
		role(colorText, imgui.ColText, imgui.ColInputTextCursor),
		role(colorFaint, imgui.ColTextDisabled, imgui.ColScrollbarGrabActive),
		role(colorDeep, imgui.ColTitleBg, imgui.ColTitleBgActive, imgui.ColTitleBgCollapsed, imgui.ColMenuBarBg, imgui.ColDockingEmptyBg, imgui.ColTab, imgui.ColTabDimmed, imgui.ColBorder),
		role(colorPanel, imgui.ColWindowBg, imgui.ColTabSelected, imgui.ColTabDimmedSelected, imgui.ColTableHeaderBg),
		role(fmath.Hex(0x2a2f39), imgui.ColPopupBg, imgui.ColFrameBgHovered),
		role(colorField, imgui.ColFrameBg, imgui.ColFrameBgActive),
		role(colorRaised, imgui.ColButton, imgui.ColHeader, imgui.ColTabHovered, imgui.ColTableBorderLight, imgui.ColTableBorderStrong),
		role(colorHover, imgui.ColButtonHovered, imgui.ColHeaderHovered, imgui.ColSeparator, imgui.ColScrollbarGrab, imgui.ColScrollbarGrabHovered),
		role(colorChosen, imgui.ColButtonActive, imgui.ColHeaderActive, imgui.ColTextSelectedBg),
		role(colorAccent, imgui.ColCheckMark, imgui.ColSliderGrab, imgui.ColSliderGrabActive, imgui.ColTabSelectedOverline, imgui.ColSeparatorHovered,
			imgui.ColSeparatorActive, imgui.ColResizeGripHovered, imgui.ColResizeGripActive, imgui.ColPlotLines, imgui.ColTextLink, imgui.ColDragDropTarget),
		role(fmath.Hex(0x3f73c4), imgui.ColPlotHistogram),
		role(colorAccent.WithAlpha(0.4), imgui.ColDockingPreview),
		role(fmath.Color{R: 1, G: 1, B: 1, A: 0.025}, imgui.ColTableRowBgAlt),
		role(fmath.Color{A: 0.5}, imgui.ColModalWindowDimBg),
		role(colorClear, imgui.ColChildBg, imgui.ColScrollbarBg, imgui.ColResizeGrip, imgui.ColTabDimmedSelectedOverline, imgui.ColNavCursor),
	}
}
