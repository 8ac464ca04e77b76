package animation

import (
	"fmt"
	"slices"
	"strconv"

	"rengine/engine/asset"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/internal/assetid"
)

// maxMotions bounds the clips in a cross-fade that is interrupted again and again.
const maxMotions = 8

// state is what a Pose remembers between frames.
type state struct {
	owner    ecs.Entity
	model    *asset.Model
	motions  []motion // oldest first; the last is the player's clip
	layers   []layerState
	result   skeleton
	scratch  [2]skeleton
	inside   []bool
	lacks    [][2]string // what was asked for and is not in the model, and its name
	problems []string    // not yet reported
}

// motion is a clip, with its blend, that is fading in over those before it.
type motion struct {
	clock
	name, blendName string
	blend           *asset.Clip
	blendWeight     float32
	speed           float32
	weight          float32
	fade            float32 // seconds
}

type layerState struct {
	clock
	name string
}

// update advances the player by delta seconds and poses the model.
func (p *Pose) update(model *asset.Model, player *Player, delta float32) {
	s := &p.state
	if s.model != model {
		p.adopt(model)
	}
	if player.Paused {
		delta = 0
	}
	s.follow(player)
	p.Events = s.advance(player, delta, p.Events[:0])
	s.playMotions()
	s.layers = append(s.layers, make([]layerState, max(0, len(player.Layers)-len(s.layers)))...)[:len(player.Layers)]
	for i := range player.Layers {
		p.Events = s.playLayer(&player.Layers[i], &s.layers[i], delta, player.Markers, p.Events)
	}
	for _, morph := range player.Morphs {
		s.setMorph(morph)
	}
	for i := range s.result {
		node := &s.result[i]
		p.Nodes[i] = fmath.Mat4Compose(node.position, node.rotation, node.scale)
		if parent := model.Nodes[i].Parent; parent >= 0 {
			p.Nodes[i] = p.Nodes[parent].Mul(p.Nodes[i])
		}
	}
}

// adopt starts over with a model that has loaded, or reloaded. The player keeps its time.
func (p *Pose) adopt(model *asset.Model) {
	p.state = state{owner: p.state.owner, model: model, result: newSkeleton(model)}
	p.Nodes, p.Weights = make([]fmath.Mat4, len(model.Nodes)), make([][]float32, len(model.Nodes))
	for i := range p.Weights {
		if len(model.Nodes[i].Weights) > 0 {
			p.Weights[i] = p.state.result[i].weights
		}
	}
}

func (s *state) spare(i int) skeleton {
	if s.scratch[i] == nil {
		s.scratch[i] = newSkeleton(s.model)
	}
	return s.scratch[i]
}

// missing notes, once, that the model lacks something.
func (s *state) missing(what, name string) {
	const most = 16
	if len(s.lacks) < most && !slices.Contains(s.lacks, [2]string{what, name}) {
		s.lacks = append(s.lacks, [2]string{what, name})
		text := fmt.Sprintf("has no %s %q", what, name)
		if what == "clip" {
			text += describeClips(s.model)
		}
		s.problems = append(s.problems, text)
	}
}

func describeClips(model *asset.Model) string {
	if len(model.Clips) == 0 {
		return ", nor any other"
	}
	text := "; it has"
	for _, clip := range model.Clips {
		text += " " + strconv.Quote(clip.Name)
	}
	return text
}

func (s *state) findClip(name string) *asset.Clip {
	if name == "" {
		return nil
	}
	if index := s.model.FindClip(name); index >= 0 {
		return &s.model.Clips[index]
	}
	s.missing("clip", name)
	return nil
}

// follow takes in what has been done to the player since the last frame.
func (s *state) follow(player *Player) {
	if last := len(s.motions) - 1; last < 0 || s.motions[last].name != player.Clip {
		next := motion{clock: clock{clip: s.findClip(player.Clip), fresh: true}, name: player.Clip, fade: player.Fade}
		if last < 0 || !(player.Fade > 0) {
			next.weight = 1
		}
		if last >= 0 && player.Time == s.motions[last].time {
			player.Time = 0
		}
		s.motions = append(slices.Delete(s.motions, 0, max(0, last+2-maxMotions)), next)
	}
	m := &s.motions[len(s.motions)-1]
	m.fresh = m.fresh || m.time != player.Time
	m.time, m.once, m.speed, m.blendWeight = player.Time, player.Once, orOne(player.Speed), fmath.Clamp(player.BlendWeight, 0, 1)
	if m.blendName != player.Blend {
		m.blendName, m.blend = player.Blend, s.findClip(player.Blend)
	}
}

func (s *state) advance(player *Player, delta float32, events []Event) []Event {
	hidden := 0
	for i := range s.motions {
		m := &s.motions[i]
		if m.weight < 1 {
			m.weight = min(m.weight+delta/m.fade, 1)
		}
		if m.weight == 1 {
			hidden = i
		}
		if i < len(s.motions)-1 { // a clip that is fading out raises no events
			events = m.advance(m.step(delta), nil, events)[:0]
		} else {
			events = m.advance(m.step(delta), player.Markers, events)
			player.Time = m.time
		}
	}
	s.motions = slices.Delete(s.motions, 0, hidden)
	return events
}

// step returns how far the clip moves. A blend's cycle lasts between those of its two clips.
func (m *motion) step(delta float32) float32 {
	step := delta * m.speed
	if m.clip != nil && m.blend != nil && m.clip.Duration > 0 && m.blend.Duration > 0 {
		step *= m.clip.Duration / fmath.Lerp(m.clip.Duration, m.blend.Duration, m.blendWeight)
	}
	return step
}

func (s *state) playMotions() {
	s.playMotion(&s.motions[0], s.result)
	for i := 1; i < len(s.motions); i++ {
		s.playMotion(&s.motions[i], s.spare(0))
		s.result.mix(s.spare(0), s.motions[i].weight)
	}
}

func (s *state) playMotion(m *motion, into skeleton) {
	into.rest(s.model)
	into.play(m.clip, m.time)
	if m.blend == nil || m.blendWeight == 0 {
		return
	}
	var phase float32
	if m.clip != nil && m.clip.Duration > 0 {
		phase = m.time / m.clip.Duration
	}
	other := s.spare(1)
	other.rest(s.model)
	other.play(m.blend, float32(phase*m.blend.Duration))
	into.mix(other, m.blendWeight)
}

func (s *state) playLayer(layer *Layer, l *layerState, delta float32, markers []Marker, events []Event) []Event {
	if l.name != layer.Clip {
		if l.name != "" && layer.Time == l.time {
			layer.Time = 0
		}
		*l = layerState{clock{clip: s.findClip(layer.Clip), fresh: true}, layer.Clip}
	}
	l.fresh = l.fresh || l.time != layer.Time
	l.time, l.once = layer.Time, layer.Once
	events = l.advance(float32(delta*orOne(layer.Speed)), markers, events)
	layer.Time = l.time
	if l.clip == nil || !(layer.Weight > 0) {
		return events
	}
	now, first := s.spare(0), s.spare(1)
	now.set(s.result)
	now.play(l.clip, l.time)
	if layer.Additive {
		first.set(s.result)
		first.play(l.clip, 0)
	}
	for i, inside := range s.below(layer.Bone) {
		if inside && layer.Additive {
			s.result[i].add(&first[i], &now[i], min(layer.Weight, 1))
		} else if inside {
			s.result[i].mix(&now[i], min(layer.Weight, 1))
		}
	}
	return events
}

// below says for each node whether it is the named one or under it. With no name, all are.
func (s *state) below(bone string) []bool {
	s.inside = s.inside[:0]
	for i := range s.model.Nodes {
		node := &s.model.Nodes[i]
		s.inside = append(s.inside, bone == "" || node.Name == bone || node.Parent >= 0 && s.inside[node.Parent])
	}
	if bone != "" && !slices.Contains(s.inside, true) {
		s.missing("bone", bone)
	}
	return s.inside
}

func (s *state) setMorph(morph Morph) {
	number, found := -1, false
	if morph.Target != "" && morph.Target[0] >= '0' && morph.Target[0] <= '9' {
		if parsed, err := strconv.Atoi(morph.Target); err == nil {
			number = parsed
		}
	}
	for _, part := range s.model.Parts {
		weights := s.result[part.Node].weights
		kind, index := assetid.Part(part.Mesh.ID)
		for i := range weights {
			named := kind == assetid.Mesh && index < len(s.model.Meshes) && i < len(s.model.Meshes[index].Targets) &&
				s.model.Meshes[index].Targets[i].Name == morph.Target
			if named || i == number {
				weights[i], found = morph.Weight, true
			}
		}
	}
	if !found {
		s.missing("morph target", morph.Target)
	}
}
