package swarm

// AwaitProbe has the solver's first tick run on its device.
func AwaitProbe(s *Solver) {
	_ = s.remote.approve(&Batch{})
	_ = s.remote.opened.wait()
}
