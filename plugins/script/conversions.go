package script

import (
	"fmt"
	"go/token"
	"log/slog"
	"sync"

	"rengine/internal/analysis"
	"rengine/internal/interp"
)

// conversions warns when simulation code makes an integer of a float that is out of range. The analyser
// knows which conversions are simulation, and the interpreter sees their values.
type conversions struct {
	log *slog.Logger
	// lines holds token.Positions without a column. Loads fill it beside the running game.
	lines sync.Map
}

func (c *conversions) add(at token.Position) {
	c.lines.Store(token.Position{Filename: at.Filename, Line: at.Line}, true)
}

func (c *conversions) warn(at interp.Frame, conversion string) {
	line := token.Position{Filename: at.File, Line: at.Line}
	if _, simulation := c.lines.Load(line); simulation {
		c.log.Warn(analysis.Finding{
			Position: line, Rule: analysis.FloatToInt,
			Message: fmt.Sprintf("simulation has just computed %s, which is another number on other CPUs", conversion),
			Fix:     "use fmath.ToInt, or clamp the value first",
		}.String())
	}
}
