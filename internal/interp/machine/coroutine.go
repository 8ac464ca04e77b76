package machine

// coroutine stands in for the runtime's own under iter.Pull. It has a goroutine, but runs only
// while the rest of the script waits. In between, its calls are lifted off the machine.
type coroutine struct {
	running bool
	resume  chan struct{}
	paused  chan *raised // nil, or the guard's panic that ended it
	lifted  []liftedCall // innermost first
}

type liftedCall struct {
	frame frame
	kept  []*Cell
}

// NewCoroutine is the runtime's newcoro: it takes a function, and returns the pointer that this is to be called with.
func (m *Machine) NewCoroutine() Callee {
	call := m.Dynamic()
	return func(args, results []*Cell) {
		c := &coroutine{resume: make(chan struct{}), paused: make(chan *raised)}
		body, self := newCell(args[0].value.Type()), newCell(results[0].value.Type())
		body.value.Set(args[0].value)
		*(**coroutine)(self.pointer), *(**coroutine)(results[0].pointer) = c, c
		go func() {
			<-c.resume
			c.paused <- m.try(func() { call([]*Cell{body, self}, nil) })
		}()
	}
}

// SwitchCoroutine is the runtime's coroswitch: it goes into the coroutine, or back out of it.
func (m *Machine) SwitchCoroutine() Callee {
	return func(args, _ []*Cell) {
		c := *(**coroutine)(args[0].pointer)
		if c.running {
			m.lift(c)
			c.paused <- nil
			<-c.resume
			return
		}
		outer := m.base
		m.base, c.running = len(m.frames), true
		m.replace(c)
		c.resume <- struct{}{}
		p := <-c.paused
		m.base, c.running = outer, false
		if p != nil {
			panic(p)
		}
	}
}

func (m *Machine) lift(c *coroutine) {
	for len(m.frames) > m.base {
		f := m.top().function
		call := liftedCall{*m.top(), cellsLike(f.kept)}
		f.saveKept(call.kept)
		c.lifted = append(c.lifted, call)
		m.leave()
	}
}

func (m *Machine) replace(c *coroutine) {
	for i := len(c.lifted) - 1; i >= 0; i-- {
		f := c.lifted[i].frame.function
		if f.running > 0 {
			f.putAside()
		}
		f.running++
		f.restoreKept(c.lifted[i].kept)
		m.frames = append(m.frames, c.lifted[i].frame)
	}
	c.lifted = c.lifted[:0]
}
