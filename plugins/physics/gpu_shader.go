package physics

import (
	"fmt"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/internal/swarm/kernel"
)

// GPUForce, on any entity, has a shader push every GPU body at the start of every tick.
// Without a twin (see AddGPUForceTwin) it pushes only GPUDebris. At most 32 exist at a time.
type GPUForce struct {
	// Shader is a .comp file with `vec3 force(Body body, vec4 params)`, which returns newtons.
	Shader asset.Handle[asset.Shader]
	Params fmath.Vec4
	// Layers are those of the bodies to push; zero is all.
	Layers uint32
}

// GPUState is a body as a project's shader and its twin see it.
type GPUState struct {
	// Tick is the low bits of the tick's number.
	Tick                      uint32
	Position                  fmath.Vec3
	Rotation                  fmath.Quat
	Velocity, AngularVelocity fmath.Vec3
	InverseMass               float32
}

// AddGPUForceTwin gives the Go function that returns what the force shader at a path does, to the
// bit. That lets the force act on the simulation, since a machine without a GPU can reproduce it.
// The twin must depend on its arguments alone. A force that is not finite is left out.
func AddGPUForceTwin(app *engine.App, shader string, twin func(body GPUState, params fmath.Vec4) fmath.Vec3) {
	addTwin(app, shader, true, twin == nil, func(w *kernel.World, i uint32) { w.Force(i, twin(stateOf(w, i), w.Step.Params)) })
}

// AddGPUConditionTwin is AddGPUForceTwin for a shader with `bool condition(Body body, vec4 params)`.
// Without it a GPUCondition that names the shader tests only GPUDebris.
func AddGPUConditionTwin(app *engine.App, shader string, twin func(body GPUState, params fmath.Vec4) bool) {
	addTwin(app, shader, false, twin == nil, func(w *kernel.World, i uint32) {
		if twin(stateOf(w, i), w.Step.Params) {
			w.Hold(i)
		}
	})
}

func stateOf(w *kernel.World, i uint32) GPUState {
	b := &w.Bodies[i]
	return GPUState{w.Step.Tick, b.Position, b.Rotation, b.Velocity, b.Spin, b.Traits.InverseMass}
}

type twinKey struct {
	shader  ecs.AssetID
	isForce bool
}

type shaderTwin struct {
	path string
	run  func(*kernel.World, uint32)
}

func addTwin(app *engine.App, path string, isForce, missing bool, run func(*kernel.World, uint32)) {
	if missing {
		app.Fail(fmt.Errorf("the twin of %s is nil", path))
		return
	}
	app.Require(Plugin)
	space, ok := engine.GetResource[Space](app)
	if !ok {
		return // Require has failed the app
	}
	b := space.simulation().bridge
	key := twinKey{asset.Named[asset.Shader](path).ID, isForce}
	// The bridge forgets all twins before each tick. A hook belongs to the
	// plugin that adds it, so a script's twins come and go with its reloads.
	app.BeforeTick(func() error {
		b.twins[key] = shaderTwin{path, run}
		return nil
	})
}
