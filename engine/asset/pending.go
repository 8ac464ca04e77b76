package asset

// Pending is an asset that simulation has asked for, and that arrives at a fixed
// tick however fast it loads. It is plain data: keep it in a component or resource.
type Pending[T any] struct {
	Handle Handle[T]
	Tick   uint64 // the first tick at which the asset is there
}

// Request starts loading an asset in the background, to take effect at the given tick.
func Request[T any](s *Server, h Handle[T], tick uint64) Pending[T] {
	s.Retain(h.ID)
	s.Release(h.ID)
	return Pending[T]{Handle: h, Tick: tick}
}

// Get returns nil before p.Tick, even if the asset has loaded. From then on it
// returns the asset, and holds up the tick if the asset is late.
func (p Pending[T]) Get(s *Server, tick uint64) (*T, error) {
	if tick < p.Tick {
		Request(s, p.Handle, p.Tick) // keeps it loaded, and restarts it after a saved game is opened
		return nil, nil
	}
	return Wait(s, p.Handle)
}
