package terrain

import (
	"rengine/engine"
	"rengine/engine/fmath"
)

// Applied says what a Command did.
type Applied struct {
	Command Command
	// Mass is what it moved, in kilograms: the figure to charge for.
	Mass int64
	// Masses parts that by material, in ascending order.
	Masses []MaterialMass
	// Limited says that MaxMass cut it short, and Clipped that its shape reached outside the terrain.
	Limited, Clipped bool
}

// MaterialMass is some kilograms of one material.
type MaterialMass struct {
	Material MaterialID
	Mass     int64
}

// MassOf returns the kilograms of one material that the command moved.
func (a Applied) MassOf(material MaterialID) int64 {
	for _, part := range a.Masses {
		if part.Material == material {
			return part.Mass
		}
	}
	return 0
}

// Refused says that a Command or a Terrain cannot be used. It is logged too, and the volume is as it was.
type Refused struct {
	// Entity is the command's Source, or the one that has the Terrain.
	Entity engine.Entity
	Reason string
}

// Changed says that the ground, or its surface, is different within a box.
type Changed struct {
	Bounds fmath.AABB
	// Whole says that the terrain was made, replaced or removed.
	Whole bool
}

// Detached says that ground came loose within a box: by Fracture, or because nothing held it.
type Detached struct {
	Bounds fmath.AABB
	Mass   int64
	Source engine.Entity
}

// Settled says that loose ground became Scar within a box.
type Settled struct {
	Bounds fmath.AABB
	Mass   int64
}

// Impact says that a Piece ran into a collider, which may be the terrain's. Rubble sends none.
type Impact struct {
	Piece, Other engine.Entity
	// Source and Mass are the piece's.
	Source engine.Entity
	Mass   int64
	Point  fmath.Vec3
	// Speed is how fast they were closing, in metres a second.
	Speed float32
	// Shattered says that the piece broke into rubble, and is gone.
	Shattered bool
}

// Buried says that new ground covered a character or a body, which was lifted out on top of it.
type Buried struct {
	Entity engine.Entity
	// Depth is how far it was lifted, in metres.
	Depth float32
}
