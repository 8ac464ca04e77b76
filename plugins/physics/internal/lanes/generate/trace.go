package main

import "slices"

// kernel records the operations that a function of kernels.go performs, in order.
type kernel struct {
	name      string
	steps     []*step
	variables int
}

type operation int

const (
	opLoad operation = iota
	opStore
	opAdd
	opSub
	opMul
	opDiv
	opSqrt
	opMax
	opMin
	opChoose  // args[0] > args[1] ? args[2] : args[3]
	opGather  // has no value; opElement picks from it
	opElement // element index of args[0]
	opScatter
	opLoop // over the points
	opEnd
)

type step struct {
	operation operation
	args      []*step
	place     place
	quad      quad
	index     int
}

// place is element index of a field of Batch, row or Tuning. With no owner it is a variable.
type place struct {
	owner, field string
	index        int
}

// quad is up to four floats in a row, in the Body, Manifold or Point that each lane points to.
type quad struct {
	pointers, owner string
	fields          []string
}

// value is a float in each lane.
type value struct {
	k    *kernel
	step *step
}

// trace runs body, and drops what has no effect.
func trace(name string, body func(*kernel)) *kernel {
	k := &kernel{name: name}
	body(k)
	needed := map[*step]bool{}
	for _, s := range slices.Backward(k.steps) {
		if needed[s] || s.operation == opStore || s.operation >= opScatter {
			needed[s] = true
			for _, arg := range s.args {
				needed[arg] = true
			}
		}
	}
	k.steps = slices.DeleteFunc(k.steps, func(s *step) bool { return !needed[s] })
	return k
}

func (k *kernel) emit(s step, args ...value) value {
	for _, arg := range args {
		s.args = append(s.args, arg.step)
	}
	k.steps = append(k.steps, &s)
	return value{k, &s}
}

func (a value) add(b value) value { return a.k.emit(step{operation: opAdd}, a, b) }
func (a value) sub(b value) value { return a.k.emit(step{operation: opSub}, a, b) }
func (a value) mul(b value) value { return a.k.emit(step{operation: opMul}, a, b) }
func (a value) div(b value) value { return a.k.emit(step{operation: opDiv}, a, b) }
func (a value) max(b value) value { return a.k.emit(step{operation: opMax}, a, b) }
func (a value) min(b value) value { return a.k.emit(step{operation: opMin}, a, b) }
func (a value) sqrt() value       { return a.k.emit(step{operation: opSqrt}, a) }
func (a value) neg() value        { return a.k.tuning("zero").sub(a) }

// above gives yes where a > b, and otherwise no.
func (a value) above(b, yes, no value) value {
	return a.k.emit(step{operation: opChoose}, a, b, yes, no)
}

// reciprocal gives 1/a, or zero for an a of zero.
func (a value) reciprocal() value {
	tiny := a.k.tuning("tiny")
	return a.above(tiny, a.k.tuning("one").div(a.max(tiny)), a.k.tuning("zero"))
}

// cell is a place that can be read and written.
type cell struct {
	k     *kernel
	place place
}

func (k *kernel) batch(field string) cell   { return cell{k, place{"Batch", field, 0}} }
func (k *kernel) row(field string) cell     { return cell{k, place{"row", field, 0}} }
func (k *kernel) tuning(field string) value { return cell{k, place{"Tuning", field, 0}}.get() }

// variable returns a cell for what changes within eachPoint.
func (k *kernel) variable(initial ...value) cell {
	c := cell{k, place{index: k.variables}}
	k.variables += len(initial)
	c.set(initial...)
	return c
}

func (c cell) at(index int) cell {
	c.place.index += index
	return c
}

func (c cell) get() value     { return c.k.emit(step{operation: opLoad, place: c.place}) }
func (c cell) vector() vector { return vector{c.get(), c.at(1).get(), c.at(2).get()} }
func (c cell) put(v vector)   { c.set(v[:]...) }
func (c cell) add(v value)    { c.set(c.get().add(v)) }

func (c cell) set(values ...value) {
	for i, v := range values {
		c.k.emit(step{operation: opStore, place: c.at(i).place}, v)
	}
}

func (k *kernel) eachPoint(body func()) {
	k.emit(step{operation: opLoop})
	body()
	k.emit(step{operation: opEnd})
}

// vectorQuad names a Vec3 field, and perhaps the float after it.
func vectorQuad(pointers, owner, field string, fourth ...string) quad {
	return quad{pointers, owner, append([]string{field + ".X", field + ".Y", field + ".Z"}, fourth...)}
}

func (k *kernel) gather(q quad) (values []value) {
	all := k.emit(step{operation: opGather, quad: q})
	for i := range q.fields {
		values = append(values, k.emit(step{operation: opElement, index: i}, all))
	}
	return values
}

// scatter writes one value for each field. With fewer than four, the rest of the row is padding.
func (k *kernel) scatter(q quad, values ...value) {
	k.emit(step{operation: opScatter, quad: q}, values...)
}

type vector [3]value

func (a vector) add(b vector) vector { return vector{a[0].add(b[0]), a[1].add(b[1]), a[2].add(b[2])} }
func (a vector) sub(b vector) vector { return vector{a[0].sub(b[0]), a[1].sub(b[1]), a[2].sub(b[2])} }
func (a vector) times(s value) vector {
	return vector{a[0].mul(s), a[1].mul(s), a[2].mul(s)}
}

func (a vector) dot(b vector) value {
	return a[0].mul(b[0]).add(a[1].mul(b[1])).add(a[2].mul(b[2]))
}

func (a vector) cross(b vector) vector {
	return vector{a[1].mul(b[2]).sub(a[2].mul(b[1])), a[2].mul(b[0]).sub(a[0].mul(b[2])), a[0].mul(b[1]).sub(a[1].mul(b[0]))}
}
