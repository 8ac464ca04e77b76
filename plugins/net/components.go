package net

import (
	"slices"

	"rengine/engine"
)

// Replicated marks an entity that clients hold a copy of. It travels with its parent, its Transform, its Collider
// and its tagged components. If it came from a scene or a prefab, a client makes the rest of it from that same file.
type Replicated struct {
	// Priority is how often it is sent, against other entities, when there is not room for all. Zero counts as 1.
	Priority float32 `rengine:"default=1,min=0"`
}

// Owner gives an entity to a player, who always sees it, and gets the fields tagged owner. It brings Replicated.
type Owner struct {
	Player engine.Player `net:"all"`
	// Predicted has the player's client run the systems marked Predicted on it ahead of the server,
	// so that it answers their input at once. It then travels to them exactly, and in every snapshot.
	Predicted bool `net:"all"`
}

// Joined is the input by which a player enters the game: read it with engine.Inputs. Offline, FirstPlayer joins in the first tick.
type Joined struct{ Name string }

// Left is the input by which a player gives up their seat, is kicked, or has been away for too long. Their number may then be given to another.
type Left struct{}

// Dropped is the input that says that a player's connection is lost. Their seat is held, and their actions are at rest.
type Dropped struct{}

// Returned is the input that says that a player who Dropped is back.
type Returned struct{}

// Roster is the resource that lists who is in the game. It follows the four inputs, and every client has it.
type Roster struct {
	Seats []Seat `net:"all"` // by player
}

// Seat is one player's place.
type Seat struct {
	Player engine.Player
	Name   string
	// Away is set between Dropped and Returned.
	Away bool
}

// Seat returns a player's seat.
func (r Roster) Seat(player engine.Player) (seat Seat, found bool) {
	if i, found := r.search(player); found {
		return r.Seats[i], true
	}
	return Seat{}, false
}

func (r Roster) search(player engine.Player) (int, bool) {
	return slices.BinarySearchFunc(r.Seats, player, func(s Seat, player engine.Player) int { return int(s.Player) - int(player) })
}

func keepRoster(t *engine.Tick, roster *Roster) {
	for player := range engine.Inputs[Left](t) {
		if i, found := roster.search(player); found {
			roster.Seats = slices.Delete(roster.Seats, i, i+1)
		}
	}
	for player, joined := range engine.Inputs[Joined](t) {
		if i, found := roster.search(player); !found {
			roster.Seats = slices.Insert(roster.Seats, i, Seat{Player: player, Name: joined.Name})
		}
	}
	for player := range engine.Inputs[Dropped](t) {
		roster.setAway(player, true)
	}
	for player := range engine.Inputs[Returned](t) {
		roster.setAway(player, false)
	}
}

func (r *Roster) setAway(player engine.Player, away bool) {
	if i, found := r.search(player); found {
		r.Seats[i].Away = away
	}
}
