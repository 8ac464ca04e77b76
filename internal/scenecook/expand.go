package scenecook

import (
	"fmt"

	"rengine/internal/jsonedit"
	"rengine/internal/scenedoc"
	"rengine/internal/sceneformat"
)

const none = -1

// node is one entity of the expanded scene, in its slot.
type node struct {
	path string // from the scene being cooked, such as "cart/wheel"
	// layers say what components it has. The innermost prefab comes first, and each overrides those before.
	layers       []layer
	parent       int  // a slot, or none
	parentSite   site // where the parent is given
	presentation bool
	removed      bool
	index        int // in the cooked scene, unless it is removed
}

// layer is one place that gives components to a node.
type layer struct {
	site
	base      int             // the first slot of this use of the file; its references count from here
	overrides *jsonedit.Value // nil for the entity's own "components"
}

// expand fills c.nodes from a document, and reports whether it could.
func (c *cooking) expand(doc *scenedoc.Document) bool {
	if c.top = c.measure(doc); c.top == nil {
		return false
	}
	c.nodes = make([]node, c.top.slots)
	c.place(c.top, 0, "")
	if !c.inherit() {
		return false
	}
	c.number()
	return true
}

// place expands one use of a file into the slots from base on.
func (c *cooking) place(f *file, base int, prefix string) {
	for position := range f.doc.Len() {
		s := site{f, position}
		entity, n := s.entity(), &c.nodes[base+f.slotAt(position)]
		if prefab := f.prefabs[position]; prefab != nil {
			c.place(prefab, base+f.starts[position], prefix+entity.ID+"/")
			c.override(s, base)
		}
		n.path, n.parent, n.parentSite = prefix+entity.ID, none, s
		n.presentation = n.presentation || entity.Presentation
		n.layers = append(n.layers, layer{site: s, base: base})
		if entity.Parent == "" {
			continue
		}
		if parent, found := f.resolve(entity.Parent); found {
			n.parent = base + parent
		} else {
			c.add(&c.errors, parentPlace(s), func() string { return "parent: " + f.explainMissing(entity.Parent) })
		}
	}
}

func parentPlace(s site) place { return place{s, s.tree().Member(scenedoc.KeyParent).Start} }

// override gives the nodes inside an instance what its "overrides" say.
func (c *cooking) override(s site, base int) {
	overrides, prefab := s.tree().Member(scenedoc.KeyOverrides), s.file.prefabs[s.position]
	for i := 0; overrides != nil && i < len(overrides.Items); i++ {
		member := &overrides.Items[i]
		slot, found := prefab.resolve(member.Key)
		if !found {
			c.skip(s, member.KeyStart, func() string {
				if c.catalog.components[member.Key] != nil {
					return fmt.Sprintf(`overrides: these go by entity, and %s is a component; for the prefab's root, put it in "components"`, member.Key)
				}
				return "overrides: " + prefab.explainMissing(member.Key)
			})
			continue
		}
		slot += s.file.starts[s.position]
		switch n := &c.nodes[base+slot]; {
		case member.Kind == jsonedit.Object:
			n.layers = append(n.layers, layer{s, base, member})
		case member.Kind != jsonedit.Null:
			c.fail(s, member.Start, "overrides: %q takes components in { }, or null to leave it out, not %s", member.Key, member.Brief())
		case slot == s.file.slotAt(s.position):
			c.fail(s, member.Start, "overrides: %q is the prefab's root; delete the instance instead", member.Key)
		default:
			n.removed = true
		}
	}
}

// inherit hands presentation and removal down to descendants. It fails on a cycle of parents.
func (c *cooking) inherit() bool {
	reachedFrom, chain := make([]int, len(c.nodes)), []int(nil)
	for start := range c.nodes {
		at := start
		for chain = chain[:0]; at != none && reachedFrom[at] == 0; at = c.nodes[at].parent {
			reachedFrom[at] = start + 1
			chain = append(chain, at)
		}
		if at != none && reachedFrom[at] == start+1 {
			n := &c.nodes[at]
			c.add(&c.errors, parentPlace(n.parentSite), func() string { return "parent: this makes the entity its own ancestor" })
			if n.parent = none; !c.forgiving {
				return false
			}
		}
		for i := len(chain) - 1; i >= 0; i-- {
			if n := &c.nodes[chain[i]]; n.parent != none {
				n.presentation = n.presentation || c.nodes[n.parent].presentation
				n.removed = n.removed || c.nodes[n.parent].removed
			}
		}
	}
	return true
}

// number puts the nodes in their cooked order.
func (c *cooking) number() {
	c.order = make([]*node, 0, len(c.nodes))
	for _, presentation := range []bool{false, true} {
		c.entities.Simulated = len(c.order)
		for slot := range c.nodes {
			if n := &c.nodes[slot]; !n.removed && n.presentation == presentation {
				n.index = len(c.order)
				c.order = append(c.order, n)
			}
		}
	}
	c.entities.Keys, c.entities.Parents = make([]uint64, len(c.order)), make([]uint32, len(c.order))
	for i, n := range c.order {
		c.entities.Keys[i] = sceneformat.Key(n.path)
		if n.parent != none {
			c.entities.Parents[i] = uint32(c.nodes[n.parent].index + 1)
		}
	}
}
