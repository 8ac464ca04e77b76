// Package route finds paths on a mesh, a counted amount of work at a time. It knows nothing of agents.
//
// Work is in units of about one rectangle looked at. Running for a and then for b is the same as running
// for both, so a search that is half done is saved as its request and the work spent on it.
//
//rengine:simulation
package route

import (
	"slices"

	"rengine/engine/fmath"
	"rengine/plugins/nav/internal/mesh"
	"rengine/plugins/nav/internal/solid"
)

const (
	// LargestStep is the most work that is ever asked for in one piece.
	LargestStep = 512
	// MostFields is how many flow fields a planner keeps.
	MostFields = 8

	startWork = 16
	// A goal is taken to be the ground nearest to it within snapDistance metres, if that can be reached.
	snapDistance = 4
	// A straight line is tried first up to sightDistance metres.
	sightDistance = 32
)

// Request asks for a path.
type Request struct {
	// From is on the mesh.
	From, Goal fmath.Vec3
	// Shared has it read from a flow field, which is made if there is none.
	Shared bool
	// InField is set by Start if a field already leads from From to Goal.
	InField bool
}

// Corner is a point that a path goes straight to.
type Corner struct {
	Point fmath.Vec3
	// Off says that the way to it is not on the mesh.
	Off bool
}

// Planner works on one request at a time, on one mesh. Call Forget when that changes.
type Planner struct {
	Mesh    *mesh.Mesh
	Request Request
	// Spent is the work done on the request, apart from growing a field.
	Spent int
	// Fields are the flow fields, the last used first.
	Fields []*Tree
	// Path is the result, without the start. It ends at the reachable point nearest to the goal.
	Path []Corner

	phase   phase
	from    *mesh.Rect
	end     mesh.Search
	flood   flood
	scanned int // of the regions that the flood reached
	forward Tree
	tree    *Tree
	spare   []*Tree
	pulling pulling
}

type phase uint8

const (
	done phase = iota
	starting
	flooding
	scanning
	searching
	pulled
)

// Start begins on a request.
func (p *Planner) Start(request Request) {
	request.InField = false
	if from := p.Mesh.Locate(request.From); from != nil && len(p.Fields) > 0 {
		field := p.findField(p.Mesh.Nearest(request.Goal, snapDistance))
		request.InField = field >= 0 && p.Fields[field].Has(from)
	}
	p.Resume(request, 0)
}

// Resume brings a saved request back to where it was, once the fields are back.
func (p *Planner) Resume(request Request, spent int) {
	p.Request, p.Spent, p.phase, p.Path = request, 0, starting, p.Path[:0]
	p.Run(spent)
}

// Done reports whether Path is ready. It is empty if the request did not start on the mesh.
func (p *Planner) Done() bool { return p.phase == done }

// Run does no more than some work, and returns how much it did.
func (p *Planner) Run(budget int) (used int) {
	for p.phase != done {
		work := p.nextWork()
		if work > budget-used {
			break
		}
		used += work
		if p.phase != searching || !p.tree.backward {
			p.Spent += work
		}
		p.step()
	}
	return used
}

func (p *Planner) nextWork() int {
	switch p.phase {
	case starting:
		return startWork
	case scanning:
		if region := p.flood.reached[p.scanned]; p.end.MayImprove(region.Tile.Key, p.Mesh.Shape.Cell) {
			return min(1+len(region.Rects)/8, LargestStep)
		}
	case pulled:
		return min(2*len(p.pulling.corridor)+1, LargestStep)
	}
	return 1
}

func (p *Planner) step() {
	switch p.phase {
	case starting:
		p.begin()
	case flooding:
		switch region := p.flood.visit(); {
		case region == nil:
			p.end.Squared, p.end.Best = solid.Sky, mesh.Spot{Rect: p.from, Point: p.Request.From}
			p.phase, p.scanned = scanning, 0
		case p.end.Best.Rect != nil && region == p.end.Best.Rect.Region:
			p.beginSearch()
		}
	case scanning:
		p.scan()
	case searching:
		if !p.tree.Grow() { // the flood has shown that there is a way, so only a damaged save gets here
			p.phase = done
		}
		p.endSearch()
	case pulled:
		p.Path, p.phase = p.pulling.pull(p.Path, mesh.Spot{Rect: p.from, Point: p.Request.From}, p.end.Best), done
	}
}

func (p *Planner) begin() {
	from, goal := p.Request.From, p.Request.Goal
	if p.tree, p.from = nil, p.Mesh.Locate(from); p.from == nil {
		p.phase = done
		return
	}
	p.end = mesh.Search{Goal: goal, Height: p.Mesh.Shape.Height, Best: p.Mesh.Nearest(goal, snapDistance)}
	end := p.end.Best
	if end.Rect != nil && from.Distance(end.Point) < sightDistance {
		if reached, dearest := p.from.Trace(from.XZ(), end.Point.XZ()); reached == end.Rect && dearest == 1 {
			p.Path, p.phase = append(p.Path, Corner{Point: end.Point}), done
			return
		}
	}
	if p.Request.InField && end.Rect != nil {
		p.beginSearch()
		return
	}
	p.flood.start(p.Mesh, p.from.Region, goal.XZ())
	p.phase = flooding
}

// scan looks through one of the regions that can be reached, for the point nearest to the goal.
func (p *Planner) scan() {
	if region := p.flood.reached[p.scanned]; p.end.MayImprove(region.Tile.Key, p.Mesh.Shape.Cell) {
		for _, r := range region.Rects {
			p.end.Show(r)
		}
	}
	if p.scanned++; p.scanned == len(p.flood.reached) {
		p.beginSearch()
	}
}

func (p *Planner) beginSearch() {
	if p.Request.Shared || p.Request.InField {
		p.tree = p.Field(p.end.Best)
	} else {
		p.tree = &p.forward
		p.tree.start(p.Mesh, mesh.Spot{Rect: p.from, Point: p.Request.From}, false, p.end.Best.Point.XZ())
	}
	p.phase = searching
	p.endSearch()
}

func (p *Planner) endSearch() {
	tip := p.end.Best.Rect
	if p.tree.backward {
		tip = p.from
	}
	if p.tree.Has(tip) {
		p.pulling.follow(p.tree, tip)
		p.phase = pulled
	}
}

func (p *Planner) findField(goal mesh.Spot) int {
	return slices.IndexFunc(p.Fields, func(t *Tree) bool { return t.Root == goal })
}

// Field returns the flow field of a goal. A new one takes the place of the one longest unused.
func (p *Planner) Field(goal mesh.Spot) *Tree {
	at := p.findField(goal)
	if at < 0 {
		if last := len(p.spare) - 1; last >= 0 {
			p.Fields, p.spare = append(p.Fields, p.spare[last]), p.spare[:last]
		} else if len(p.Fields) < MostFields {
			p.Fields = append(p.Fields, &Tree{})
		}
		at = len(p.Fields) - 1
		p.Fields[at].StartField(p.Mesh, goal)
	}
	field := p.Fields[at]
	copy(p.Fields[1:], p.Fields[:at])
	p.Fields[0] = field
	return field
}

// Forget drops the request and the fields.
func (p *Planner) Forget() {
	p.spare, p.Fields, p.phase = append(p.spare, p.Fields...), p.Fields[:0], done
}
