package view

import (
	"path"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"rengine/engine/fmath"
	"rengine/internal/editor/document"
	"rengine/internal/editor/workbench"
	"rengine/internal/scenecook"
)

// An icon is strokes on a grid of 16 by 16, parted by semicolons. Each is a letter and numbers:
// l a line through points, p the same closed, f the same filled; c a circle and d a disc, by centre and radius.
type icon string

const (
	iconPlay      icon = "f 4 2.5 13.5 8 4 13.5"
	iconPause     icon = "f 4 3 7 3 7 13 4 13;f 9 3 12 3 12 13 9 13"
	iconStop      icon = "f 3.5 3.5 12.5 3.5 12.5 12.5 3.5 12.5"
	iconStep      icon = "f 3 3 10 8 3 13;f 10.5 3 13 3 13 13 10.5 13"
	iconMove      icon = "l 8 1.5 8 14.5;l 1.5 8 14.5 8;l 6 3.5 8 1.5 10 3.5;l 6 12.5 8 14.5 10 12.5;l 3.5 6 1.5 8 3.5 10;l 12.5 6 14.5 8 12.5 10"
	iconRotate    icon = "l 13.3 9.5 12 12 9.5 13.4 6.5 13.4 4 12 2.6 9.5 2.6 6.5 4 4 6.5 2.6 9.5 2.6 12 4 13.4 6;l 13.8 2.2 13.6 6.2 9.6 6"
	iconScale     icon = "p 2 9 7 9 7 14 2 14;l 7 9 14 2;l 9.5 2 14 2 14 6.5"
	iconSnap      icon = "p 3 2 6 2 6 9 7 10.3 9 10.3 10 9 10 2 13 2 13 9.5 11.5 12.5 8 13.8 4.5 12.5 3 9.5;l 3 5 6 5;l 10 5 13 5"
	iconGlobe     icon = "c 8 8 6;l 2 8 14 8;p 8 2 10.3 5 10.8 8 10.3 11 8 14 5.7 11 5.2 8 5.7 5"
	iconCube      icon = "p 8 1.5 14 4.7 14 11.3 8 14.5 2 11.3 2 4.7;l 2 4.7 8 8 14 4.7;l 8 8 8 14.5"
	iconPrefab    icon = "f 8 1.2 13.8 4.3 8 7.4 2.2 4.3;f 1.8 5.3 7.4 8.4 7.4 14.7 1.8 11.6;f 8.6 8.4 14.2 5.3 14.2 11.6 8.6 14.7"
	iconEntity    icon = "c 8 8 4.5;d 8 8 1.3"
	iconScene     icon = "p 8 2 14.5 5.5 8 9 1.5 5.5;l 1.5 8.3 8 11.8 14.5 8.3;l 1.5 11 8 14.5 14.5 11"
	iconCamera    icon = "p 1.5 4.5 10.5 4.5 10.5 11.5 1.5 11.5;l 10.5 7 14.5 4.8 14.5 11.2 10.5 9"
	iconSun       icon = "c 8 8 2.8;l 8 1 8 3;l 8 13 8 15;l 1 8 3 8;l 13 8 15 8;l 3 3 4.4 4.4;l 11.6 11.6 13 13;l 3 13 4.4 11.6;l 11.6 4.4 13 3"
	iconBulb      icon = "c 8 6.2 4.3;l 6 10.2 6 12.5 10 12.5 10 10.2;l 6.8 14.7 9.2 14.7"
	iconSpot      icon = "p 6 2 10 2 12.5 9 3.5 9;l 8 11.5 8 14.5;l 4.5 11.5 3 14;l 11.5 11.5 13 14"
	iconText      icon = "l 3 5 3 3 13 3 13 5;l 8 3 8 13.5;l 6 13.5 10 13.5"
	iconSound     icon = "p 2 6 5 6 8.5 3 8.5 13 5 10 2 10;l 11 6 11.8 8 11 10;l 13 4 14.5 8 13 12"
	iconFolder    icon = "f 1.5 3 6 3 7.8 5 1.5 5;f 1.5 4.9 14.5 4.9 14.5 13 1.5 13"
	iconFile      icon = "p 3.5 1.5 9.5 1.5 12.5 4.5 12.5 14.5 3.5 14.5;l 9.5 1.5 9.5 4.5 12.5 4.5"
	iconCode      icon = "l 5 4.5 1.5 8 5 11.5;l 11 4.5 14.5 8 11 11.5;l 9.2 3 6.8 13"
	iconImage     icon = "p 2 3 14 3 14 13 2 13;l 2 11.5 6 7.5 9 10.5 11 8.5 14 11.5;d 10.8 5.8 1"
	iconEye       icon = "p 1 8 4 4.7 8 3.5 12 4.7 15 8 12 11.3 8 12.5 4 11.3;d 8 8 2"
	iconEyeShut   icon = "l 1.5 7 4.5 10 8 11 11.5 10 14.5 7;l 8 11 8 13.5;l 4.5 10 3.2 12.2;l 11.5 10 12.8 12.2"
	iconPlus      icon = "l 8 3 8 13;l 3 8 13 8"
	iconCross     icon = "l 4 4 12 12;l 12 4 4 12"
	iconMore      icon = "d 3.5 8 1.2;d 8 8 1.2;d 12.5 8 1.2"
	iconRight     icon = "l 6.2 4.3 10 8 6.2 11.7"
	iconDown      icon = "l 4.3 6.2 8 10 11.7 6.2"
	iconUp        icon = "l 4.3 10 8 6.2 11.7 10"
	iconUndo      icon = "l 5.5 3 2.5 6 5.5 9;l 2.5 6 10 6 12.5 7 13.5 9.5 12.5 12 10 13 6.5 13"
	iconRedo      icon = "l 10.5 3 13.5 6 10.5 9;l 13.5 6 6 6 3.5 7 2.5 9.5 3.5 12 6 13 9.5 13"
	iconSave      icon = "p 2.5 2.5 11 2.5 13.5 5 13.5 13.5 2.5 13.5;l 5 13.5 5 9 11 9 11 13.5;l 5 2.5 5 5.7 9.5 5.7"
	iconWarning   icon = "p 8 2 14.5 13.5 1.5 13.5;l 8 6.3 8 9.7;d 8 11.6 0.8"
	iconError     icon = "c 8 8 6;l 5.7 5.7 10.3 10.3;l 10.3 5.7 5.7 10.3"
	iconInfo      icon = "c 8 8 6;l 8 7.3 8 11.3;d 8 5 0.8"
	iconComponent icon = "p 8 1.8 13.4 4.9 13.4 11.1 8 14.2 2.6 11.1 2.6 4.9;c 8 8 2"
)

type iconStroke struct {
	kind    byte
	numbers []float32
}

// strokesOf reads an icon, once.
func (v *View) strokesOf(i icon) []iconStroke {
	if strokes, known := v.icons[i]; known {
		return strokes
	}
	for part := range strings.SplitSeq(string(i), ";") {
		stroke := iconStroke{kind: part[0]}
		for word := range strings.FieldsSeq(part[1:]) {
			number, _ := strconv.ParseFloat(word, 32)
			stroke.numbers = append(stroke.numbers, float32(number))
		}
		v.icons[i] = append(v.icons[i], stroke)
	}
	return v.icons[i]
}

// drawIcon centres an icon, whose side is in points.
func (v *View) drawIcon(i icon, center fmath.Vec2, side float32, color fmath.Color) {
	list, unit, ink := imgui.WindowDrawList(), side*v.scale/16, packed(color)
	thickness := min(1.35*unit, 2.4*v.scale)
	for _, s := range v.strokesOf(i) {
		at := func(n int) imgui.Vec2 { return im(center.Add(fmath.V2(s.numbers[n]-8, s.numbers[n+1]-8).Scale(unit))) }
		for n := 0; s.kind != 'c' && s.kind != 'd' && n < len(s.numbers); n += 2 {
			list.PathLineTo(at(n))
		}
		switch s.kind {
		case 'c':
			list.AddCircleV(at(0), s.numbers[2]*unit, ink, 0, thickness)
		case 'd':
			list.AddCircleFilled(at(0), s.numbers[2]*unit, ink)
		case 'f':
			list.PathFillConvex(ink)
		case 'p':
			list.PathStrokeV(ink, imgui.DrawFlagsClosed, thickness)
		default:
			list.PathStrokeV(ink, 0, thickness)
		}
	}
}

// componentIcons are in the order in which they decide an entity's icon.
var componentIcons = []struct {
	name  string
	icon  icon
	color fmath.Color
}{
	{"render.Camera", iconCamera, fmath.Hex(0xc9a7ff)}, {"render.Sun", iconSun, colorWarning}, {"render.PointLight", iconBulb, colorWarning},
	{"render.SpotLight", iconSpot, colorWarning}, {"render.Model", iconCube, fmath.Hex(0xf59f84)}, {"render.Shape", iconCube, fmath.Hex(0xf59f84)},
	{"render.Mesh", iconCube, fmath.Hex(0xf59f84)}, {"render.Text", iconText, colorPlaying}, {"render.Environment", iconGlobe, colorPrefab},
	{"audio.Source", iconSound, fmath.Hex(0x6fd8e0)}, {"engine.Transform", iconMove, colorFaint},
}

func iconOfComponent(name string) (icon, fmath.Color) {
	for _, c := range componentIcons {
		if c.name == name {
			return c.icon, c.color
		}
	}
	return iconComponent, colorPlaying
}

func iconOfFile(file string) icon {
	switch kind := scenecook.KindOf(file); {
	case document.IsScene(file):
		return iconScene
	case kind == "model":
		return iconCube
	case kind == "texture":
		return iconImage
	case strings.Contains(".wav .ogg .mp3 .flac ", strings.ToLower(path.Ext(file))+" ") && path.Ext(file) != "":
		return iconSound
	case workbench.IsText(file):
		return iconCode
	}
	return iconFile
}
