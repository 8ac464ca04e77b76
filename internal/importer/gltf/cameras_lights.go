package gltf

import (
	"fmt"

	"rengine/engine/asset"
	"rengine/engine/fmath"
)

func (im *importer) placeCamera(n *node, index int) error {
	if n.Camera == nil {
		return nil
	}
	c, err := item("cameras", im.doc.Cameras, *n.Camera)
	if err != nil {
		return err
	}
	out := asset.Camera{Name: c.Name, Node: index}
	switch p, o := c.Perspective, c.Orthographic; {
	case c.Type == "perspective" && p != nil:
		out.FieldOfView, out.Aspect, out.Near, out.Far = p.YFov, p.AspectRatio, p.ZNear, p.ZFar
	case c.Type == "orthographic" && o != nil && o.YMag != 0:
		out.Orthographic, out.Near, out.Far = true, o.ZNear, o.ZFar
		out.Height, out.Aspect = 2*fmath.Abs(o.YMag), fmath.Abs(o.XMag/o.YMag)
	default:
		return fmt.Errorf("cameras[%d]: its type is %q, and it must be perspective or orthographic and have those settings", *n.Camera, brief(c.Type))
	}
	im.Model.Cameras = append(im.Model.Cameras, out)
	return im.Spend(64+len(c.Name), 1)
}

var lightKinds = map[string]asset.LightKind{"directional": asset.DirectionalLight, "point": asset.PointLight, "spot": asset.SpotLight}

func (im *importer) placeLight(n *node, index int) error {
	chosen := n.Extensions.Light.Light
	if chosen == nil {
		return nil
	}
	l, err := item("lights", im.doc.Extensions.Lights.Lights, *chosen)
	if err != nil {
		return err
	}
	kind, known := lightKinds[l.Type]
	if !known {
		return fmt.Errorf("lights[%d]: its type is %q, and must be directional, point or spot", *chosen, brief(l.Type))
	}
	rgb, err := vector("color", l.Color, 1, 1, 1)
	if err != nil {
		return fmt.Errorf("lights[%d]: %w", *chosen, err)
	}
	out := asset.Light{
		Name: l.Name, Node: index, Kind: kind,
		Color: color(rgb[0], rgb[1], rgb[2], 1), Intensity: or(l.Intensity, 1), Range: max(l.Range, 0),
	}
	if kind == asset.SpotLight {
		out.InnerAngle, out.OuterAngle = l.Spot.InnerConeAngle, or(l.Spot.OuterConeAngle, fmath.Pi/4)
	}
	im.Model.Lights = append(im.Model.Lights, out)
	return im.Spend(64+len(l.Name), 1)
}
