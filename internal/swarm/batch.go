// Package swarm runs the GPU class of physics: it turns each tick's Batch into a Result,
// on a Device or on the CPU twin, which give the same bits. It knows nothing of entities.
//
//rengine:simulation
package swarm

import (
	"unsafe"

	"github.com/zeebo/xxh3"

	"rengine/engine/fmath"
	"rengine/internal/swarm/kernel"
	"rengine/internal/wire"
)

// MaxConditions is the number of bits that a body has for them.
const MaxConditions = 32

// A Batch is all that one tick is told.
type Batch struct {
	Tick    uint64
	Gravity fmath.Vec3
	// Bodies is the number of slots. It never falls, unless Start is set.
	Bodies int
	// Flags is the union of the bodies' flags, and Radius the greatest of those that hit bodies.
	Flags  uint32
	Radius float32
	// Commands has at most one for each slot.
	Commands []kernel.Command
	// Fixed must have every tile that a body can reach, which Span bounds. Any others change nothing. It may be nil.
	Fixed *Scenery
	// Moving is the kinematic parts. One that moves wakes what is near, even if it is on no layer.
	Moving     Tree
	WakeAll    bool
	Conditions []kernel.Condition
	Forget     uint32
	Shaders    []Shader

	// Start replaces the state before the tick.
	Start *State
}

// A Shader is a project's force or condition.
type Shader struct {
	Name string
	// Code is the cooked shader, and the address of its first byte identifies it. If it is empty, Missing says why.
	Code        []byte
	Missing     error
	IsForce     bool
	Params      fmath.Vec4
	Layers, Bit uint32
	// Twin does for one body what the shader does. Without it the CPU leaves the shader out.
	Twin func(w *kernel.World, body uint32)
}

// Bytes views values that hold no pointers.
func Bytes[T any](values []T) []byte {
	var zero T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(zero)))
}

// hash covers what the batch takes from the tick, until the digest shows its effect.
func (b *Batch) hash() uint64 {
	var buffer [64]byte
	words := wire.AppendUint64(buffer[:0], xxh3.Hash(Bytes(b.Commands)))
	words = wire.AppendUint64(words, xxh3.Hash(Bytes(b.Conditions)))
	words = append(words, Bytes([]fmath.Vec3{b.Gravity})...)
	words = wire.AppendUint64(words, HashParts(b.Moving.Parts))
	hash := xxh3.Hash(words)
	for _, shader := range b.Shaders {
		if shader.Twin != nil {
			hash = xxh3.HashSeed(Bytes([]fmath.Vec4{shader.Params}), hash+uint64(shader.Layers))
		}
	}
	return hash
}

// Reset empties the batch, and keeps its memory.
func (b *Batch) Reset() { b.set(&Batch{}) }

// set makes b a copy that shares only what never changes.
func (b *Batch) set(from *Batch) {
	old := *b
	*b = *from
	b.Commands, b.Conditions, b.Shaders = append(old.Commands[:0], b.Commands...), append(old.Conditions[:0], b.Conditions...), append(old.Shaders[:0], b.Shaders...)
	b.Moving = Tree{append(old.Moving.Parts[:0], b.Moving.Parts...), append(old.Moving.Nodes[:0], b.Moving.Nodes...)}
}

// Pool returns how many pairs some bodies may have.
func Pool(bodies int) int { return (bodies + kernel.MaxPairs) * kernel.PoolPairs }

// Capacity returns the number of slots that buffers are made for.
func Capacity(bodies int) int {
	capacity := 256
	for capacity < bodies {
		capacity *= 2
	}
	return capacity
}

// Step returns the batch's constants, given where the last tick's Memories are and where this one's go.
func (b *Batch) Step(atlas *Atlas, previous, current int) kernel.Step {
	reach := float32(max(b.Radius, MinHalf)*1.13) + kernel.Padding
	step := kernel.Step{
		Gravity: b.Gravity, Tick: uint32(b.Tick), Reach: reach, CellsPerMetre: 0.5 / reach,
		Bodies: uint32(b.Bodies), Commands: uint32(len(b.Commands)), Conditions: uint32(len(b.Conditions)), Forget: b.Forget,
		Moving: uint32(atlas.moving.first), MovingNodes: uint32(len(b.Moving.Nodes)), TileMask: uint32(len(atlas.Table) - 1),
		Previous: uint32(previous), Current: uint32(current), Pool: uint32(Pool(b.Bodies)),
	}
	if b.WakeAll {
		step.WakeAll = 1
	}
	return step
}
