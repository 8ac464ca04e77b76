package gameplay

import (
	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/terrain"
)

// Stock is an amount of something that can be spent, such as mana or gold.
type Stock struct {
	Name   string
	Amount float32
	// Max, unless zero, is the most that it holds, and Rate what it gains each second.
	Max  float32 `rengine:"min=0"`
	Rate float32
}

// Add changes the amount, up to Max.
func (s *Stock) Add(amount float32) {
	if s.Amount += amount; s.Max > 0 {
		s.Amount = min(s.Amount, s.Max)
	}
}

// Stocks is the component that holds a unit's stocks, or with a Team, those which that team shares.
// A unit pays from its own stock of a name, and otherwise from its team's.
type Stocks struct {
	// Team is for an entity that is no unit. Only that team's clients are sent it.
	Team Team    `rengine:"max=8" net:"all"`
	All  []Stock `net:"all,step=0.5"`
}

// Find returns the stock of a name, or nil. It points into All.
func (s Stocks) Find(name string) *Stock {
	for i := range s.All {
		if s.All[i].Name == name {
			return &s.All[i]
		}
	}
	return nil
}

// Cost is some of a stock.
type Cost struct {
	Stock  string
	Amount float32 `rengine:"min=0"`
}

func refillStocks(t *engine.Tick, stocks *Stocks) {
	for i := range stocks.All {
		if stock := &stocks.All[i]; stock.Rate != 0 {
			stock.Add(max(float32(stock.Rate*t.Delta), min(-stock.Amount, 0))) // Draining makes no debt.
		}
	}
}

// purses finds what a unit pays from.
type purses struct {
	stocks engine.Query[*Stocks]
	census *Census
}

func (p purses) find(unit engine.Entity, team Team, name string) *Stock {
	for _, holder := range [...]engine.Entity{unit, p.census.Treasury(team)} {
		if stocks, ok := p.stocks.Get(holder); ok {
			if stock := stocks.Find(name); stock != nil {
				return stock
			}
		}
	}
	return nil
}

func (p purses) affords(unit engine.Entity, team Team, costs []Cost) bool {
	for _, cost := range costs {
		if stock := p.find(unit, team, cost.Stock); stock == nil || stock.Amount < cost.Amount {
			return false
		}
	}
	return true
}

// pay is for costs that the unit affords.
func (p purses) pay(unit engine.Entity, team Team, costs []Cost) {
	for _, cost := range costs {
		p.find(unit, team, cost.Stock).Amount -= cost.Amount
	}
}

const kilogramsInTonne = 1000

// limitGround cuts a command down to what its source can pay for, and reports whether any is left.
func (p purses) limitGround(command *terrain.Command, team Team, settings *Settings) bool {
	if settings.GroundStock == "" || !(settings.GroundPrice > 0) {
		return true
	}
	stock := p.find(command.Source, team, settings.GroundStock)
	if stock == nil {
		return false
	}
	affordable := int64(fmath.ToInt(stock.Amount / settings.GroundPrice * kilogramsInTonne))
	if command.MaxMass == 0 || affordable < command.MaxMass {
		command.MaxMass = affordable
	}
	return affordable > 0
}

// chargeForGround can leave a stock in debt: commands of one tick are each limited to all that there is.
func chargeForGround(_ *engine.Tick, applied engine.Events[terrain.Applied], settings Settings, census Census, stocks engine.Query[*Stocks]) {
	for _, done := range applied.All() {
		source, found := census.Find(done.Command.Source)
		if !found || settings.GroundStock == "" {
			continue
		}
		stock := purses{stocks, &census}.find(source.Entity, source.Team, settings.GroundStock)
		if stock == nil {
			continue
		}
		gain := -float32(float32(done.Mass) * settings.GroundPrice)
		for _, part := range done.Masses {
			if done.Command.Kind == terrain.CarveCommand && int(part.Material) < len(settings.GroundYield) {
				gain += float32(float32(part.Mass) * settings.GroundYield[part.Material])
			}
		}
		stock.Add(gain / kilogramsInTonne)
	}
}
