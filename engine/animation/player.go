// Package animation plays a model's clips: cross-fades, blends, layers, morph
// weights, events, and entities attached to bones.
//
// It is presentation. It follows the frame's clock and writes no simulation
// state, so a game's rules must not depend on it. It computes poses, and the
// renderer skins with them.
package animation

import (
	"rengine/engine/asset"
	"rengine/engine/fmath"
)

// Player is a presentation component that animates the model of its entity.
type Player struct {
	// Clip is the name of the clip that plays; empty for the rest pose. A change
	// of Clip starts the new one from its beginning, and cross-fades over Fade.
	Clip   string
	Fade   float32 `rengine:"min=0"` // seconds
	Time   float32 // seconds into Clip; set it to seek
	Speed  float32 // 0 acts as 1; below 0 plays backwards
	Once   bool    // holds the last pose, where the default is to loop
	Paused bool

	// Blend is a second clip that is mixed into Clip and kept in step with it, as a run is into a walk.
	Blend       string
	BlendWeight float32 `rengine:"min=0,max=1"`

	Layers  []Layer // played over the result, in order
	Morphs  []Morph // set last
	Markers []Marker
}

// Play loops a clip, after a cross-fade of so many seconds. It may be called in
// every frame: a clip that is playing goes on.
func (p *Player) Play(clip string, fade float32) {
	p.Clip, p.Fade, p.Once = clip, fade, false
}

// PlayOnce starts a clip from its beginning, even if it is playing, and holds its last pose.
func (p *Player) PlayOnce(clip string, fade float32) {
	p.Clip, p.Fade, p.Once, p.Time = clip, fade, true, 0
}

// Layer plays a clip over part of a model, as a wave over a walk. It changes only what its clip animates.
type Layer struct {
	Clip     string
	Weight   float32 `rengine:"default=1,min=0,max=1"`
	Bone     string  // limits the layer to this node and those below it
	Additive bool    // adds the clip's change since its first frame, where the default is to replace
	Time     float32
	Speed    float32 // 0 acts as 1
	Once     bool
}

// Morph sets the weight of a morph target, whatever the clips do.
type Morph struct {
	Target string // its name, or its number such as "0"
	Weight float32
}

// Marker raises an Event with its Name each time that the player's Clip, or a layer's, passes its Time.
type Marker struct {
	Clip string
	Time float32 // seconds
	Name string
}

// Event is something that happened to a clip.
type Event struct {
	Clip string
	Name string // of a Marker, or Looped or Ended
}

// The names of the events that every clip raises.
const (
	Looped = "looped"
	Ended  = "ended" // a clip that plays once has reached its end
)

// Pose is the presentation component that holds the outcome of a Player, and is added with it.
type Pose struct {
	// Model is the model that is posed. The renderer sets it to the entity's.
	Model asset.Handle[asset.Model]
	// Nodes has a matrix to the model's space for each of its nodes. It is empty until the model has loaded.
	Nodes []fmath.Mat4
	// Weights has the morph weights of each node.
	Weights [][]float32
	// Events are those of this frame, in order for each clip.
	Events []Event

	state state
}

// Happened reports whether an event of this name was raised in this frame.
func (p *Pose) Happened(name string) bool {
	for _, event := range p.Events {
		if event.Name == name {
			return true
		}
	}
	return false
}

// Attachment is a presentation component that draws its entity at a bone of its
// parent, which must have a Player. The other fields are an offset in the bone's space.
type Attachment struct {
	Bone     string
	Position fmath.Vec3
	Rotation fmath.Quat
	Scale    fmath.Vec3 `rengine:"default=1 1 1"` // the zero vector acts as (1, 1, 1)
}
