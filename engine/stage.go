package engine

// Stage is when a system runs.
type Stage uint8

// The stages, in the order of a frame. Commands are applied at the end of each.
const (
	// Startup runs once, after the scene is loaded: its *Tick systems first, then its *Frame systems.
	Startup Stage = iota
	// BeforeFrame is a plugin's own work ahead of the frame, such as polling
	// devices. It is not synchronised with the world, so it takes only presentation resources.
	BeforeFrame
	// FixedUpdate is the simulation: 60 ticks a second, so none or several a frame.
	FixedUpdate
	// Update is presentation logic. DrawTransforms of simulation entities are already this frame's.
	Update
	// PostUpdate follows Update. At its end ViewTransforms reach the DrawTransforms.
	PostUpdate
	// Extract copies what is drawn out of the world. It is the only way into a renderer.
	Extract
	// Render draws what was extracted, so it takes only presentation resources.
	// Its systems run on the goroutine that drives the app.
	Render
	// AfterFrame is as BeforeFrame, after everything else.
	AfterFrame

	presentationStartup
	stageCount
)

// String gives the stage's name.
func (s Stage) String() string {
	names := [...]string{"Startup", "BeforeFrame", "FixedUpdate", "Update", "PostUpdate", "Extract", "Render", "AfterFrame", "Startup"}
	if s >= stageCount {
		return "unknown stage"
	}
	return names[s]
}
