package engine

import (
	"slices"

	"rengine/engine/fmath"
)

// DebugLine is a line in world space.
type DebugLine struct {
	From, To fmath.Vec3
	Color    fmath.Color
}

// Debug is what systems asked to have drawn over the game.
type Debug struct {
	Lines []DebugLine
	// Texts are shown one below another in a corner.
	Texts []string
}

func (d *Debug) clear() { d.Lines, d.Texts = d.Lines[:0], d.Texts[:0] }

// Line draws a line until the system next runs. It never affects the simulation.
func (c *systemContext) Line(from, to fmath.Vec3, color fmath.Color) {
	c.debug.Lines = append(c.debug.Lines, DebugLine{from, to, color})
}

// Text shows a line of text until the system next runs. It never affects the simulation.
func (c *systemContext) Text(text string) { c.debug.Texts = append(c.debug.Texts, text) }

// Debug returns this frame's lines and texts, for the Extract and Render stages. They last until the next frame.
func (a *App) Debug() Debug { return a.debug }

func (a *App) gatherDebug() {
	a.debug.clear()
	for stage := FixedUpdate; stage <= PostUpdate; stage++ {
		for _, s := range a.schedule.stages[stage].systems {
			a.debug.Lines = append(a.debug.Lines, s.context.debug.Lines...)
			a.debug.Texts = append(a.debug.Texts, s.context.debug.Texts...)
		}
	}
}

// Notice is a message that stays over the game, such as a compile error.
type Notice struct {
	Source, Text string
}

// SetNotice shows text in place of the source's earlier notice. An empty text clears it.
func (a *App) SetNotice(source, text string) {
	a.notices = slices.DeleteFunc(slices.Clone(a.notices), func(n Notice) bool { return n.Source == source })
	if text != "" {
		a.notices = append(a.notices, Notice{source, text})
	}
}

// Notices returns the notices, oldest first. The caller must not change them.
func (a *App) Notices() []Notice { return a.notices }
