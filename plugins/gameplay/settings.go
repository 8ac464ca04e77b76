package gameplay

// Settings is the resource that holds the rules which are the same for all. A server and its clients must have the same.
type Settings struct {
	// SafeSpeed is the sudden change of speed that a unit takes unhurt, from a fall or a blow, in metres a second.
	// Each metre a second beyond it costs ImpactDamage.
	SafeSpeed    float32 `rengine:"min=0"`
	ImpactDamage float32 `rengine:"min=0"`
	// KillHeight is the height below which a unit dies.
	KillHeight float32

	// GroundStock names the stock that pays for the terrain commands whose Source is a unit. With none they are free.
	GroundStock string
	// GroundPrice is the cost of moving a tonne.
	GroundPrice float32 `rengine:"min=0"`
	// GroundYield is what a carved tonne gives back, by terrain.MaterialID.
	GroundYield []float32

	// HighGround is how much further a unit sees for each metre that it stands above what it looks at, up to half as far again.
	HighGround float32 `rengine:"min=0"`
	// VisionCell is about how wide a cell of the fog is, in metres. A map has at most 512 each way.
	VisionCell float32 `rengine:"min=0.5"`
	// VisionWork is about how many lines of sight a team's fog takes in a tick, and SpottingWork how many are spent on units.
	// The rest waits, and what was seen before stands meanwhile.
	VisionWork   int32 `rengine:"min=1"`
	SpottingWork int32 `rengine:"min=1"`
	// MaxEffects is the most effects that run at once. A cast that would pass it is broken, and costs nothing.
	MaxEffects int32 `rengine:"min=1"`
}

// DefaultSettings returns what Settings starts as.
func DefaultSettings() Settings {
	return Settings{
		SafeSpeed: 9, ImpactDamage: 10, KillHeight: -50, GroundPrice: 1,
		HighGround: 1, VisionCell: 2, VisionWork: 1024, SpottingWork: 1024, MaxEffects: 1024,
	}
}
