package net

import (
	"fmt"

	"rengine/engine"
	"rengine/plugins/net/internal/codec"
	"rengine/plugins/net/internal/protocol"
	"rengine/plugins/net/transport"
)

// event is one that the simulation sent, and that waits for the next snapshot.
type event struct {
	index int
	codec.Flat
}

func (s *server) gatherEvents() {
	for index, t := range s.catalog.events {
		for packed := range t.queue.Packed() {
			if len(packed) > protocol.MaxEvent/4 { // a byte can become two, and a small float five
				s.app.Log().Error(fmt.Sprintf("clients do not get a %s of %d bytes; the limit is %d", t.Name, len(packed), protocol.MaxEvent/4))
				continue
			}
			s.events = append(s.events, event{index, t.Flatten(packed, codec.Public)})
		}
	}
}

func (e event) concerns(each *seat) bool {
	for _, mark := range e.Marks {
		lane := e.Lanes[mark.Lane]
		if mark.Role == codec.To && lane != int64(each.Player) || mark.Role == codec.About && each.view.idOf(engine.Entity(lane)) == 0 {
			return false
		}
	}
	return true
}

func (s *server) sendEvents(each *seat) {
	for _, e := range s.events {
		if e.concerns(each) {
			data := protocol.AppendLanes(nil, withIDs(e.Flat, each.view.idOf))
			each.send(transport.Control, &protocol.Event{Tick: s.tick, Value: protocol.Value{Type: e.index, Data: data}})
		}
	}
}

// showEvents sends the events up to a tick again, in the replica.
func (c *client) showEvents(tick uint64) error {
	for ; len(c.events) > 0 && c.events[0].Tick <= tick; c.events = c.events[1:] {
		value := c.events[0].Value
		lanes, err := protocol.Lanes(value.Data)
		if err != nil || value.Type >= len(c.catalog.events) {
			c.events = nil
			return fmt.Errorf("an event of type %d is malformed", value.Type)
		}
		t := c.catalog.events[value.Type]
		packed, err := t.Expand(nil, lanes, codec.Public, nil, c.replica.resolve)
		if err == nil {
			err = t.queue.SendPacked(packed)
		}
		if err != nil {
			c.events = nil
			return err
		}
	}
	return nil
}
