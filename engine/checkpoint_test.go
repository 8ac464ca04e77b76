package engine_test

import (
	"bytes"
	"testing"

	"rengine/engine"
)

// A byteState is a state of one byte, which counts how often it is written out.
type byteState struct{ value, written byte }

func (s *byteState) HashState() uint64                     { return uint64(s.value) }
func (s *byteState) AppendState(b []byte) []byte           { return append(b, s.value) }
func (s *byteState) PrepareRestore([]byte) (func(), error) { return func() {}, nil }

type slowByteState struct{ byteState }

func (s *slowByteState) HoldState() func([]byte) []byte {
	held := s.value
	return func(b []byte) []byte {
		s.written++
		return append(b, held)
	}
}

func TestACheckpointIsTheSnapshotFromWhenItWasTaken(t *testing.T) {
	app, first, plain, last := engine.New(engine.Config{}), &slowByteState{}, &byteState{}, &slowByteState{}
	defer app.Close()
	app.AddState("a", first)
	app.AddState("b", plain)
	app.AddState("c", last)
	if err := app.Start(); err != nil {
		t.Fatal(err)
	}
	var checkpoint engine.Checkpoint
	for round := range byte(2) {
		app.Checkpoint(&checkpoint)
		want := app.Snapshot()
		first.value, plain.value, last.value = round+1, round+2, round+3
		if err := app.Step(); err != nil || first.written != round {
			t.Fatalf("%v, and the slow state was written %d times", err, first.written)
		}
		if checkpoint.Snapshot(); !bytes.Equal(checkpoint.Snapshot(), want) || last.written != round+1 {
			t.Errorf("round %d gives another snapshot, or wrote the slow state %d times", round, last.written)
		}
	}
}
