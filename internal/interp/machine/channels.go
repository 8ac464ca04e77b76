package machine

import "reflect"

// Communication is one case of a select, or a lone send or receive.
type Communication struct {
	Channel *Var
	Send    bool
	// Value is what is sent, or where to put what is received.
	Value *Var
}

// MakeChannel computes dst = make(chan T, size).
func (b *Builder) MakeChannel(dst, size *Var) {
	layout := reflect.ChanOf(reflect.BothDir, dst.Type.Reflect.Elem())
	b.failingStep(func() {
		if *in[int](size) < 0 {
			panic(runtimeError("makechan: size out of range"))
		}
		dst.set(reflect.MakeChan(layout, *in[int](size)))
	}, dst, size)
}

// Close closes a channel.
func (b *Builder) Close(channel *Var) {
	b.failingStep(func() { channel.value.Close() }, channel)
}

// ChannelCapacity computes cap(channel).
func (b *Builder) ChannelCapacity(dst, channel *Var) {
	b.step(func() { *in[int](dst) = channel.value.Cap() }, dst, channel)
}

// Select does one of the communications that are ready, and puts its number, or -1, in chosen.
// A script has no other goroutine to wait for, so one that must wait ends as a deadlock.
func (b *Builder) Select(chosen, ok *Var, communications []Communication, mustWait bool) {
	m, uses := b.m, []*Var{chosen, ok}
	for _, c := range communications {
		uses = append(uses, c.Channel, c.Value)
	}
	b.failingStep(func() {
		cases := []reflect.SelectCase{{Dir: reflect.SelectDefault}}
		for _, c := range communications {
			next := reflect.SelectCase{Dir: reflect.SelectRecv, Chan: c.Channel.value}
			if c.Send {
				next.Dir, next.Send = reflect.SelectSend, c.Value.as(c.Channel.Type.Reflect.Elem())
			}
			cases = append(cases, next)
		}
		index, value, received := reflect.Select(cases)
		if index == 0 && mustWait {
			m.abort("deadlock: the script waits on a channel, and scripts have no other goroutines")
		}
		if value.IsValid() {
			communications[index-1].Value.set(value)
		}
		*in[int](chosen), *in[bool](ok) = index-1, received
	}, uses...)
}
