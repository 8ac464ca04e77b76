package lowpoly

import (
	"slices"

	"rengine/engine/fmath"
)

// Bone is a part of a model that moves as one.
type Bone uint8

// Root is the bone that every model has, at its origin.
const Root Bone = 0

type bone struct {
	name   string
	parent Bone
	pivot  fmath.Vec3
}

// Bone adds one that turns about a point of the model at rest. There may be 255.
func (m *Model) Bone(name string, parent Bone, pivot fmath.Vec3) Bone {
	m.bones = append(m.bones, bone{name, parent, pivot})
	return Bone(len(m.bones))
}

// On makes the shapes that are added from now on move with a bone.
func (m *Model) On(bone Bone) { m.bone = bone }

// Pose is how a bone differs from its rest.
type Pose struct {
	// Turn is pitch, yaw and roll in degrees.
	Turn fmath.Vec3
	Move fmath.Vec3
}

type clip struct {
	name    string
	seconds float32
	frames  [][]Pose
}

// Clip adds an animation of the bones that there are by now. animate is called for evenly spaced
// shares of it, from 0 to 1, and sets the poses, which are indexed by Bone.
func (m *Model) Clip(name string, seconds float32, animate func(share float32, poses []Pose)) {
	const steps = 16
	c := clip{name: name, seconds: seconds}
	for step := range steps + 1 {
		c.frames = append(c.frames, make([]Pose, len(m.bones)+1))
		animate(float32(float32(step)/steps), c.frames[step])
	}
	m.clips = append(m.clips, c)
}

// rig adds the skin and the clips to a file whose only node is the mesh. Bone b becomes node b+1.
func (m *Model) rig(file object, b *buffer) {
	bones := slices.Insert(slices.Clone(m.bones), 0, bone{name: "root"})
	nodes, offsets := []object{{"mesh": 0, "skin": 0}}, make([]fmath.Vec3, len(bones))
	var joints []int
	var binds []byte
	for i, own := range bones {
		offsets[i] = own.pivot.Sub(bones[own.parent].pivot)
		nodes, joints = append(nodes, object{"name": own.name, "translation": list(offsets[i])}), append(joints, i+1)
		if i > 0 {
			children, _ := nodes[int(own.parent)+1]["children"].([]int)
			nodes[int(own.parent)+1]["children"] = append(children, i+1)
		}
		bind := Place(own.pivot.Neg(), fmath.V3(1, 1, 1))
		binds = appendFloats(binds, bind[:]...)
	}
	file["nodes"], file["scenes"] = nodes, []object{{"nodes": []int{0, 1}}}
	file["skins"] = []object{{"joints": joints, "inverseBindMatrices": b.floats(binds, "MAT4", len(bones))}}
	var animations []object
	for _, c := range m.clips {
		animations = append(animations, c.encode(b, offsets))
	}
	if animations != nil {
		file["animations"] = animations
	}
}

// encode leaves out what stays at rest, but for the root's turn: a clip must have a channel.
func (c clip) encode(b *buffer, offsets []fmath.Vec3) object {
	var times []byte
	for i := range c.frames {
		times = appendFloats(times, c.seconds*float32(i)/float32(len(c.frames)-1))
	}
	input := b.add(times, 0, object{"componentType": float, "type": "SCALAR", "count": len(c.frames), "min": []float32{0}, "max": []float32{c.seconds}})
	var samplers, channels []object
	for bone, offset := range offsets {
		channel := func(path, kind string, data []byte) {
			channels = append(channels, object{"sampler": len(samplers), "target": object{"node": bone + 1, "path": path}})
			samplers = append(samplers, object{"input": input, "output": b.floats(data, kind, len(c.frames))})
		}
		var turns, moves []byte
		turned, moved := bone == 0, false
		for _, frame := range c.frames {
			pose := frame[bone]
			q := fmath.QuatEuler(pose.Turn.Scale(fmath.Radians(1)))
			turns, moves = appendFloats(turns, q.X, q.Y, q.Z, q.W), appendFloats(moves, list(offset.Add(pose.Move))...)
			turned, moved = turned || pose.Turn != fmath.Vec3{}, moved || pose.Move != fmath.Vec3{}
		}
		if turned {
			channel("rotation", "VEC4", turns)
		}
		if moved {
			channel("translation", "VEC3", moves)
		}
	}
	return object{"name": c.name, "samplers": samplers, "channels": channels}
}
