package protocol_test

import (
	"reflect"
	"testing"

	"rengine/plugins/net/internal/protocol"
)

var held = []protocol.Action{{Index: 2, Value: -protocol.FullAction}}

var messages = []protocol.Message{
	&protocol.Hello{Version: protocol.Version, Game: "1", Content: "c", Types: []protocol.Digest{{Name: "a", Hash: 1 << 63}}, Token: "t", Name: "é", Key: "k", Process: 9, Spectate: true},
	&protocol.Welcome{Player: 3, Seat: 1<<64 - 1, HeldFor: 60},
	&protocol.Epoch{Number: 1, Tick: 2, Schema: 3, Terrain: true, Held: []uint32{1, 9}},
	&protocol.Snapshot{Epoch: 1, Sequence: 2, Tick: 3, Skew: -4, Received: 5, Late: 6, Timed: true, Transit: -7, Body: []byte{8}},
	&protocol.Event{Tick: 1, Value: protocol.Value{Type: 2, Data: []byte{3}}},
	&protocol.Terrain{Epoch: 1, Tick: 2, Map: 3, Hash: 4, Whole: true, Data: []byte{5}},
	&protocol.Notice{Text: "no"}, &protocol.Desync{Text: "odd"}, &protocol.Ready{},
	&protocol.Input{Epoch: 1, Latest: 2, Bits: 3, Clock: 4, Schema: 5, Skipped: 6, Frames: []protocol.Frame{
		{Tick: 70, Actions: held}, {Tick: 71, Actions: held}, {Tick: 75, Values: []protocol.Value{{Type: 1, Data: []byte{2}}}},
	}},
}

func TestMessagesSurviveAndNoPartOfOneIsAMessage(t *testing.T) {
	for _, want := range messages {
		data := protocol.Encode(want)
		if got, err := protocol.Decode(data); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%+v became %+v (%v)", want, got, err)
		}
		for size := range len(data) {
			if _, err := protocol.Decode(data[:size]); err == nil {
				t.Errorf("the first %d bytes of a %T are taken", size, want)
			}
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, message := range messages {
		f.Add(protocol.Encode(message))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if first, err := protocol.Decode(data); err == nil {
			if second, err := protocol.Decode(protocol.Encode(first)); err != nil || !reflect.DeepEqual(first, second) {
				t.Errorf("%+v became %+v (%v)", first, second, err)
			}
		}
	})
}
