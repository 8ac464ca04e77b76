package gameplay

import (
	"math/bits"

	"rengine/engine"
)

// Phase is how far a Match has come.
type Phase uint8

// The phases. Units take orders and damage only while Playing, which a game starts in unless it sets another.
const (
	Playing Phase = iota
	Waiting
	Countdown
	Over
)

// Match is the resource that says how the game stands.
type Match struct {
	Phase Phase `rengine:"enum=Playing|Waiting|Countdown|Over" net:"all"`
	// Left is the seconds of Countdown that remain, and Ticks the time spent Playing.
	Left  float32 `net:"all,step=0.1"`
	Ticks uint64  `net:"all"`
	// Limit, unless zero, is the seconds of play after which the match is drawn.
	Limit float32 `rengine:"min=0" net:"all"`
	// Winner is the result once it is Over. Neutral is a draw.
	Winner Team `net:"all"`

	contenders teamSet // the teams that have had an Objective
	announced  Phase
}

// Seconds returns the time spent Playing.
func (m Match) Seconds() float32 { return float32(m.Ticks) / engine.TickRate }

// Start begins a new match after a countdown. It ends the Effects, and changes no unit.
func (m *Match) Start(seconds float32) {
	*m = Match{Phase: Countdown, Left: seconds, Limit: m.Limit, announced: m.announced}
}

// End gives the match its result, unless it has one. Neutral is a draw.
func (m *Match) End(winner Team) {
	if m.Phase != Over {
		m.Phase, m.Winner = Over, winner
	}
}

// PhaseChanged says that the Match has entered a phase.
type PhaseChanged struct {
	Phase  Phase `rengine:"enum=Playing|Waiting|Countdown|Over" net:"all"`
	Winner Team  `net:"all"`
}

// Objective marks a unit that its team must keep. A team whose objectives are all dead or gone is out,
// and the last team left wins.
type Objective struct{}

type objectiveRow struct {
	Unit   Unit
	Health Health
	_      engine.With[Objective]
}

func judgeMatch(t *engine.Tick, match *Match, objectives engine.Query[objectiveRow], changed engine.Sender[PhaseChanged]) {
	switch match.Phase {
	case Countdown:
		if countDown(&match.Left, t) {
			match.Phase = Playing
		}
	case Playing:
		match.Ticks++
		var standing teamSet
		for _, row := range objectives.All() {
			if match.contenders |= row.Unit.Team.set(); !row.Health.Dead {
				standing |= row.Unit.Team.set()
			}
		}
		switch out := standing != match.contenders; {
		case out && bits.OnesCount8(uint8(standing)) <= 1:
			match.End(Team(bits.Len8(uint8(standing))))
		case match.Limit > 0 && match.Seconds() >= match.Limit:
			match.End(Neutral)
		}
	}
	if match.Phase != match.announced {
		match.announced = match.Phase
		changed.Send(PhaseChanged{match.Phase, match.Winner})
	}
}
