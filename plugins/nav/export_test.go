package nav

import "fmt"

// Describe returns all that the meshes hold, with the links in their order.
func (m Map) Describe() (lines []string) {
	for _, l := range m.simulation().layers {
		lines = append(lines, fmt.Sprintf("%+v, hash %x", l.mesh.Shape, l.mesh.Hash()))
		for _, key := range l.mesh.Keys() {
			for _, r := range l.mesh.Tile(key).Rects {
				line := fmt.Sprintf("%v to %v, cost %v, exits", r.On(r.Min), r.On(r.Max), r.Cost)
				for _, exit := range r.Region.Exits {
					line += fmt.Sprint(" ", exit.Rects[0].On(exit.Rects[0].Min))
				}
				for _, link := range r.Links {
					line += fmt.Sprint("; ", link.Side, link.Passage, link.Low, link.High, link.At, link.Far, link.To.On(link.To.Min))
				}
				lines = append(lines, line)
			}
		}
	}
	return lines
}

// Searching reports whether a search is half done, and how many flow fields there are.
func (m Map) Searching() (halfDone bool, fields int) {
	for _, l := range m.simulation().layers {
		fields += len(l.planner.Fields)
	}
	return m.simulation().job.layer != nil, fields
}

// State returns the plugin's saved state, and a function that restores one.
func (m Map) State() (data []byte, prepare func([]byte) (func(), error)) {
	return m.simulation().AppendState(nil), m.simulation().PrepareRestore
}
