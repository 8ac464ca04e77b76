package kernel

// restRadius is how far, in metres, any point of a body may stray while it counts as still.
const restRadius = 0.008

// Finish stores what a tick did to a body, and takes it out of the grid.
func (w *World) Finish(i uint32) {
	b := &w.Bodies[i]
	m := &w.Movers[i]
	if w.Bounds[i].Cell != 0 {
		w.Cells[w.Bounds[i].Cell-1] = Cell{}
	}
	b.First = m.First
	b.Owned = m.Owned
	if m.InverseMass == 0 {
		return
	}
	atomicAdd(&w.Counters[CountAwake], 1)
	from := regionAt(b.Position)
	b.Position = flushed(inBox(b.Position.Add(m.Moved), splat(MaxDistance)))
	to := regionAt(b.Position)
	m.Crossed = (from.X ^ to.X) | (from.Y ^ to.Y) | (from.Z ^ to.Z)
	b.Rotation = turned(b.Rotation, m.Turned)
	b.Velocity = flushed(m.Velocity)
	b.Spin = flushed(m.Spin)
	b.Touched = m.Touched
	swing := axisOf(product(b.Rotation, conjugate(b.AnchorRotation))).Scale(float32(2 * b.Traits.Radius))
	if b.Position.Sub(b.Anchor).LengthSquared()+swing.Dot(swing) > restRadius*restRadius {
		b.Anchor = b.Position
		b.AnchorRotation = b.Rotation
		b.Still = 0
	} else if b.Still == 0 || m.Touched != 0 && b.Traits.Flags&NeverSleeps == 0 {
		// Unrest spreads by one contact a tick, so a pile falls asleep all at once. A
		// body that slept alone would take its weight off the others, and stir them.
		b.Still = min(b.Still, SleepTicks-m.Restless) + 1
	}
	if b.Still >= SleepTicks {
		b.Velocity = vec3{}
		b.Spin = vec3{}
	}
}

// Hold records that a project's condition holds for a body.
func (w *World) Hold(i uint32) { w.Movers[i].Custom |= 1 << w.Step.Bit }

func (w *World) meets(i, bit uint32) bool {
	b := &w.Bodies[i]
	c := &w.Conditions[bit]
	if b.Traits.Layer&c.Layers == 0 || !ordered(c.Min, b.Position) || !ordered(b.Position, c.Max) {
		return false
	}
	speed := norm(b.Velocity)
	return speed >= c.MinSpeed && speed <= c.MaxSpeed && (c.Touching == 0 || b.Touched&c.Touching != 0) &&
		(c.Needs&NeedsSleep == 0 || b.Still >= SleepTicks) && (c.Needs&NeedsShader == 0 || w.Movers[i].Custom>>bit&1 != 0)
}

// Report tests a body's conditions, adds it to the digest, and writes what the CPU is to hear of it.
func (w *World) Report(i uint32) {
	b := &w.Bodies[i]
	if i == 0 {
		w.Counters[CountVersion] = ReportVersion
	}
	if b.Generation == 0 {
		return
	}
	met := uint32(0)
	for bit := uint32(0); bit < w.Step.Conditions; bit++ {
		if b.Traits.Flags&SendsEvents != 0 && w.meets(i, bit) {
			met |= 1 << bit
		}
	}
	fired := met &^ (b.Met &^ w.Step.Forget)
	b.Met = met
	w.digest(i)
	contents := uint32(0)
	if w.Movers[i].InverseMass != 0 {
		contents = b.Traits.Flags / SendsPose & (HasPose | HasVelocity)
	}
	if w.Movers[i].Crossed != 0 { // the CPU must know which tiles to send
		contents |= HasPose
	}
	if w.Movers[i].Asked != 0 {
		contents |= WasAsked
	}
	if fired != 0 || contents&WasAsked != 0 {
		contents |= HasPose | HasVelocity
	}
	if contents != 0 {
		w.write(i, fired, contents)
	}
}

func (w *World) write(i, fired, contents uint32) {
	b := &w.Bodies[i]
	if b.Still >= SleepTicks {
		contents |= IsAsleep
	}
	at := atomicAdd(&w.Counters[CountReportWords], ReportHead+7*(contents&HasPose)+3*(contents&HasVelocity))
	w.Reports[at] = i
	w.Reports[at+1] = b.Generation
	w.Reports[at+2] = fired
	w.Reports[at+3] = b.Touched
	w.Reports[at+4] = contents
	at += ReportHead
	if contents&HasPose != 0 {
		w.writeVector(at, b.Position)
		w.writeVector(at+3, axisOf(b.Rotation))
		w.Reports[at+6] = floatBits(b.Rotation.W)
		at += 7
	}
	if contents&HasVelocity != 0 {
		w.writeVector(at, b.Velocity)
		w.writeVector(at+3, b.Spin)
	}
}

func (w *World) writeVector(at uint32, v vec3) {
	w.Reports[at] = floatBits(v.X)
	w.Reports[at+1] = floatBits(v.Y)
	w.Reports[at+2] = floatBits(v.Z)
}

func stir(hash, word uint32) uint32 {
	hash = (hash ^ word) * 0x9e3779b1
	return hash ^ hash>>15
}

func stirVector(hash uint32, v vec3) uint32 {
	return stir(stir(stir(hash, floatBits(v.X)), floatBits(v.Y)), floatBits(v.Z))
}

// digest adds up hashes of the bodies. Their traits are left out, as the commands that set them are hashed.
func (w *World) digest(i uint32) {
	b := &w.Bodies[i]
	low := stir(stirVector(stirVector(stir(i, b.Generation), b.Position), axisOf(b.Rotation)), floatBits(b.Rotation.W))
	high := stirVector(stirVector(stirVector(stir(i, b.Still), b.Velocity), b.Spin), b.Anchor)
	high = stir(stir(stirVector(high, axisOf(b.AnchorRotation)), b.Met), b.Touched)
	for k := uint32(0); k < b.Owned; k++ {
		memory := &w.Memories[w.Step.Current+b.First+k]
		high = stir(high, memory.Key+memory.Feature)
		if memory.Feature != 0 {
			low = stir(stirVector(low, memory.Friction), floatBits(memory.Twist))
			high = stirVector(stir(high, floatBits(memory.Impulses[0])), vec3{X: memory.Impulses[1], Y: memory.Impulses[2], Z: memory.Impulses[3]})
		}
	}
	atomicAdd(&w.Counters[CountDigestLow], stir(low, high))
	atomicAdd(&w.Counters[CountDigestHigh], stir(high+1, low*3))
}
