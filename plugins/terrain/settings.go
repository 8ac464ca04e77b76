package terrain

// Settings is the resource that holds the terrain's budgets. Each is clamped to its range.
type Settings struct {
	// MaxPieces and MaxRubble are the most rigid pieces, and the most rubble, at one time. Past the first,
	// what falls is rubble. Past the second, pieces do not shatter, and what falls turns into Scar below without a flight.
	MaxPieces int32 `rengine:"default=48,min=0,max=4096"`
	MaxRubble int32 `rengine:"default=768,min=0,max=32768"`
	// PieceSize is about how wide a piece is, in metres.
	PieceSize float32 `rengine:"default=2.5,min=0"`
	// Lifetime is the most seconds that a piece stays loose.
	Lifetime float32 `rengine:"default=10,min=0"`
	// CommandWork is the most voxels that a tick's commands may cover. Later ones wait, and one that is larger is refused.
	CommandWork int32 `rengine:"default=1048576,min=4096"`
	// SupportWork is the work on support in a tick: 1 for a column, and 16 for each overhang in it.
	// What is left waits. The first check of a tick always finishes.
	SupportWork int32 `rengine:"default=131072,min=1"`
	// SettleWork is the most voxels that become Scar in a tick. The rest wait, but one piece always goes whole.
	SettleWork int32 `rengine:"default=1024,min=1"`
}

func (s Settings) clamped() Settings {
	s.MaxPieces, s.MaxRubble = min(max(s.MaxPieces, 0), 4096), min(max(s.MaxRubble, 0), 32768)
	s.CommandWork, s.SupportWork, s.SettleWork = min(max(s.CommandWork, 4096), mostCommandWork), max(s.SupportWork, 1), max(s.SettleWork, 1)
	return s
}

const mostCommandWork = 1 << 24

// Stats is the resource that describes the last Step. App.Budgets has the work that it did.
type Stats struct {
	Pieces, Rubble int32
	// Commands, Checks and Voxels are what waits for a later tick: commands, areas whose support is in doubt, and voxels to be settled.
	Commands, Checks, Voxels int32
	// Overflow counts the voxels, since the map was made, that fell with no body because there were too many.
	Overflow int64
}

// AtRest reports whether nothing is falling or waiting.
func (s Stats) AtRest() bool { return s == Stats{Overflow: s.Overflow} }
