package terrain

import (
	"cmp"
	"fmt"

	"rengine/engine/fmath"
	"rengine/plugins/terrain/internal/support"
)

// MaterialID is a place in a terrain's Materials, counted from 1.
type MaterialID uint8

// Air, and the materials of DefaultMaterials. Ground is made of the first four, whatever they are changed to.
const (
	Air MaterialID = iota
	Soil
	Rock
	Crystal
	Bedrock
)

// Material is a kind of ground.
type Material struct {
	Name string
	// Density is in kilograms a cubic metre.
	Density float32 `rengine:"default=2500,min=1,max=100000"`
	// Strength is the sideways load that it bears, in kilopascals. It sets the Span, how hard a landing
	// shatters it, and the Power that a command needs to move it.
	Strength float32 `rengine:"default=200,min=0,max=1000000"`
	// Unbreakable material yields to no command, and holds up all that stands on it, even in mid air.
	Unbreakable bool
	Color       fmath.Color `rengine:"default=#8d8a99"`
	// TopColor is that of the map's own level ground, such as grass, which digging takes off. With no alpha it is not used.
	TopColor fmath.Color
	// Glow is how much of its own colour it gives off as light.
	Glow float32 `rengine:"min=0,max=4"`
}

// DefaultMaterials returns Soil, Rock, Crystal and Bedrock, to change or add to.
func DefaultMaterials() []Material {
	return []Material{
		{Name: "Soil", Density: 1600, Strength: 25, Color: fmath.Hex(0x9a7048), TopColor: fmath.Hex(0x74a84e)},
		{Name: "Rock", Density: 2500, Strength: 200, Color: fmath.Hex(0x8b8584), TopColor: fmath.Hex(0xa39d92)},
		{Name: "Crystal", Density: 2000, Strength: 240, Color: fmath.Hex(0x2fb8d0), Glow: 0.45},
		{Name: "Bedrock", Density: 3000, Strength: 200, Unbreakable: true, Color: fmath.Hex(0x4a4a60)},
	}
}

// Support takes gravity as Earth's, so that changing physics.Space.Gravity brings nothing down.
const earthGravity = 9.81

// Span returns how far an even slab of it can reach out from one side, in metres. A bridge can be twice that.
func (m Material) Span() float32 { return m.Strength * (1000 / earthGravity) / m.Density }

func (m Material) check() error {
	return cmp.Or(checkRange("Density", m.Density, 1, 1e5), checkRange("Strength", m.Strength, 0, 1e6), checkRange("Glow", m.Glow, 0, 4))
}

// mostReach bounds the cost of a check of support, in voxels. No span is longer, whatever its strength.
const mostReach = 96

// A catalogue is a map's materials, with what follows from them at its size of voxel.
type catalogue struct {
	materials []Material
	masses    [256]int64 // of a voxel, in whole kilograms
	rules     support.Rules
}

func newCatalogue(materials []Material, size float32) *catalogue {
	const grams = 1000
	c := &catalogue{materials: materials}
	c.rules.Reach = 1
	for i, m := range materials {
		mass := float32(m.Density * size * size * size)
		c.masses[i+1] = max(round(mass), 1)
		c.rules.Weight[i+1] = max(round(float32(mass*grams)), 1)
		c.rules.Hold[i+1] = round(float32(m.Strength*size*size*(1000/earthGravity))) * grams
		if c.rules.Anchors[i+1] = m.Unbreakable; !m.Unbreakable {
			c.rules.Reach = max(c.rules.Reach, int(min(c.rules.Hold[i+1]/c.rules.Weight[i+1], mostReach)))
		}
	}
	return c
}

func round(x float32) int64 { return int64(fmath.ToInt(fmath.Round(x))) }

// yields reports whether a command of some power can move a material.
func (c *catalogue) yields(material uint8, power float32) bool {
	m := &c.materials[material-1]
	return !m.Unbreakable && (power == 0 || m.Strength <= power)
}

func (c *catalogue) checkID(name string, id MaterialID) error {
	if int(id) > len(c.materials) {
		return fmt.Errorf("%s is %d, and the terrain has %d materials", name, id, len(c.materials))
	}
	return nil
}
