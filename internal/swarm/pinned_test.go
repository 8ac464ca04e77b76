package swarm_test

import (
	"testing"

	"rengine/internal/swarm/swarmtest"
)

// A new digest means that recorded games no longer replay. The long tests check it on other CPUs.
func TestPinnedDigest(t *testing.T) {
	r := &run{}
	r.Scene, _ = swarmtest.Pile(150, 6, sphere)
	if r.step(150); r.result.Digest != 0x92f0bae5a44d0082 {
		t.Errorf("the digest is %#x", r.result.Digest)
	}
}
