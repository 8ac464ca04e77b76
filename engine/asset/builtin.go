package asset

import (
	"sync"

	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/internal/assetid"
	"rengine/internal/geometry"
)

// builtin makes the model of a built-in shape, or returns nil if id names none.
func builtin(id ecs.AssetID) any {
	if id == assetid.Of(geometry.MissingName) {
		return missingModel()
	}
	for name, build := range geometry.Shapes {
		if id == assetid.Of(name) {
			return shapeModel(id, build(), DefaultMaterial(), nil)
		}
	}
	return nil
}

func shapeModel(id ecs.AssetID, shape geometry.Shape, material Material, textures []Texture) *Model {
	model := &Model{
		Nodes: []Node{{Parent: -1, Rotation: fmath.QuatIdentity(), Scale: fmath.V3(1, 1, 1)}},
		Parts: []Part{{
			Mesh:     Handle[Mesh]{assetid.Local(assetid.Mesh, 0)},
			Material: Handle[Material]{assetid.Local(assetid.Material, 0)},
			Skin:     -1,
		}},
		Bounds:    geometry.Bounds(shape.Positions),
		Meshes:    []Mesh{{Positions: shape.Positions, Normals: shape.Normals, UVs: shape.UVs, Indices: shape.Indices}},
		Materials: []Material{material},
		Textures:  textures,
	}
	if err := model.prepare(id); err != nil {
		panic("asset: a built-in shape is broken: " + err.Error())
	}
	return model
}

// missingModel is an unlit cube, chequered in magenta.
var missingModel = sync.OnceValue(func() *Model {
	const side, square = 64, 16
	texture := Texture{Width: side, Height: side}
	for i := range side * side {
		level := [2]byte{255, 48}[(i%side/square+i/side/square)%2]
		texture.Pixels = append(texture.Pixels, level, 0, level, 255)
	}
	material := DefaultMaterial()
	material.Unlit = true
	material.BaseColorMap.Texture.ID = assetid.Local(assetid.Texture, 0)
	return shapeModel(assetid.Of(geometry.MissingName), geometry.Cube(), material, []Texture{texture})
})

func placeholder(want any) any {
	switch want.(type) {
	case *Model:
		return missingModel()
	case *Mesh:
		return &missingModel().Meshes[0]
	case *Material:
		return &missingModel().Materials[0]
	case *Texture:
		return &missingModel().Textures[0]
	}
	return nil
}
