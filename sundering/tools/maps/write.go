package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"strings"

	"rengine/engine/fmath"
	"rengine/plugins/terrain"
)

// heightmapScale makes a level of the image an eighth of a metre, so that the lanes lie exactly at their height.
const heightmapScale = 255.0 / 8

func (d *design) heightmapPath() string { return "assets/maps/" + d.name + ".png" }

// heightmap has a pixel for each column of voxels.
func (d *design) heightmap() []byte {
	picture := image.NewGray(image.Rect(0, 0, int(2*d.size.X), int(2*d.size.Z)))
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			p := fmath.V2(float32(x)+0.5-d.size.X, float32(y)+0.5-d.size.Z).Scale(0.5)
			picture.SetGray(x, y, color.Gray{Y: uint8(fmath.Clamp(fmath.Round(8*d.ground(p)), 0, 255))})
		}
	}
	var file bytes.Buffer
	_ = png.Encode(&file, picture) // It fails only if the writer does.
	return file.Bytes()
}

// materials are in the order of their IDs: the terrain's four, then the arena's.
var materials = []string{
	`{"Name": "Soil", "Density": 1600, "Strength": 25, "Color": "#8a6848", "TopColor": "#6f9e58"}`,
	`{"Name": "Rock", "Density": 2500, "Strength": 240, "Color": "#8b8c9b"}`,
	`{"Name": "Crystal", "Density": 2000, "Strength": 240, "Color": "#6fe6d6", "Glow": 0.6}`,
	`{"Name": "Bedrock", "Density": 3000, "Unbreakable": true, "Color": "#3a3846"}`,
	`{"Name": "Road", "Density": 1600, "Strength": 25, "Color": "#d8c496"}`,
	`{"Name": "Blue stone", "Density": 2500, "Strength": 240, "Color": "#7f9cc9"}`,
	`{"Name": "Red stone", "Density": 2500, "Strength": 240, "Color": "#d39a82"}`,
}

const sceneText = `{
  "version": 1,
  "entities": [
    {
      "id": "map",
      "components": {
        "terrain.Terrain": {
          "Size": %s,
          "Materials": [
            %s
          ],
          "Ground": {"Height": 0, "Heightmap": %q, "HeightmapScale": %g, "Soil": 1.5, "Bedrock": 2},
          "Edits": [
            %s
          ]
        },
        "arena.Layout": {
          "Home": %s,
          "Core": %s,
          "Lanes": [
            %s
          ]
        }
      }
    }
  ]
}
`

func (d *design) scene() []byte {
	const next = ",\n            "
	var edits, lanes []string
	for _, edit := range d.edits {
		edits = append(edits, editText(edit))
	}
	for _, lane := range d.layout.Lanes {
		lanes = append(lanes, fmt.Sprintf(`{"Route": [%s], "Towers": [%s]}`, points(lane.Route...), points(lane.Towers...)))
	}
	return fmt.Appendf(nil, sceneText, points(d.size), strings.Join(materials, next), d.heightmapPath(), heightmapScale,
		strings.Join(edits, next), points(d.layout.Home), points(d.layout.Core), strings.Join(lanes, next))
}

func editText(edit terrain.Command) string {
	kinds := map[terrain.CommandKind]string{terrain.CarveCommand: "Carve", terrain.FillCommand: "Fill", terrain.PaintCommand: "Paint"}
	s := edit.Shape
	shape := map[terrain.ShapeKind]string{
		terrain.SphereShape:  fmt.Sprintf(`"Kind": "Sphere", "Radius": %g`, s.Radius),
		terrain.BoxShape:     fmt.Sprintf(`"Kind": "Box", "Size": %s`, points(s.Size)),
		terrain.CapsuleShape: fmt.Sprintf(`"Kind": "Capsule", "Radius": %g, "End": %s`, s.Radius, points(s.End)),
	}[s.Kind]
	return fmt.Sprintf(`{"Kind": %q, "Material": %d, "Shape": {%s, "Position": %s, "Roughness": %g}}`, kinds[edit.Kind], edit.Material, shape, points(s.Position), s.Roughness)
}

func points(all ...fmath.Vec3) string {
	var texts []string
	for _, p := range all {
		texts = append(texts, fmt.Sprintf("[%.4g, %.4g, %.4g]", p.X+0, p.Y, p.Z+0)) // Adding zero turns -0 into 0.
	}
	return strings.Join(texts, ", ")
}
