package gameplay

import (
	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/net"
	"rengine/plugins/terrain"
)

// Viewer is the presentation resource that says whose fog is drawn.
type Viewer struct {
	// Team follows the unit that the local player owns, unless Fixed is set. With Neutral there is no fog.
	Team  Team
	Fixed bool
}

// viewerState is what the presentation systems remember.
type viewerState struct {
	reported uint64 // Vision.Differed, when that was last passed on
	fogged   bool
}

// fogSeconds is how long a cell takes to clear, or to darken.
const fogSeconds = 0.35

type playedRow struct {
	Owner net.Owner
	Unit  Unit
}

func followViewer(_ *engine.Frame, viewer *Viewer, session net.Session, played engine.Query[playedRow]) {
	if viewer.Fixed {
		return
	}
	viewer.Team = Neutral
	for _, row := range played.All() {
		if row.Owner.Player == session.Player && !viewer.Team.isSide() {
			viewer.Team = row.Unit.Team
		}
	}
}

func drawFog(f *engine.Frame, viewer Viewer, state *viewerState, vision Vision, view *terrain.View) {
	count := int(vision.grid.columns * vision.grid.rows)
	if !viewer.Team.isSide() || count == 0 {
		if state.fogged {
			view.Fog, view.FogWidth, state.fogged = nil, 0, false
		}
		return
	}
	change := max(fmath.ToInt(float32(f.Delta*(255/fogSeconds))), 1)
	if len(view.Fog) != count {
		view.Fog, change = make([]uint8, count), 255
	}
	view.FogWidth, state.fogged = vision.grid.columns, true
	team := &vision.teams[viewer.Team-1]
	for i, fog := range view.Fog {
		if team.has(int32(i)) {
			view.Fog[i] = uint8(max(int(fog)-change, 0))
		} else {
			view.Fog[i] = uint8(min(int(fog)+change, 255))
		}
	}
}

func reportVision(_ *engine.Frame, state *viewerState, vision Vision, session net.Session) {
	if vision.Differed > state.reported {
		session.ReportDesync("the team's vision")
	}
	state.reported = vision.Differed
}
