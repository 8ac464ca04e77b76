package ui

import (
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/plugins/render"
)

const (
	// maxNodes bounds one frame's tree. Nodes beyond it, or beyond maxDepth, are not shown.
	maxNodes = 1 << 15
	maxDepth = 64
)

// An id is what makes a node the same as one of the frame before.
type id uint64

type kind uint8

const (
	boxKind kind = iota
	panelKind
	labelKind
	imageKind
	barKind
	buttonKind
	pickerKind
	listKind
	// Each of these is a row with a label, and a part that is the control itself.
	toggleKind
	sliderKind
	choiceKind
	fieldKind
	partKind
)

// A layer orders the roots, lowest first.
type layer uint8

const (
	worldLayer layer = iota
	hudLayer
	menuLayer
	tipLayer
)

// A pair is a length across and one down.
type pair [2]float32

const across, down = 0, 1

func (p pair) vector() fmath.Vec2 { return fmath.V2(p[across], p[down]) }

// A node is one box of a frame's tree. The lengths that a system gives are in units, and those that layout finds are in pixels.
type node struct {
	ui                        *UI
	kind                      kind
	id                        id
	depth                     int
	parent, first, last, next *node
	root                      *node
	part, readout             *node // of a control
	placement
	looks
	content
	behaviour
	geometry
}

type placement struct {
	flow          int // the axis along which children follow each other
	floating      bool
	anchor, pivot pair // shares of the parent and of the node, which meet
	outer         bool // the anchor ignores the parent's padding
	offset        pair
	align         pair
	aligned       bool
	fixed, limit  pair
	natural       pair // the size that it wants if it has no children
	grows, fills  bool
	padding       pair
	gap           float32

	// A root has these.
	layer    layer
	point    fmath.Vec3
	owner    *node // of a tip
	backdrop fmath.Color
	allowed  []string
}

type looks struct {
	color, border, ink fmath.Color
	radius, opacity    float32
	cooldown           float32
	skin               Skin
	shadow, clips      bool
	tinted             bool // its colour was asked for, and so applies to a skin
	primary, selected  bool
	flat               bool // a button that shows only when it is wanted
	backed             bool // something lies behind its text
	textSize           float32
	font               render.Font
	ownFont, oneLine   bool
}

type content struct {
	text, placeholder string
	value             float32 // a share, or what a readout shows
	items             []string
	chosen            int
	maxLength         int
	texture           asset.Handle[asset.Texture]
	region            render.Rect
	nearest           bool
}

type behaviour struct {
	watched    bool // the cursor can be over it
	tipped     bool
	clickable  bool
	focusable  bool
	disabled   bool
	scrolls    bool
	changed    bool
	forGamepad bool
}

type geometry struct {
	hidden        bool
	wanted, least pair
	size, corner  pair
	visible       render.Rect // what clipping leaves of it
	overflow      float32     // how far it can scroll
	scrolled      float32
	block         render.TextBlock
}

func (n *node) area() render.Rect { return render.RectAt(n.corner.vector(), n.size.vector()) }

func (n *node) children(yield func(*node) bool) {
	for child := n.first; child != nil && yield(child); child = child.next {
	}
}

// flowing yields the children that take up room.
func (n *node) flowing(yield func(*node) bool) {
	for child := n.first; child != nil && (child.floating || yield(child)); child = child.next {
	}
}

// closest returns the first of n and its ancestors that passes a test, or nil. n may be nil.
func (n *node) closest(test func(*node) bool) *node {
	for n != nil && !test(n) {
		n = n.parent
	}
	return n
}

// A tree is one frame's nodes. Two take turns, so a steady frame allocates none.
type tree struct {
	screen  node    // the parent of the roots
	discard node    // stands for every node that there is no room for
	nodes   []*node // parents before their children
	wanted  int
	repeats map[id]uint32
	named   map[id]*node
	index   map[id]*node // of those painted, made when first needed
	roots   []*node      // in drawing order, once laid out
	painted []*node      // in drawing order
	menu    *node        // the topmost, which alone takes input
}

func (t *tree) reset(u *UI) {
	if t.repeats == nil {
		t.repeats, t.named, t.index = map[id]uint32{}, map[id]*node{}, map[id]*node{}
	}
	clear(t.repeats)
	clear(t.named)
	clear(t.index)
	t.screen, t.menu, t.wanted = node{ui: u}, nil, 0
	t.nodes, t.roots, t.painted = t.nodes[:0], t.roots[:0], t.painted[:0]
}

// add appends a child. Its id follows from its parent's, its kind and its text, and from how many siblings are
// like it. Digits do not count, so a button with a countdown stays the same button.
func (n *node) add(k kind, text string) *node {
	t := n.ui.building
	if t.wanted++; len(t.nodes) == maxNodes || n.depth >= maxDepth {
		t.discard = node{ui: n.ui, depth: maxDepth}
		t.discard.root = &t.discard
		return &t.discard
	}
	if len(t.nodes) == cap(t.nodes) {
		t.nodes = append(t.nodes, nil)[:len(t.nodes)]
	}
	t.nodes = t.nodes[:len(t.nodes)+1]
	slot := &t.nodes[len(t.nodes)-1]
	if *slot == nil {
		*slot = new(node)
	}
	child := *slot
	*child = node{ui: n.ui, kind: k, parent: n, root: n.root, depth: n.depth + 1}
	child.id = t.distinct(n.id.with(uint64(k)).withText(text, false))
	child.flow, child.opacity, child.gap = down, 1, n.ui.theme.Gap
	if n.first == nil {
		n.first = child
	} else {
		n.last.next = child
	}
	n.last = child
	return child
}

func (t *tree) distinct(like id) id {
	t.repeats[like]++
	return like.with(uint64(t.repeats[like]))
}

// with is a step of FNV-1a, after which the high bits are folded down.
func (i id) with(value uint64) id {
	i = (i ^ id(value+1)) * 0x100000001b3
	return i ^ i>>29
}

func (i id) withText(text string, digits bool) id {
	for _, b := range []byte(text) {
		if digits || b < '0' || b > '9' {
			i = i.with(uint64(b))
		}
	}
	return i
}

// find is for a tree that has been drawn. It returns nil for an id that was not.
func (t *tree) find(wanted id) *node {
	if wanted == 0 {
		return nil
	}
	if len(t.index) == 0 {
		for _, n := range t.painted {
			t.index[n.id] = n
		}
	}
	return t.index[wanted]
}

// A memory is what a node keeps while it is shown in every frame.
type memory struct {
	frame     uint64
	scroll    float32 // in pixels
	glow, lit float32 // follow its highlight and its value, from 0 to 1
}

func (u *UI) remember(n *node) *memory {
	m := u.memories[n.id]
	if m == nil {
		m = &memory{lit: n.value}
		u.memories[n.id] = m
	}
	m.frame = u.frame
	return m
}
