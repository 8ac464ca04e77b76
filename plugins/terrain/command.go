package terrain

import (
	"cmp"
	"errors"
	"fmt"

	"rengine/engine"
	"rengine/engine/fmath"
)

// CommandKind is what a Command does. The function of the same name says more.
type CommandKind uint8

// The kinds of command.
const (
	CarveCommand CommandKind = iota
	FillCommand
	FractureCommand
	DisplaceCommand
	FreezeCommand
	ThawCommand
	PaintCommand
	RaiseCommand
	SmoothCommand
)

var commandNames = [...]string{"Carve", "Fill", "Fracture", "Displace", "Freeze", "Thaw", "Paint", "Raise", "Smooth"}

// Command is the event that changes the terrain. The next Step applies commands in the order they were sent,
// and answers each with Applied or Refused. The part of a shape that is outside the terrain is left out.
type Command struct {
	Kind     CommandKind `rengine:"enum=Carve|Fill|Fracture|Displace|Freeze|Thaw|Paint|Raise|Smooth"`
	Shape    Shape
	Material MaterialID
	// Offset is in metres, and Velocity in metres a second.
	Offset, Velocity fmath.Vec3
	// Amount is the speed of Fracture, the seconds of Freeze, the metres of Raise, and the share of Smooth.
	Amount float32
	// Power, unless zero, is the greatest Strength of material that the command moves.
	Power float32 `rengine:"min=0"`
	// MaxMass, unless zero, is the most kilograms that the command moves. Fill then does the lowest part
	// of its shape, and Paint, Raise and Smooth nothing. The others do the part nearest the shape's Position.
	MaxMass int64 `rengine:"min=0"`
	// Source is passed on to the answer, and to the pieces that the command brings down, to say whose doing they are.
	Source engine.Entity
}

// Carve takes ground away.
func Carve(shape Shape) Command { return Command{Shape: shape} }

// Fill turns the air in a shape into a material.
func Fill(shape Shape, material MaterialID) Command {
	return Command{Kind: FillCommand, Shape: shape, Material: material}
}

// Fracture breaks the ground in a shape into falling pieces, which fly from its middle
// at a speed in metres a second. Set Velocity to throw them all one way as well.
func Fracture(shape Shape, speed float32) Command {
	return Command{Kind: FractureCommand, Shape: shape, Amount: speed}
}

// Displace moves the ground in a shape by an offset, to the nearest voxel. What meets other ground goes to the nearest air.
func Displace(shape Shape, offset fmath.Vec3) Command {
	return Command{Kind: DisplaceCommand, Shape: shape, Offset: offset}
}

// Freeze turns the pieces in a shape into Scar where they are, and holds up all the ground
// in it for some seconds, or with zero until a Thaw. Its mass is that of the pieces.
func Freeze(shape Shape, seconds float32) Command {
	return Command{Kind: FreezeCommand, Shape: shape, Amount: seconds}
}

// Thaw ends a Freeze within a shape.
func Thaw(shape Shape) Command { return Command{Kind: ThawCommand, Shape: shape} }

// Paint changes the ground in a shape to another material, and makes it no longer Scar.
func Paint(shape Shape, material MaterialID) Command {
	return Command{Kind: PaintCommand, Shape: shape, Material: material}
}

// Raise lifts the floor within a shape by some metres at its middle, and less towards its edge. A negative
// height lowers it. New ground is of the command's Material, or with none like that below it.
func Raise(shape Shape, height float32) Command {
	return Command{Kind: RaiseCommand, Shape: shape, Amount: height}
}

// Smooth moves the floor within a shape towards the height around it, by a share from 0 to 1.
func Smooth(shape Shape, share float32) Command {
	return Command{Kind: SmoothCommand, Shape: shape, Amount: share}
}

// By returns the command with a Source.
func (c Command) By(source engine.Entity) Command {
	c.Source = source
	return c
}

const mostSpeed = 200

func (c Command) check(materials *catalogue) error {
	low, high := float32(-farthest), float32(farthest)
	switch c.Kind {
	case FillCommand, PaintCommand:
		if c.Material == Air {
			return errors.New("it needs a Material; to make air, use Carve")
		}
	case FractureCommand:
		low, high = -mostSpeed, mostSpeed
	case FreezeCommand:
		low = 0
	case SmoothCommand:
		low, high = 0, 1
	}
	if c.Kind > SmoothCommand {
		return fmt.Errorf("its Kind is %d, which is unknown", c.Kind)
	} else if c.MaxMass < 0 {
		return fmt.Errorf("MaxMass is %d, and may not be negative", c.MaxMass)
	}
	return cmp.Or(c.Shape.check(), materials.checkID("Material", c.Material), checkPlace("Offset", c.Offset),
		checkVector("Velocity", c.Velocity, -mostSpeed, mostSpeed), checkRange("Amount", c.Amount, low, high), checkRange("Power", c.Power, 0, fmath.MaxFloat))
}

func (c Command) name() string {
	if int(c.Kind) < len(commandNames) {
		return commandNames[c.Kind]
	}
	return "a command"
}
