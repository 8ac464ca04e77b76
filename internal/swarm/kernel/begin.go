package kernel

import "rengine/engine/fmath"

// drowsy is the Still of a body that was woken, so that it soon sleeps again if nothing moves it.
const drowsy = SleepTicks - 10

// Apply carries out one command.
func (w *World) Apply(index uint32) {
	c := &w.Commands[index]
	b := &w.Bodies[c.Slot]
	c.Left = b.Position
	c.LeftRadius = 0
	if c.Actions&(Reset|SetTraits|SetPose) != 0 && b.Traits.Flags&HitsBodies != 0 {
		c.LeftRadius = b.Traits.Radius + Padding
	}
	if c.Actions&Reset != 0 {
		w.Bodies[c.Slot] = Body{Generation: c.Generation}
	}
	if c.Actions&SetTraits != 0 {
		b.Traits = c.Traits
	}
	if c.Actions&SetPose != 0 {
		b.Position = flushed(c.Position)
		b.Rotation = turned(c.Rotation, vec3{})
		b.Anchor = b.Position
		b.AnchorRotation = b.Rotation
		b.Owned = 0
	}
	if c.Actions&SetVelocity != 0 {
		b.Velocity = flushed(capped(c.Velocity, MaxSpeed))
	}
	if c.Actions&SetSpin != 0 {
		b.Spin = flushed(capped(c.Spin, MaxSpin))
	}
	if c.Actions&Shove != 0 {
		turn := b.Rotation.Rotate(conjugate(b.Rotation).Rotate(c.AngularImpulse).Mul(b.Traits.InverseInertia))
		b.Velocity = hastened(b.Velocity, c.Impulse.Scale(b.Traits.InverseMass), MaxSpeed)
		b.Spin = hastened(b.Spin, turn, MaxSpin)
	}
	if c.Actions != Read {
		b.Still = 0
	}
}

func hastened(velocity, change vec3, limit float32) vec3 {
	return flushed(capped(velocity.Add(inBox(change, splat(1e9))), limit))
}

// Selects reports whether a project's shader is to see a body.
func (w *World) Selects(i uint32) bool {
	return w.Bodies[i].Generation != 0 && w.Bodies[i].Traits.Layer&w.Step.Layers != 0
}

func finite(x float32) bool { return floatBits(x)&0x7f800000 != 0x7f800000 }

// Force pushes a body for a tick, unless the force is not finite.
func (w *World) Force(i uint32, newtons vec3) {
	if !finite(newtons.X) || !finite(newtons.Y) || !finite(newtons.Z) {
		return
	}
	b := &w.Bodies[i]
	change := inBox(newtons, splat(1e12)).Scale(float32(b.Traits.InverseMass * TickTime))
	if b.Still >= SleepTicks {
		if overlap(change, splat(1e-3)) {
			return
		}
		b.Still = drowsy
	}
	b.Velocity = hastened(b.Velocity, change, MaxSpeed)
}

// Prepare starts a body's tick, and puts it in the grid.
func (w *World) Prepare(i uint32) {
	b := &w.Bodies[i]
	bounds := &w.Bounds[i]
	w.Movers[i] = Mover{}
	bounds.Cell = 0
	if b.Generation == 0 {
		return
	}
	extent := b.Traits.Half
	if b.Traits.Flags&IsBox != 0 {
		axes := basisOf(b.Rotation)
		extent = axes.X.Abs().Scale(extent.X).Add(axes.Y.Abs().Scale(extent.Y)).Add(axes.Z.Abs().Scale(extent.Z))
	}
	// Bodies look only a little way ahead for each other, which keeps the cells small.
	ahead := inBox(b.Velocity.Scale(TickTime/2), splat(float32(b.Traits.Radius*0.125)))
	w.Bounds[i] = Bounds{
		Center: flushed(b.Position.Add(ahead)), Extent: extent.Add(ahead.Abs()).Add(splat(Padding)),
		Radius: b.Traits.Radius + norm(ahead) + Padding, Layer: b.Traits.Layer, Mask: b.Traits.Mask,
	}
	if b.Still >= SleepTicks && (w.Step.WakeAll != 0 || w.nearMovingPart(i)) {
		b.Still = drowsy
	}
	if b.Still >= SleepTicks {
		bounds.Asleep = 1
	} else {
		w.rouse(i)
	}
	if b.Traits.Flags&HitsBodies != 0 {
		cell := cellAt(w.column(bounds.Center.X), w.column(bounds.Center.Y), w.column(bounds.Center.Z))
		bounds.Cell = cell + 1
		bounds.Next = atomicExchange(&w.Cells[cell].Head, i+1|bounds.Asleep*asleepLink)
		atomicAdd(&w.Cells[cell].Count, 1)
	}
}

// column is positive, so that differences and masks need no care.
func (w *World) column(x float32) uint32 {
	scaled := float32(x * w.Step.CellsPerMetre)
	whole := truncate(scaled)
	if scaled < float32(whole)-tiny {
		whole--
	}
	return uint32(whole + 1<<24)
}

func cellAt(x, y, z uint32) uint32 {
	return (y%gridHeight*gridWidth+z%gridWidth)*gridWidth + x%gridWidth
}

// rouse fills in the Mover of a body that takes part in this tick.
func (w *World) rouse(i uint32) {
	b := &w.Bodies[i]
	m := &w.Movers[i]
	m.Velocity = b.Velocity.Scale(b.Traits.Keep)
	m.Spin = b.Spin.Scale(b.Traits.KeepSpin)
	m.InverseMass = b.Traits.InverseMass
	m.Gain = w.Step.Gravity.Scale(float32(b.Traits.GravityScale * stepTime))
	m.Diagonal = b.Traits.InverseInertia
	if b.Traits.Flags&IsBox != 0 {
		axes := basisOf(b.Rotation)
		x := axes.X.Scale(b.Traits.InverseInertia.X)
		y := axes.Y.Scale(b.Traits.InverseInertia.Y)
		z := axes.Z.Scale(b.Traits.InverseInertia.Z)
		m.Diagonal = x.Mul(axes.X).Add(y.Mul(axes.Y)).Add(z.Mul(axes.Z))
		m.Skew = cycled(x.Mul(cycled(axes.X)).Add(y.Mul(cycled(axes.Y))).Add(z.Mul(cycled(axes.Z))))
		m.Whirl = float32(fmath.Sqrt(b.Spin.Dot(b.Spin)+tiny) * b.Traits.Radius * TickTime)
	}
}

func (w *World) nearMovingPart(i uint32) bool {
	low := w.Bounds[i].Center.Sub(w.Bounds[i].Extent)
	high := w.Bounds[i].Center.Add(w.Bounds[i].Extent)
	at := uint32(0)
	for at < w.Step.MovingNodes {
		node := &w.Nodes[2*w.Step.Moving+at]
		if !ordered(node.Min, high) || !ordered(low, node.Max) {
			at = node.Skip
			continue
		}
		if node.Part != 0 && w.Parts[w.Step.Moving+node.Part-1].Moving != 0 {
			return true
		}
		at++
	}
	return false
}

// Follow finishes a command once the grid stands: it wakes what leant on a body that has gone.
func (w *World) Follow(index uint32) {
	c := &w.Commands[index]
	w.Movers[c.Slot].Asked = c.Actions & Read
	if c.LeftRadius == 0 {
		return
	}
	// A body that has gone may have been far larger than the cells are now.
	if c.LeftRadius > 4*w.Step.Reach {
		for j := uint32(0); j < w.Step.Bodies; j++ {
			w.wakeNear(j, c.Left, c.LeftRadius)
		}
		return
	}
	reach := c.LeftRadius + w.Step.Reach
	for y := w.column(c.Left.Y - reach); y <= w.column(c.Left.Y+reach); y++ {
		for z := w.column(c.Left.Z - reach); z <= w.column(c.Left.Z+reach); z++ {
			for x := w.column(c.Left.X - reach); x <= w.column(c.Left.X+reach); x++ {
				for link := w.firstIn(cellAt(x, y, z)); link != 0; link = w.Bounds[link&^asleepLink-1].Next {
					w.wakeNear(link&^asleepLink-1, c.Left, c.LeftRadius)
				}
			}
		}
	}
}

func (w *World) wakeNear(j uint32, center vec3, radius float32) {
	other := &w.Bounds[j]
	if other.Cell != 0 && other.Asleep != 0 && overlap(other.Center.Sub(center), other.Extent.Add(splat(radius))) {
		atomicExchange(&w.Movers[j].Woken, 1)
	}
}
