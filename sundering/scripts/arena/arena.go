// Package arena describes the maps: which there are, what they are made of, and where things stand on them.
// Each is a scene with a terrain and a Layout. It holds no rules.
package arena

import (
	"fmt"

	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/engine/scene"
	"rengine/plugins/gameplay"
	"rengine/plugins/terrain"
)

// The teams. Blue starts towards -X.
const (
	Blue gameplay.Team = 1
	Red  gameplay.Team = 2
)

// Teams lists both.
func Teams() [2]gameplay.Team { return [2]gameplay.Team{Blue, Red} }

// Rival returns the other team.
func Rival(team gameplay.Team) gameplay.Team { return Blue + Red - team }

// TeamName returns "Blue", "Red", or for neither "Nobody".
func TeamName(team gameplay.Team) string {
	switch team {
	case Blue:
		return "Blue"
	case Red:
		return "Red"
	}
	return "Nobody"
}

// The materials that the maps add to the terrain's own.
const (
	Road terrain.MaterialID = terrain.Bedrock + 1 + iota
	BlueStone
	RedStone
)

// Map is one of the game's maps.
type Map uint8

// The maps.
const (
	Valley Map = iota // three lanes
	Pass              // one lane
)

// Maps lists them all.
func Maps() []Map { return []Map{Valley, Pass} }

func (m Map) String() string {
	if m == Pass {
		return "The Pass"
	}
	return "The Valley"
}

// Scene returns the scene that holds the map.
func (m Map) Scene() asset.Handle[scene.Scene] {
	if m == Pass {
		return asset.Named[scene.Scene]("scenes/maps/pass.rscene")
	}
	return asset.Named[scene.Scene]("scenes/maps/valley.rscene")
}

// Layout says where Blue's things are. Red's are the same after half a turn about the middle of the map: see For.
type Layout struct {
	// Home is where heroes appear and heal.
	Home, Core fmath.Vec3
	Lanes      []Lane
}

// MaxLanes is the most lanes on a map, and MaxMarks the most points in a Route.
const MaxLanes, MaxMarks = 3, 256

// Check says what keeps a layout from being played, if anything does.
func (l Layout) Check() error {
	if len(l.Lanes) < 1 || len(l.Lanes) > MaxLanes {
		return fmt.Errorf("its arena.Layout has %d Lanes; give it 1 to %d", len(l.Lanes), MaxLanes)
	}
	for number, lane := range l.Lanes {
		if len(lane.Route) < 2 || len(lane.Route) > MaxMarks {
			return fmt.Errorf("in its arena.Layout, Lanes[%d] has a Route of %d points; give it 2 to %d", number, len(lane.Route), MaxMarks)
		}
	}
	return nil
}

// Lane is a way from Blue's Core to Red's.
type Lane struct {
	// Route begins where the creeps appear, and ends at Red's Core.
	Route []fmath.Vec3
	// Towers are Blue's, the outermost first.
	Towers []fmath.Vec3
}

// For returns a team's counterpart of one of Blue's places.
func For(team gameplay.Team, point fmath.Vec3) fmath.Vec3 {
	if team == Red {
		return fmath.V3(-point.X, point.Y, -point.Z)
	}
	return point
}

// Facing returns the number that the rival has for a team's lane. Half a turn swaps the outer ones.
func (l Layout) Facing(lane int) int { return len(l.Lanes) - 1 - lane }

// Apart returns the distance between two points, leaving out their heights.
func Apart(a, b fmath.Vec3) float32 { return a.XZ().Distance(b.XZ()) }
