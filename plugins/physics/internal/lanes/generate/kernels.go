package main

func (k *kernel) body(pointers, field string) vector {
	return vector(k.gather(vectorQuad(pointers, "Body", field)))
}

func (k *kernel) vectorAndFloat(pointers, owner, field, fourth string) (vector, value) {
	values := k.gather(vectorQuad(pointers, owner, field, fourth))
	return vector(values), values[3]
}

var pointImpulses = quad{"manifolds", "Point", []string{"Separation", "Impulse", "Total"}}

// turning returns the change of spin that an angular impulse makes, given an inverse inertia.
func turning(inertia cell, impulse vector) vector {
	diagonal, skew := inertia.vector(), inertia.at(3).vector()
	return vector{
		vector{diagonal[0], skew[2], skew[1]}.dot(impulse),
		vector{skew[2], diagonal[1], skew[0]}.dot(impulse),
		vector{skew[1], skew[0], diagonal[2]}.dot(impulse),
	}
}

// pair is the velocities of the two bodies while a kernel changes them. Impulses along the
// normal only add up in pushed, and reach the linear velocities once, in finish.
type pair struct {
	*kernel
	velocityA, velocityB vector
	spinA, spinB         cell
	parting, pushed      cell
	massSum              value // of the inverse masses
}

func (k *kernel) pair() *pair {
	p := &pair{kernel: k, velocityA: k.body("a", "Velocity"), velocityB: k.body("b", "Velocity")}
	p.parting = k.variable(p.velocityB.sub(p.velocityA).dot(k.batch("normal").vector()))
	spinA := k.body("a", "Spin")
	p.spinA = k.variable(spinA[:]...)
	spinB := k.body("b", "Spin")
	p.spinB = k.variable(spinB[:]...)
	p.pushed = k.variable(k.tuning("zero"))
	p.massSum = k.batch("inverseMass").get().add(k.batch("inverseMass").at(1).get())
	return p
}

// atPoint adds to a linear speed or shift along the normal what turning does at the current point.
func (k *kernel) atPoint(linear value, turnA, turnB vector) value {
	return linear.add(k.row("armB").vector().dot(turnB).sub(k.row("armA").vector().dot(turnA)))
}

func (p *pair) partingAtPoint() value {
	return p.atPoint(p.parting.get(), p.spinA.vector(), p.spinB.vector())
}

// push applies an impulse along the normal at the current point.
func (p *pair) push(impulse value) {
	p.parting.add(p.massSum.mul(impulse))
	p.pushed.add(impulse)
	p.spinA.put(p.spinA.vector().sub(turning(p.batch("inertiaA"), p.row("armA").vector()).times(impulse)))
	p.spinB.put(p.spinB.vector().add(turning(p.batch("inertiaB"), p.row("armB").vector()).times(impulse)))
}

// lessen takes an amount off the current point's impulse, which never pulls, and returns the change.
func (p *pair) lessen(amount value) value {
	old := p.row("impulse").get()
	impulse := old.sub(amount).max(p.tuning("zero"))
	change := impulse.sub(old)
	p.row("impulse").set(impulse)
	p.push(change)
	return change
}

// rub applies an impulse along the two tangents at the centre, and one about the normal.
func (p *pair) rub(along, across, twist value) (linear vector) {
	linear = p.batch("tangent").vector().times(along).add(p.batch("bitangent").vector().times(across))
	angular := p.batch("normal").vector().times(twist)
	p.spinA.put(p.spinA.vector().sub(turning(p.batch("inertiaA"), p.batch("centerA").vector().cross(linear).add(angular))))
	p.spinB.put(p.spinB.vector().add(turning(p.batch("inertiaB"), p.batch("centerB").vector().cross(linear).add(angular))))
	return linear
}

func (p *pair) finish(rubbed ...vector) {
	impulse := p.batch("normal").vector().times(p.pushed.get())
	for _, linear := range rubbed {
		impulse = impulse.add(linear)
	}
	write := func(pointers, field string, v vector) { p.scatter(vectorQuad(pointers, "Body", field), v[:]...) }
	write("a", "Velocity", p.velocityA.sub(impulse.times(p.batch("inverseMass").get())))
	write("outB", "Velocity", p.velocityB.add(impulse.times(p.batch("inverseMass").at(1).get())))
	write("a", "Spin", p.spinA.vector())
	write("outB", "Spin", p.spinB.vector())
}

// prepare reads the manifolds, works out their masses, and applies the last step's impulses again.
func prepare(k *kernel) {
	for i, side := range [][2]string{{"a", "inertiaA"}, {"b", "inertiaB"}} {
		diagonal, inverseMass := k.vectorAndFloat(side[0], "Body", "Diagonal", "InverseMass")
		k.batch(side[1]).put(diagonal)
		k.batch("inverseMass").at(i).set(inverseMass)
		k.batch(side[1]).at(3).put(k.body(side[0], "Skew"))
	}
	normal, friction := k.vectorAndFloat("manifolds", "Manifold", "Normal", "Friction")
	k.batch("normal").put(normal)
	k.batch("friction").set(friction)
	offset := vector(k.gather(vectorQuad("manifolds", "Manifold", "Offset")))
	prepareFriction(k, normal, offset)

	p := k.pair()
	k.eachPoint(func() {
		anchor, lever := k.vectorAndFloat("manifolds", "Point", "Anchor", "Lever")
		armA, armB := anchor.cross(normal), anchor.add(offset).cross(normal)
		k.row("lever").set(lever)
		k.row("armA").put(armA)
		k.row("armB").put(armB)
		k.row("mass").set(p.massSum.add(coupling(k, armA, armA, armB, armB)).reciprocal())
		kept := k.gather(pointImpulses)
		k.row("start").set(kept[0])
		k.row("separation").set(kept[0])
		k.row("impulse").set(kept[1])
		k.row("total").set(k.tuning("zero"))
		p.push(kept[1])
	})
	p.finish(p.rub(k.batch("drag").get(), k.batch("drag").at(1).get(), k.batch("twist").get()))
}

// coupling returns how much an impulse on one pair of arms changes the speed on another, through turning.
func coupling(k *kernel, armA, otherA, armB, otherB vector) value {
	return turning(k.batch("inertiaA"), armA).dot(otherA).add(turning(k.batch("inertiaB"), armB).dot(otherB))
}

func prepareFriction(k *kernel, normal, offset vector) {
	lean, steep, zero := normal[0].mul(normal[0]), k.tuning("steep"), k.tuning("zero")
	tangent := vector{lean.above(steep, normal[1], zero), lean.above(steep, normal[0].neg(), normal[2]), lean.above(steep, zero, normal[1].neg())}
	tangent = tangent.times(tangent.dot(tangent).sqrt().reciprocal())
	bitangent := normal.cross(tangent)
	k.batch("tangent").put(tangent)
	k.batch("bitangent").put(bitangent)
	drag, twist := k.vectorAndFloat("manifolds", "Manifold", "Drag", "Twist")
	k.batch("drag").set(drag.dot(tangent), drag.dot(bitangent))
	k.batch("twist").set(twist)
	k.batch("twistMass").set(coupling(k, normal, normal, normal, normal).reciprocal())

	centerA := vector(k.gather(vectorQuad("manifolds", "Manifold", "Center")))
	centerB := centerA.add(offset)
	k.batch("centerA").put(centerA)
	k.batch("centerB").put(centerB)
	alongA, alongB, acrossA, acrossB := centerA.cross(tangent), centerB.cross(tangent), centerA.cross(bitangent), centerB.cross(bitangent)
	linear := k.batch("inverseMass").get().add(k.batch("inverseMass").at(1).get())
	along := linear.add(coupling(k, alongA, alongA, alongB, alongB))
	both := coupling(k, alongA, acrossA, alongB, acrossB)
	across := linear.add(coupling(k, acrossA, acrossA, acrossB, acrossB))
	scale := along.mul(across).sub(both.mul(both)).reciprocal()
	k.batch("dragMass").set(across.mul(scale), both.mul(scale).neg(), along.mul(scale))
}

// solve stops points from closing more than their gap, and springs overlaps apart.
func solve(k *kernel) {
	p := k.pair()
	k.eachPoint(func() {
		separation, zero, mass := k.row("separation").get(), k.tuning("zero"), k.row("mass").get()
		bias := separation.above(zero, separation.mul(k.tuning("rate")), separation.mul(k.tuning("stiffness")).max(k.tuning("escape")))
		mass = separation.above(zero, mass, mass.mul(k.tuning("massScale")))
		leak := separation.above(zero, zero, k.row("impulse").get().mul(k.tuning("impulseScale")))
		p.lessen(p.partingAtPoint().add(bias).mul(mass).add(leak))
	})
	p.finish()
}

// relax follows a move. It measures the separations, takes back the speed that the springs added, and applies friction.
func relax(k *kernel) {
	shift := k.body("b", "Move").sub(k.body("a", "Move")).dot(k.batch("normal").vector())
	turnA, turnB := k.body("a", "Turn"), k.body("b", "Turn")
	p := k.pair()
	load, twistLoad := k.variable(k.tuning("zero")), k.variable(k.tuning("zero"))
	k.eachPoint(func() {
		separation := k.row("start").get().add(k.atPoint(shift, turnA, turnB))
		k.row("separation").set(separation)
		bias := separation.max(k.tuning("zero")).mul(k.tuning("rate"))
		p.lessen(p.partingAtPoint().add(bias).mul(k.row("mass").get()))
		impulse := k.row("impulse").get()
		k.row("total").add(impulse)
		load.add(impulse)
		twistLoad.add(impulse.mul(k.row("lever").get()))
	})
	p.finish(friction(p, load.get().mul(k.batch("friction").get()), twistLoad.get().mul(k.batch("friction").get())))
}

func friction(p *pair, dragLimit, twistLimit value) vector {
	spinA, spinB := p.spinA.vector(), p.spinB.vector()
	slip := p.velocityB.add(spinB.cross(p.batch("centerB").vector())).sub(p.velocityA.add(spinA.cross(p.batch("centerA").vector())))
	slipAlong, slipAcross := slip.dot(p.batch("tangent").vector()), slip.dot(p.batch("bitangent").vector())
	mass, oldAlong, oldAcross := p.batch("dragMass").vector(), p.batch("drag").get(), p.batch("drag").at(1).get()
	along := oldAlong.sub(mass[0].mul(slipAlong).add(mass[1].mul(slipAcross)))
	across := oldAcross.sub(mass[1].mul(slipAlong).add(mass[2].mul(slipAcross)))
	size := along.mul(along).add(across.mul(across)).sqrt().max(p.tuning("tiny"))
	share := dragLimit.div(size).min(p.tuning("one"))
	along, across = along.mul(share), across.mul(share)

	oldTwist := p.batch("twist").get()
	twist := oldTwist.sub(spinB.sub(spinA).dot(p.batch("normal").vector()).mul(p.batch("twistMass").get())).min(twistLimit).max(twistLimit.neg())
	linear := p.rub(along.sub(oldAlong), across.sub(oldAcross), twist.sub(oldTwist))
	p.batch("drag").set(along, across)
	p.batch("twist").set(twist)
	return linear
}

// bounce sends points that struck during the step apart again.
func bounce(k *kernel) {
	_, restitution := k.vectorAndFloat("manifolds", "Manifold", "Offset", "Restitution")
	startA, scaleA := k.vectorAndFloat("a", "Body", "StartVelocity", "GravityScale")
	startB, scaleB := k.vectorAndFloat("b", "Body", "StartVelocity", "GravityScale")
	before := startB.sub(startA).dot(k.batch("normal").vector())
	pull := scaleA.sub(scaleB).mul(cell{k, place{"Tuning", "gravity", 0}}.vector().dot(k.batch("normal").vector()))
	spinA, spinB := k.body("a", "StartSpin"), k.body("b", "StartSpin")
	p := k.pair()
	k.eachPoint(func() {
		zero, approach := k.tuning("zero"), k.atPoint(before, spinA, spinB)
		mass := k.tuning("bounceSpeed").above(approach, k.row("mass").get(), zero)
		mass = restitution.above(zero, k.row("total").get().above(zero, mass, zero), zero)
		// Gravity speeds the points up over the gap that was left at the start of the step.
		speed := approach.mul(approach).add(pull.add(pull).mul(k.row("start").get())).max(zero).sqrt()
		// This impulse is no guess for the next step, so it counts in the total alone.
		total := k.row("total").get()
		change := p.partingAtPoint().sub(restitution.mul(speed)).mul(mass).min(total).neg()
		k.row("total").add(change)
		p.push(change)
	})
	p.finish()
}

// store writes separations and impulses back to the manifolds.
func store(k *kernel) {
	drag := k.batch("tangent").vector().times(k.batch("drag").get()).add(k.batch("bitangent").vector().times(k.batch("drag").at(1).get()))
	k.scatter(vectorQuad("manifolds", "Manifold", "Drag", "Twist"), drag[0], drag[1], drag[2], k.batch("twist").get())
	k.eachPoint(func() {
		all := quad{"manifolds", "Point", append(pointImpulses.fields[:3:3], "Spare")}
		k.scatter(all, k.row("separation").get(), k.row("impulse").get(), k.row("total").get(), k.tuning("zero"))
	})
}
