package physics

import "rengine/engine"

// follow is the step of a replica, whose bodies are moved elsewhere. Its colliders have gone where their
// Transforms say, so queries work, and only the characters that are being predicted walk.
func (s *simulation) follow(t *engine.Tick, space *Space) {
	s.world.Flush(t)
	s.world.TakeEvents()
	for _, e := range t.Predicting() {
		character, walks := s.characters.Get(e)
		if at, placed := s.transforms.Get(e); walks && placed && t.Parent(e) == 0 {
			space.Predict(e, character, &at.Position)
			at.Rotation = at.Rotation.Normalize() // as a step does
		}
	}
}

// noticeReplica reads every body again once the world has become a replica, or ceased to be one, since their classes change.
func (s *simulation) noticeReplica(t *engine.Tick, all allColliders) {
	if s.replica != t.Replica() {
		s.replica = t.Replica()
		s.readAll(all)
	}
}
