// Package codec turns a packed value into the list of integers that travels, and back, as its schema's
// net tags say. It decides which fields travel and how finely. It knows nothing of worlds or packets.
package codec

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"rengine/engine/ecs"
)

// View is how much of a value one receiver gets.
type View uint8

// The views.
const (
	Public View = iota // the fields for all, quantised
	Owner              // and those for the owner
	Exact              // the same fields, bit for bit
	Views  = 3
)

// Use is what a type is sent as.
type Use uint8

// The uses.
const (
	State   Use = iota // a component or a resource: only tagged fields travel
	Message            // an event: all fields travel, once one is tagged
	Input              // all fields always travel
)

// Role is what an integer in the list means to the network.
type Role uint8

// The roles.
const (
	Reference Role = iota // an entity
	About                 // an entity that the receiver of a message must be able to see
	Owned                 // an entity that the sender of an input must own
	To                    // the one player who gets a message, or zero for all
)

type audience uint8

const (
	inherited audience = iota
	nobody
	owner
	everyone
)

// tag is a net tag that was read.
type tag struct {
	audience audience
	role     Role
	step     float64 // zero is exact
}

// node is one value in packed form.
type node struct {
	tag
	name   string
	kind   ecs.FieldKind
	length int // of an array or a vector
	fields []node
	elem   *node
}

// Type is the codec of one schema.
type Type struct {
	Name string
	root node
}

// Tagged reports whether a schema asks to travel.
func Tagged(s ecs.Schema) bool {
	for _, field := range s.Fields {
		if field.Net != "" && field.Net != "-" {
			return true
		}
	}
	return s.Net != ""
}

// Compile reads a schema's tags.
func Compile(s ecs.Schema, use Use) (*Type, error) {
	whole, err := parseTag(s.Net, use)
	if err == nil && whole.role != Reference {
		err = errors.New("only a field can be about, to or owned")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.Name, err)
	}
	t := &Type{Name: s.Name, root: node{kind: ecs.FieldStruct, tag: whole}}
	for _, field := range s.Fields {
		n, err := compile(field, whole.step, use, true)
		if err != nil {
			return nil, fmt.Errorf("%s.%s: %w", s.Name, field.Name, err)
		}
		if n.audience = cmp.Or(n.audience, whole.audience); n.audience == inherited && (use != State || s.Net+field.Net != "") {
			n.audience = everyone
		}
		t.root.fields = append(t.root.fields, n)
	}
	return t, nil
}

func compile(field ecs.Field, step float64, use Use, top bool) (node, error) {
	own, err := parseTag(field.Net, use)
	if err != nil {
		return node{}, err
	}
	if !top && own.audience != inherited && own.audience != everyone {
		return node{}, errors.New("a field within a field goes wherever the outer one does; tag that")
	}
	own.step = cmp.Or(own.step, step)
	n := node{tag: own, name: field.Name, kind: field.Kind, length: cmp.Or(field.Len, vectorLengths[field.Kind])}
	if field.Kind == ecs.FieldEnum {
		n.kind = field.Elem.Kind
	} else if field.Elem != nil {
		elem, err := compile(*field.Elem, own.step, use, false)
		if err != nil {
			return n, err
		}
		elem.role, n.elem = own.role, &elem
	}
	for _, member := range field.Fields {
		inner, err := compile(member, own.step, use, false)
		if err != nil {
			return n, fmt.Errorf("%s: %w", member.Name, err)
		}
		n.fields = append(n.fields, inner)
	}
	return n, n.checkRole()
}

func (n *node) checkRole() error {
	switch leaf := cmp.Or(n.elem, n); {
	case n.role == To && n.kind != ecs.FieldUint16:
		return errors.New(`the net tag "to" is for an engine.Player`)
	case n.role != To && n.role != Reference && leaf.kind != ecs.FieldEntity:
		return errors.New(`the net tags "about" and "owned" are for an engine.Entity, or a list of them`)
	}
	return nil
}

var vectorLengths = map[ecs.FieldKind]int{ecs.FieldVec2: 2, ecs.FieldVec3: 3, ecs.FieldVec4: 4, ecs.FieldColor: 4, ecs.FieldQuat: 4}

// options lists what a tag may say, by use.
var options = [...]string{State: "all, owner, step=SIZE and -", Message: "all, to, about, step=SIZE and -", Input: "owned"}

func parseTag(text string, use Use) (t tag, err error) {
	for option := range strings.SplitSeq(text, ",") {
		option = strings.TrimSpace(option)
		size, isStep := strings.CutPrefix(option, "step=")
		switch {
		case option == "":
		case option == "all":
			t.audience = everyone
		case option == "-" && use != Input:
			t.audience = nobody
		case option == "owner" && use == State:
			t.audience = owner
		case option == "to" && use == Message:
			t.role = To
		case option == "about" && use == Message:
			t.role = About
		case option == "owned" && use == Input:
			t.role = Owned
		case isStep && use != Input:
			if t.step, err = strconv.ParseFloat(size, 64); err != nil || !(t.step >= 1e-9 && t.step <= 1e9) {
				return t, fmt.Errorf("the net tag step=%s is not a size, such as 0.01", size)
			}
		default:
			return t, fmt.Errorf("unknown net tag %q; here there is %s", option, options[use])
		}
	}
	return t, nil
}

func (n *node) travels(view View) bool {
	return n.audience == everyone || n.audience == owner && view != Public
}

// Travels reports whether a receiver with this view learns that an entity has the component at all.
func (t *Type) Travels(view View) bool {
	for i := range t.root.fields {
		if t.root.fields[i].travels(view) {
			return true
		}
	}
	return t.root.travels(view)
}

// Describe gives all that two machines must agree on, as text.
func (t *Type) Describe() string { return t.Name + t.root.describe() }

func (n *node) describe() string {
	text := fmt.Sprintf("(%s %v %d %v", n.name, n.kind, n.length, n.tag)
	for i := range n.fields {
		text += n.fields[i].describe()
	}
	if n.elem != nil {
		text += n.elem.describe()
	}
	return text + ")"
}
