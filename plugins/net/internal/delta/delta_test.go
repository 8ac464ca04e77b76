package delta_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"rengine/plugins/net/internal/delta"
)

type packet struct {
	sequence, tick, due uint64
	body                []byte
}

func randomState(random *rand.Rand, old *delta.State) *delta.State {
	switch roll := random.IntN(40); {
	case roll == 0:
		return nil
	case old == nil || roll == 1:
		var parts []delta.Part
		for kind := random.IntN(3); kind < 6; kind += 1 + random.IntN(4) {
			lanes := make([]int64, random.IntN(8)+random.IntN(100)/99*400)
			for i := range lanes {
				lanes[i] = int64(random.Uint64()) >> random.IntN(64)
			}
			parts = append(parts, delta.Part{Kind: kind, Lanes: lanes})
		}
		return delta.NewState(parts)
	}
	parts := slices.Clone(old.Parts)
	moved := &parts[random.IntN(len(parts))]
	moved.Lanes = slices.Clone(moved.Lanes)
	for i := range moved.Lanes {
		moved.Lanes[i] += int64(i % 3 * (20 + random.IntN(3)))
	}
	return delta.NewState(parts)
}

func sameLanes(a, b *delta.State) bool {
	return a == nil && b == nil || a != nil && b != nil &&
		slices.EqualFunc(a.Parts, b.Parts, func(x, y delta.Part) bool { return x.Kind == y.Kind && slices.Equal(x.Lanes, y.Lanes) })
}

// The twin here is a plain record of what was offered at each tick.
func TestAReceiverHoldsOnlyWhatWasOfferedAndInTheEndAllOfIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		loss, ackLoss := rapid.Float64Range(0, 0.6).Draw(t, "loss"), rapid.Float64Range(0, 0.98).Draw(t, "lost acks")
		jitter, budget := rapid.Uint64Range(1, 150).Draw(t, "jitter"), rapid.IntRange(30, 3000).Draw(t, "budget")
		var sender delta.Sender
		var receiver delta.Receiver
		var flying []packet
		tracks, states, offered := make([]*delta.Track, 10), make([]*delta.State, 10), map[uint64][]*delta.State{}
		for i := range tracks {
			tracks[i] = sender.Open()
		}
		for tick := uint64(3); tick < 900; tick += 3 {
			calm := tick > 450
			for i, track := range tracks {
				if !calm && random.IntN(i+1) == 0 {
					states[i] = randomState(random, states[i])
				}
				track.Offer(states[i], float32(i+1), false)
			}
			offered[tick] = slices.Clone(states)
			sender.Write(tick, budget, func(sequence uint64, body []byte) {
				for range 1 + random.IntN(10)/9 {
					if calm {
						flying = append(flying, packet{sequence, tick, tick, slices.Clone(body)})
					} else if len(body) > delta.MaxBody || random.Float64() >= loss {
						flying = append(flying, packet{sequence, tick, tick + random.Uint64N(jitter), slices.Clone(body)})
					}
				}
			})
			flying = slices.DeleteFunc(flying, func(p packet) bool {
				if p.due <= tick {
					if _, err := receiver.Read(p.sequence, p.tick, p.body); err != nil {
						t.Fatalf("tick %d: %v", tick, err)
					}
				}
				return p.due <= tick
			})
			if receiver.Forget(tick); calm || random.Float64() >= ackLoss {
				sender.Acknowledge(receiver.Ack())
			}
			for _, history := range receiver.Histories {
				if latest := history.Latest(); !sameLanes(latest.State, offered[latest.Tick][history.ID-1]) {
					t.Fatalf("entity %d is not as it was at tick %d", history.ID, latest.Tick)
				}
			}
		}
		held := make([]*delta.State, len(states))
		for _, history := range receiver.Histories {
			held[history.ID-1] = history.Latest().State
		}
		if !slices.EqualFunc(held, states, sameLanes) {
			t.Fatal("the receiver never catches up")
		}
	})
}

// exchange returns a receiver that holds two versions of an entity, and a third packet that builds on them.
func exchange() (receiver *delta.Receiver, third []byte) {
	var sender delta.Sender
	track, receiver := sender.Open(), new(delta.Receiver)
	for tick := uint64(1); tick <= 3; tick++ {
		track.Offer(delta.NewState([]delta.Part{{Kind: 2, Lanes: []int64{int64(100 * tick), 7}}}), 1, false)
		sender.Write(tick, 1000, func(sequence uint64, body []byte) {
			if third = slices.Clone(body); tick < 3 {
				_, _ = receiver.Read(sequence, tick, body)
			}
		})
		sender.Acknowledge(receiver.Ack())
	}
	return receiver, third
}

func TestACorruptedBaselineShowsInTheNextHash(t *testing.T) {
	receiver, third := exchange()
	receiver.Histories[0].Latest().State.Parts[0].Lanes[1]++
	if taken, err := receiver.Read(3, 3, third); taken || err == nil {
		t.Error("the packet is taken")
	}
}

func FuzzRead(f *testing.F) {
	_, third := exchange()
	f.Add(uint64(3), uint64(3), third)
	f.Fuzz(func(t *testing.T, sequence, tick uint64, body []byte) {
		receiver, _ := exchange()
		untouched, _ := exchange()
		if taken, _ := receiver.Read(sequence, tick, body); !taken && !reflect.DeepEqual(receiver.Histories, untouched.Histories) {
			t.Error("a packet that is refused changes what is held")
		}
	})
}
