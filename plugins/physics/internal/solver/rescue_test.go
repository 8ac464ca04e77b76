package solver

import (
	"math"
	"testing"

	"rengine/engine/fmath"
	"rengine/plugins/physics/internal/lanes"
	"rengine/plugins/physics/internal/shape"
)

// Allowed settings make a NaN in a contact too seldom to test, so one is planted. Its bits must not reach the hash.
func TestAStackRecoversFromANaNInAContact(t *testing.T) {
	hashes := map[uint64]bool{}
	for bits, kernels := range map[uint32]lanes.Kernels{0x7fc00000: lanes.Portable(), 0xffc00001: lanes.Fastest()} {
		w := New(kernels)
		w.SetGravity(vec{Y: -10})
		cube := shape.NewGeometry([]shape.Part{{Convex: shape.NewBox(fmath.V3(1, 1, 1)), Frame: shape.NewFrame(vec{}, fmath.QuatIdentity())}})
		for i := range uint64(4) {
			settings := Settings{Tag: i + 1, Group: i + 1, Layers: 1, Mask: 1, Mass: 1, Friction: 0.5, GravityScale: 1, Flags: NeverSleep | Reports}
			if i == 0 {
				settings.Class = Static
			}
			w.Add(settings, cube, vec{Y: float32(i)}, fmath.QuatIdentity())
		}
		w.SetJoint(JointSettings{Tag: 9, Body: 4, Kind: Slider, Axis: vec{Y: 1}})
		halted := 0
		for step := range 60 {
			if step == 10 {
				w.manifolds[0].Points[0].Impulse = math.Float32frombits(bits)
			}
			w.Step(nil)
			for _, e := range w.TakeEvents() {
				if e.Kind == Halted {
					halted++
				}
			}
			if step == 10 {
				hashes[w.Hash()] = true
			}
		}
		if top := w.Body(4); halted != 3 || !(top.Position.Distance(vec{Y: 3}) < 0.01 && top.Velocity.Length() < 0.01) {
			t.Errorf("%d bodies were halted, and the top is %+v", halted, *top)
		}
	}
	if len(hashes) != 1 {
		t.Errorf("the hashes are %v", hashes)
	}
}
