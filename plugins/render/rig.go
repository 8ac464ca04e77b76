package render

import (
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/plugins/render/internal/snapshot"
)

// A rig is what is needed to deform a mesh, and to bound it without moving its vertices on the CPU.
type rig struct {
	rest        fmath.AABB
	morphReach  []float32 // how far each target moves any vertex
	skin        *asset.Skin
	jointBounds []fmath.AABB // of the vertices that each joint moves
}

func newRig(mesh *asset.Mesh, skin *asset.Skin) *rig {
	r := &rig{rest: mesh.Bounds, skin: skin, morphReach: make([]float32, len(mesh.Targets))}
	for i, target := range mesh.Targets {
		for _, offset := range target.Positions {
			r.morphReach[i] = max(r.morphReach[i], offset.Length())
		}
	}
	if skin == nil {
		return r
	}
	for v, joints := range mesh.Joints {
		w := mesh.Weights[v]
		for i, weight := range [...]float32{w.X, w.Y, w.Z, w.W} {
			joint := int(joints[i])
			for joint >= len(r.jointBounds) {
				r.jointBounds = append(r.jointBounds, fmath.EmptyAABB())
			}
			if weight != 0 {
				r.jointBounds[joint] = r.jointBounds[joint].Include(mesh.Positions[v])
			}
		}
	}
	return r
}

// mirror undoes itself.
var mirror = fmath.Mat4{0: -1, 5: 1, 10: 1, 15: 1}

// joint returns what takes a joint's vertices to the model's space.
func (r *rig) joint(index int, nodes []fmath.Mat4) fmath.Mat4 {
	if index >= len(r.skin.Joints) { // a hand-made skin may lack it
		return fmath.Mat4Identity()
	}
	return nodes[r.skin.Joints[index]].Mul(r.skin.InverseBind[index])
}

// mirrored reports whether a pose turns the mesh into its mirror image, going by the first joint that moves it.
func (r *rig) mirrored(nodes []fmath.Mat4) bool {
	for i, moved := range r.jointBounds {
		if !moved.Empty() {
			m := r.joint(i, nodes)
			return m.Column(0).XYZ().Cross(m.Column(1).XYZ()).Dot(m.Column(2).XYZ()) < 0
		}
	}
	return false
}

// deform appends a pose as shaders/mesh.vert reads it, and returns the bounds of the mesh in that pose.
// It moves a mirroring from the joints to the instance's matrix, which decides the side that is drawn.
func (r *rig) deform(data []fmath.Vec4, nodes []fmath.Mat4, weights []float32, instance *fmath.Mat4) ([]fmath.Vec4, snapshot.Box) {
	header := len(data)
	data = append(data, fmath.Vec4{})
	var reach float32
	for target, weight := range weights[:min(len(weights), len(r.morphReach))] {
		if weight != 0 {
			data = append(data, fmath.Vec4{X: float32(target), Y: weight})
			reach += fmath.Abs(weight) * r.morphReach[target]
		}
	}
	data[header].X = float32(len(data) - header - 1)
	if r.skin == nil {
		return data, snapshot.BoxOf(r.rest.Grow(reach))
	}
	// A skinned vertex lies between the places that its joints would each take it to.
	bounds, mirrored := fmath.EmptyAABB(), r.mirrored(nodes)
	if mirrored {
		*instance = instance.Mul(mirror)
	}
	for i, moved := range r.jointBounds {
		m := r.joint(i, nodes)
		if mirrored {
			m = mirror.Mul(m)
		}
		data = append(data, m.Row(0), m.Row(1), m.Row(2))
		if !moved.Empty() {
			bounds = bounds.Union(moved.Grow(reach).Transform(m))
		}
	}
	return data, snapshot.BoxOf(bounds)
}
