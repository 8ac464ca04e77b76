// Package gameplay is the machinery of a team battle, with no content: teams, a match, health, statuses,
// stocks, orders, abilities, vision and bots.
//
// A game gives its entities a Unit and whatever else they need, and defines its abilities as data.
// Players, bots and scripts all direct a unit by an Order. Everything here is simulation but the fog.
// The package moves things only through nav, physics and terrain. docs/gameplay.md is the manual.
package gameplay
