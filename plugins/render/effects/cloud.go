package effects

import (
	"slices"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/render/internal/snapshot"
)

const (
	earthGravity = 9.81
	// huge bounds a user's speeds and distances, so that no product of them overflows.
	huge = 1e6
)

// A cloud is the living particles of one emitter or burst.
type cloud struct {
	emitter   Emitter // in bounds, and without its slices
	curves    curves
	place     engine.Transform
	particles []particle

	owed   float32 // a fraction of a birth
	active bool    // it has had its Count
	seen   bool    // its entity is there in this frame
}

type particle struct {
	position, velocity fmath.Vec3
	age                float32 // from 0 to 1
	ageing             float32 // each second
	scale              float32
	angle, spin        float32
	seed               float32
}

func bounded(v fmath.Vec3) fmath.Vec3 {
	return fmath.V3(within(v.X, -huge, huge), within(v.Y, -huge, huge), within(v.Z, -huge, huge))
}

func (c *cloud) set(e *Emitter) {
	c.curves.set(e.Size, e.Color, 0.2)
	c.emitter = *e
	e = &c.emitter
	e.Size, e.Color, e.Extent, e.Wind = nil, nil, bounded(e.Extent), bounded(e.Wind)
	for _, signed := range [...]*float32{&e.Speed, &e.Gravity, &e.Swirl, &e.Floor} {
		*signed = within(*signed, -huge, huge)
	}
	for _, positive := range [...]*float32{&e.Rate, &e.Drag, &e.Turbulence, &e.Spin, &e.Glow, &e.Stretch} {
		*positive = within(*positive, 0, huge)
	}
	e.Life, e.Vary, e.Bounce = max(positiveOr(e.Life, 1), 1e-3), within(e.Vary, 0, 0.95), within(e.Bounce, 0, 1)
	e.Spread, e.Hollow, e.Frames = within(e.Spread, 0, 180), within(e.Hollow, 0, 180), min(max(e.Frames, 1), 16)
}

// emit adds particles that were born evenly over the last seconds, on the way from a place to the cloud's.
func (c *cloud) emit(count int, from fmath.Vec3, seconds float32, random *fmath.Rand) {
	e := &c.emitter
	vary := func() float32 { return 1 + e.Vary*random.Range(-1, 1) }
	widest, narrowest := fmath.Cos(fmath.Radians(max(e.Spread, e.Hollow))), fmath.Cos(fmath.Radians(e.Hollow))
	turn := random.Float32()
	for i := range count {
		// Steps of the golden angle leave no gap in a ring, however few there are.
		sin, cos := fmath.SinCos(fmath.Tau * fmath.Mod(turn+0.618034*float32(i%1000)+0.1*random.Float32(), 1))
		up := fmath.Lerp(widest, narrowest, random.Float32())
		out := fmath.Sqrt(max(1-up*up, 0))
		p := particle{
			velocity: c.place.Rotation.Rotate(fmath.V3(out*cos, up, out*sin)).Scale(e.Speed * vary()),
			ageing:   1 / (e.Life * vary()), scale: vary(), spin: e.Spin * random.Range(-1, 1), seed: random.Range(0, 64),
		}
		if e.Spin > 0 || e.Texture.ID == 0 && (e.Sprite == Puff || e.Sprite == Chip) {
			p.angle = random.Range(0, fmath.Tau)
		}
		ago := (float32(i) + 0.5) / float32(count)
		p.position = c.place.Position.Lerp(from, ago).Add(p.velocity.Scale(ago * seconds))
		if e.Speed < 0 {
			p.position = p.position.Sub(p.velocity.Scale(1 / p.ageing))
		}
		if e.Extent != (fmath.Vec3{}) {
			p.position = p.position.Add(c.place.Rotation.Rotate(inBall(random).Mul(e.Extent)))
		}
		p.age = min(ago*seconds*p.ageing, 1)
		c.particles = append(c.particles, p)
	}
}

func inBall(random *fmath.Rand) fmath.Vec3 {
	for {
		if p := fmath.V3(random.Range(-1, 1), random.Range(-1, 1), random.Range(-1, 1)); p.LengthSquared() <= 1 {
			return p
		}
	}
}

// carry moves the particles as the cloud has moved from a place.
func (c *cloud) carry(from engine.Transform) {
	turn := c.place.Rotation.Mul(from.Rotation.Inverse())
	for i := range c.particles {
		p := &c.particles[i]
		p.position, p.velocity = c.place.Position.Add(turn.Rotate(p.position.Sub(from.Position))), turn.Rotate(p.velocity)
	}
}

// advance moves the particles on, and drops the dead.
func (c *cloud) advance(delta float32) {
	e := &c.emitter
	keep := fmath.Exp(-e.Drag * delta)
	push := e.Wind.Scale(1 - keep).Add(fmath.V3(0, -earthGravity*e.Gravity*delta, 0))
	centre, floor, gust := c.place.Position, c.place.Position.Y-e.Floor, e.Turbulence*delta
	sin, cos := fmath.SinCos(e.Swirl * delta)
	alive := 0
	for i := range c.particles {
		p := &c.particles[i]
		if p.age += p.ageing * delta; !(p.age < 1) {
			continue
		}
		before := p.velocity
		p.velocity = before.Scale(keep).Add(push)
		if gust > 0 {
			phase := p.seed + p.age
			p.velocity = p.velocity.Add(fmath.V3(wave(phase+0.3*p.position.Y), wave(1.3*phase+0.3*p.position.Z), wave(1.7*phase+0.3*p.position.X)).Scale(gust))
		}
		p.position = p.position.Add(before.Add(p.velocity).Scale(delta / 2))
		p.angle += p.spin * delta
		if sin != 0 {
			x, z, v := p.position.X-centre.X, p.position.Z-centre.Z, p.velocity
			p.position.X, p.position.Z = centre.X+x*cos+z*sin, centre.Z+z*cos-x*sin
			p.velocity.X, p.velocity.Z = v.X*cos+v.Z*sin, v.Z*cos-v.X*sin
		}
		if e.Bounce > 0 && p.position.Y < floor && p.velocity.Y < 0 {
			slide := (1 + e.Bounce) / 2
			p.position.Y, p.velocity, p.spin = floor, p.velocity.Mul(fmath.V3(slide, -e.Bounce, slide)), p.spin*slide
		}
		if alive != i {
			c.particles[alive] = *p
		}
		alive++
	}
	c.particles = c.particles[:alive]
}

// wave is a triangle wave from -1 to 1 with a period of 1.
func wave(x float32) float32 { return 4*fmath.Abs(x-fmath.Floor(x)-0.5) - 1 }

func (c *cloud) draw(to []snapshot.Particle) []snapshot.Particle {
	e := &c.emitter
	sprite, finish, frames := float32(min(e.Sprite, Star)), finishOf(e.Unlit, e.Additive), float32(e.Frames*e.Frames)
	if e.Texture.ID != 0 {
		sprite = -float32(e.Frames)
	}
	if e.Flat {
		finish += snapshot.Level
	}
	first := len(to)
	to = slices.Grow(to, len(c.particles))[:first+len(c.particles)]
	for i := range c.particles {
		p, out := &c.particles[i], &to[first+i]
		out.Position, out.Radius, out.Streak, out.Angle = p.position, p.scale*c.curves.radius(p.age), p.velocity.Scale(e.Stretch), p.angle
		out.Color, out.Sprite, out.Seed, out.Glow, out.Finish = c.curves.color(p.age), sprite, p.seed, e.Glow, finish
		if sprite < 0 {
			out.Seed = min(p.age*frames, frames-1)
		} else if e.Sprite == Puff {
			out.Seed += p.age // so that it rolls
		}
	}
	return to
}
