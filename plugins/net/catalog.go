package net

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/plugins/net/internal/codec"
	"rengine/plugins/net/internal/protocol"
)

const (
	transformName = "engine.Transform"
	// placeTag sends a position to within 4 mm, and a rotation to within a quarter of a degree.
	placeTag = "all,step=0.0078125"
)

// builtinTags are what a client needs to show an entity, to pick it, and to predict a character or an agent.
func builtinTags() map[string]string {
	return map[string]string{transformName: placeTag, "physics.Collider": "all", "physics.Character": "owner", "nav.Agent": "owner"}
}

// catalog numbers all that travels under the running code. Both ends build the same one, or the handshake fails.
type catalog struct {
	states    []*stateType // components, then resources
	transform *stateType
	events    []eventType
	inputs    []*codec.Type
	actions   []string
	digests   []protocol.Digest
	hash      uint64
}

// stateType is a component, or else a resource.
type stateType struct {
	*codec.Type
	index    int
	store    *ecs.DynamicStore
	resource ecs.DynamicResource
}

type eventType struct {
	*codec.Type
	queue ecs.DynamicEvent
}

func newCatalog(app *engine.App, tags map[string]string) (*catalog, error) {
	c := &catalog{actions: app.Actions()}
	var errs []error
	compile := func(schema ecs.Schema, use codec.Use) *codec.Type {
		if use != codec.Input && !codec.Tagged(schema) {
			return nil
		}
		t, err := codec.Compile(schema, use)
		if errs = append(errs, err); err == nil {
			c.digests = append(c.digests, protocol.Digest{Name: t.Name, Hash: xxh3.HashString(t.Describe())})
		}
		return t
	}
	for _, store := range ecs.DynamicStores(app.World()) {
		if t := compile(withTag(store.Schema(), tags[store.Name()]), codec.State); t != nil {
			c.addState(&stateType{Type: t, store: store})
		}
	}
	for _, resource := range ecs.DynamicResources(app.World()) {
		if t := compile(resource.Schema(), codec.State); t != nil {
			c.addState(&stateType{Type: t, resource: resource})
		}
	}
	for _, queue := range ecs.DynamicEvents(app.World()) {
		if t := compile(queue.Schema(), codec.Message); t != nil {
			c.events = append(c.events, eventType{t, queue})
		}
	}
	for _, schema := range app.InputSchemas() {
		if !strings.HasPrefix(schema.Name, "net.") { // only the server says who joins and leaves
			c.inputs = append(c.inputs, compile(schema, codec.Input))
		}
	}
	return c, errors.Join(append(errs, c.seal())...)
}

func withTag(schema ecs.Schema, tag string) ecs.Schema {
	if tag != "" {
		schema.Net = tag
	}
	if schema.Name == transformName { // a step that suits metres would distort a small scale, which seldom changes
		schema.Net, schema.Fields[0].Net, schema.Fields[1].Net = "all", tag, tag
	}
	return schema
}

func (c *catalog) addState(t *stateType) {
	if t.index, c.states = len(c.states), append(c.states, t); t.Name == transformName {
		c.transform = t
	}
}

func (c *catalog) seal() error {
	for _, action := range c.actions {
		c.digests = append(c.digests, protocol.Digest{Name: "the action " + action})
	}
	if len(c.digests) > protocol.MaxTypes {
		return fmt.Errorf("%d types and actions travel; the limit is %d", len(c.digests), protocol.MaxTypes)
	}
	c.hash = xxh3.HashString(fmt.Sprint(c.digests))
	return nil
}

// difference names the first thing on which a client's catalog differs, or returns "".
func (c *catalog) difference(client []protocol.Digest) string {
	if slices.Equal(c.digests, client) {
		return ""
	}
	for _, own := range c.digests {
		if i := slices.IndexFunc(client, func(d protocol.Digest) bool { return d.Name == own.Name }); i < 0 {
			return "the client lacks " + own.Name
		} else if client[i] != own {
			return own.Name + " has other fields or tags"
		}
	}
	for _, other := range client {
		if !slices.Contains(c.digests, other) {
			return "the server lacks " + printable(other.Name, 80)
		}
	}
	return "its types are in another order"
}

// originKind is the kind of the part that says where an entity belongs. The kinds after it are each state type's views.
const originKind = 0

// The lanes of that part.
const (
	parentLane = iota
	sceneLane
	keyLane
	prefabLane
	originLanes
)

func (t *stateType) kind(view codec.View) int { return 1 + codec.Views*t.index + int(view) }

// typeOf returns nil for originKind, and for a kind that there is not.
func (c *catalog) typeOf(kind int) (*stateType, codec.View) {
	if index := (kind - 1) / codec.Views; kind != originKind && index < len(c.states) {
		return c.states[index], codec.View((kind - 1) % codec.Views)
	}
	return nil, 0
}

// appendPacked appends an entity's component, or with no entity the resource, and reports whether there is one.
func (t *stateType) appendPacked(b []byte, e engine.Entity) ([]byte, bool) {
	if t.store == nil {
		return t.resource.AppendPacked(b), e == 0
	}
	if !t.store.Has(e) {
		return b, false
	}
	b, err := t.store.AppendPacked(b, e)
	return b, err == nil
}

func (t *stateType) setPacked(e engine.Entity, packed []byte) error {
	if t.store == nil {
		return t.resource.SetPacked(packed)
	}
	return t.store.SetPacked(e, packed)
}
