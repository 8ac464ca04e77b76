package nav_test

import (
	"reflect"
	"testing"

	"rengine/plugins/nav"
)

// An Agent travels to its owner, so any write to it on a client would count as a desync.
func TestAReplicaDerivesTheGroundAndLeavesItsAgentsAlone(t *testing.T) {
	s := newStage(t)
	s.floor(20)
	s.step(1)
	s.app.SetReplica(true)
	for _, x := range []float32{3, 2000} {
		e := s.send(v3(x, 0, 1), v3(0, 0, 0), nav.Agent{})
		sent := s.agent(e)
		if s.step(20); !reflect.DeepEqual(s.agent(e), sent) {
			t.Errorf("the agent at %v became %+v", x, s.agent(e))
		}
	}
	is(t, "the ground is ready", s.nav().Ready(nav.Profile{}), true)
}
