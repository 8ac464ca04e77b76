package machine

import "runtime"

// deferList holds the deferred calls of one frame.
type deferList struct{ calls []func() }

func (l *deferList) pop() func() {
	call := l.calls[len(l.calls)-1]
	l.calls = l.calls[:len(l.calls)-1]
	return call
}

func (l *deferList) run() {
	for len(l.calls) > 0 {
		l.pop()()
	}
}

func (m *Machine) top() *frame { return &m.frames[len(m.frames)-1] }

// Defer defers a call. If list is not nil, it holds the list of an enclosing function, from DeferList.
func (b *Builder) Defer(callee Callee, args []*Var, list *Var) {
	m, at := b.m, b.site()
	b.step(func() {
		copies := cellsLike(args)
		for i, arg := range args {
			arg.Type.copy(copies[i].pointer, arg.pointer)
		}
		target := m.top().defers
		if list != nil {
			target = *in[*deferList](list)
		}
		target.calls = append(target.calls, func() { m.at = at; callee(copies, nil) })
	}, append([]*Var{list}, args...)...)
}

// DeferList points dst to this call's list, for the bodies of its range loops over functions.
func (b *Builder) DeferList(dst *Var) {
	m := b.m
	b.step(func() { *in[*deferList](dst) = m.top().defers }, dst)
}

// RunDefers runs the deferred calls on the way out.
func (b *Builder) RunDefers() {
	m := b.m
	b.Call(func(_, _ []*Cell) { m.top().defers.run() }, nil, nil)
}

func (f *Function) runWithDefers() {
	m, list := f.machine, &deferList{}
	m.top().defers = list
	p := m.try(f.body)
	for p != nil {
		for !p.recovered && !p.fatal && len(list.calls) > 0 {
			m.top().handling = p
			if newer := m.try(list.pop()); newer != nil {
				p = newer
			}
		}
		m.top().handling = nil
		if !p.recovered {
			panic(p)
		}
		p = m.try(func() {
			list.run()
			if f.resume != nil {
				f.resume()
			}
		})
	}
}

// Panic panics with the interface value x.
func (b *Builder) Panic(x *Var) {
	m := b.m
	b.failingStep(func() {
		value := x.dynamic()
		if value == nil {
			value = new(runtime.PanicNilError)
		}
		panic(m.raise(value))
	}, x)
}

// Recover computes dst = recover().
func (b *Builder) Recover(dst *Var) {
	m := b.m
	b.step(func() { *in[any](dst) = m.recover(len(m.frames) - 1) }, dst)
}

// DeferredRecover is the body of the function that `defer recover()` defers.
// It acts as if the deferring function had called recover, if that is returning normally.
func (b *Builder) DeferredRecover() {
	m := b.m
	b.step(func() {
		if level := len(m.frames) - 2; m.frames[level].handling == nil {
			m.recover(level)
		}
	})
}

// recover ends the panic for which the function at a level was called, if there is one.
func (m *Machine) recover(level int) any {
	level--
	for level >= 0 && m.frames[level].function.Wrapper {
		level--
	}
	if level < 0 {
		return nil
	}
	p := m.frames[level].handling
	if p == nil || p.recovered {
		return nil
	}
	p.recovered = true
	return p.value
}
