package solver

import (
	"rengine/engine/fmath"
	"rengine/plugins/physics/internal/lanes"
	"rengine/plugins/physics/internal/shape"
)

// A joint has up to maxLocks rows that it holds at zero together, and then these.
const (
	maxLocks = 6
	springAt = iota + maxLocks - 1
	motorAt
	lowerAt
	upperAt
	swingAt
	rowCount
)

// row is one direction in which a joint measures and pushes.
type row struct {
	linear, armBase, armBody vec
	value, mass              float32
}

// activeJoint is a joint during a step.
type activeJoint struct {
	*Joint
	base, body  *lanes.Body
	locks       [maxLocks]row
	lockCount   int
	factors     [maxLocks][maxLocks]float32 // L D Lᵀ of the locks' coupling, with 1/D on the diagonal
	free, swing row
	total       row
	lever       vec // from the body's centre of mass to its anchor
	substep     float32
	failed      bool
}

// build works out a joint's rows where the bodies now are.
func (w *World) build(j *activeJoint) {
	pose := func(id ID, anchor vec, frame fmath.Quat) (lever, point vec, rotation fmath.Quat) {
		s, m := &w.solids[id], &w.motions[id]
		if s.geometry != nil {
			anchor = anchor.Sub(s.geometry.Center)
		}
		rotation = turned(w.bodies[id].Rotation, m.Turn)
		lever = rotation.Rotate(anchor)
		return lever, m.Move.Add(lever), rotation.Mul(frame)
	}
	leverBase, pointBase, turnBase := pose(j.Base, j.baseAnchor, j.baseFrame)
	lever, point, turn := pose(j.Body, j.Anchor, j.bodyFrame)
	gap := w.solids[j.Body].center.Sub(w.solids[j.Base].center).Add(point.Sub(pointBase))
	j.lever, j.lockCount, j.free, j.swing = lever, 0, row{}, row{}
	j.buildRows(leverBase, gap, turnBase, turn)
	j.factor()
	if j.Measure = j.free.value; j.Flags&Limited != 0 || j.MotorForce > 0 || j.Frequency > 0 {
		j.unlock(&j.free)
	}
	if j.Kind == Ball && j.Swing > 0 {
		j.unlock(&j.swing)
	}
}

func (j *activeJoint) buildRows(leverBase, gap vec, turnBase, turn fmath.Quat) {
	base, axis, relative := shape.NewFrame(vec{}, turnBase), turn.Rotate(fmath.Right()), turnBase.Inverse().Mul(turn)
	if relative.W < 0 {
		relative = fmath.Quat(fmath.Vec4(relative).Neg())
	}
	if j.Kind == Slider {
		leverBase = leverBase.Add(gap)
	}
	along := func(direction vec) row {
		return row{linear: direction, armBase: leverBase.Cross(direction), armBody: j.lever.Cross(direction), value: gap.Dot(direction)}
	}
	about := func(axis vec, angle float32) row { return row{armBase: axis, armBody: axis, value: angle} }
	twist := func() float32 {
		middle := float32((j.Min + j.Max) / 2) // an angle wraps as far from the limits as it can
		return middle + fmath.WrapAngle(float32(2*fmath.Atan2(relative.X, relative.W))-middle)
	}
	if j.Kind <= Hinge {
		j.lock(along(vec{X: 1}), along(vec{Y: 1}), along(vec{Z: 1}))
	}
	switch j.Kind {
	case Ball:
		j.free = about(base.X.Add(axis).Scale(1/max(1+base.X.Dot(axis), 0.1)), twist())
		j.swing = about(base.X.Cross(axis).Normalize(), base.X.AngleTo(axis))
	case Hinge:
		j.lock(about(axis.Cross(base.Y), axis.Dot(base.Y)), about(axis.Cross(base.Z), axis.Dot(base.Z)))
		j.free = about(base.X, twist())
	case Slider:
		j.lock(along(base.Y), along(base.Z))
		j.free = along(base.X)
	case Distance, Spring:
		if j.free = along(gap.Normalize()); j.Kind == Distance && j.Flags&Limited == 0 && j.Frequency == 0 {
			j.lock(j.free)
			j.locks[0].value -= j.target()
		}
	}
	if j.Kind == Fixed || j.Kind == Slider {
		j.lock(about(base.X, relative.X+relative.X), about(base.Y, relative.Y+relative.Y), about(base.Z, relative.Z+relative.Z))
	}
}

func (j *activeJoint) lock(rows ...row) { j.lockCount += copy(j.locks[j.lockCount:], rows) }

func (j *Joint) target() float32 {
	if j.Kind >= Distance && j.Target == 0 {
		return j.length
	}
	return j.Target
}

// coupling returns how much a unit impulse on one row changes the speed of another.
func (j *activeJoint) coupling(a, b *row) float32 {
	return float32((j.base.InverseMass+j.body.InverseMass)*a.linear.Dot(b.linear)) + j.base.Turning(a.armBase).Dot(b.armBase) + j.body.Turning(a.armBody).Dot(b.armBody)
}

// inverseIfFirm returns 1/rest, or zero where the rows before took nearly all of a row's whole coupling.
func inverseIfFirm(rest, whole float32) float32 {
	if rest > 1e-6*whole && rest > 1e-30 {
		return 1 / rest
	}
	return 0
}

func (j *activeJoint) factor() {
	for i := range j.lockCount {
		var scaled [maxLocks]float32
		f, whole := &j.factors[i], j.coupling(&j.locks[i], &j.locks[i])
		rest := whole
		for k := range i {
			scaled[k] = j.coupling(&j.locks[i], &j.locks[k])
			for m := range k {
				scaled[k] -= float32(scaled[m] * j.factors[k][m])
			}
			f[k] = float32(scaled[k] * j.factors[k][k])
			rest -= float32(f[k] * scaled[k])
		}
		f[i] = inverseIfFirm(rest, whole)
	}
}

// impulsesFor turns changes in the locks' speeds into the impulses that make them.
func (j *activeJoint) impulsesFor(x *[maxLocks]float32) {
	for i := range j.lockCount {
		for k := range i {
			x[i] -= float32(j.factors[i][k] * x[k])
		}
	}
	for i := j.lockCount - 1; i >= 0; i-- {
		x[i] = float32(x[i] * j.factors[i][i])
		for k := i + 1; k < j.lockCount; k++ {
			x[i] -= float32(j.factors[k][i] * x[k])
		}
	}
}

// unlock adds to a row the reaction of the locks, so that a motor turns a door about its hinge in one go.
func (j *activeJoint) unlock(r *row) {
	var shares [maxLocks]float32
	whole := j.coupling(r, r)
	for i := range j.lockCount {
		shares[i] = j.coupling(r, &j.locks[i])
	}
	j.impulsesFor(&shares)
	for i, share := range shares[:j.lockCount] {
		lock := &j.locks[i]
		r.linear, r.armBase, r.armBody = r.linear.Sub(lock.linear.Scale(share)), r.armBase.Sub(lock.armBase.Scale(share)), r.armBody.Sub(lock.armBody.Scale(share))
	}
	r.mass = inverseIfFirm(j.coupling(r, r), whole)
}
