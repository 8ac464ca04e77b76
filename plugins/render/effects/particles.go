package effects

import (
	"slices"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/plugins/render/internal/snapshot"
)

// An emitter or trail that moves further than longestLeap metres in a frame was put there, and leaves nothing on the way.
const longestLeap = 10

// particles keeps a cloud for each emitter and burst.
type particles struct {
	clock
	assets   *asset.Server
	random   fmath.Rand
	clouds   []*cloud // oldest first
	byEntity map[engine.Entity]*cloud
	spare    []*cloud
	// wanted counts the living, and those refused in this frame.
	living, wanted, limit int
}

func (p *particles) update(f *engine.Frame, world *snapshot.World, settings Settings, queue Queue, emitters engine.Query[placedRow[Emitter]]) {
	if len(p.clouds)+len(queue.bursts)+len(world.Effects.Clouds)+emitters.Count() == 0 {
		return
	}
	delta := p.step(f)
	p.living, p.limit = 0, min(settings.Particles, mostParticles)
	for _, c := range p.clouds {
		if c.seen = false; delta > 0 {
			c.advance(delta)
		}
		p.living += len(c.particles)
	}
	p.wanted = p.living
	// Bursts go first: under a full budget an impact matters more than a chimney.
	for i := range queue.bursts {
		b := &queue.bursts[i]
		if count := p.grant(int(b.emitter.Count)); count > 0 {
			c := p.newCloud(b.place)
			c.set(&b.emitter)
			c.emit(count, b.place.Position, 0, &p.random)
		}
	}
	for entity, row := range emitters.All() {
		p.follow(entity, &row.Value, engine.Transform(row.Place), delta)
	}
	p.sweep()
	p.draw(&world.Effects)
	f.Budget("particles", p.wanted, p.limit)
}

// grant returns how many of some births the budget allows.
func (p *particles) grant(count int) int {
	p.wanted += max(count, 0)
	count = max(min(count, p.limit-p.living), 0)
	p.living += count
	return count
}

func (p *particles) newCloud(place engine.Transform) *cloud {
	if len(p.spare) == 0 {
		p.spare = append(p.spare, new(cloud))
	}
	c := p.spare[len(p.spare)-1]
	p.spare, p.clouds = p.spare[:len(p.spare)-1], append(p.clouds, c)
	*c = cloud{place: place, particles: c.particles[:0]}
	return c
}

func (p *particles) follow(entity engine.Entity, emitter *Emitter, place engine.Transform, delta float32) {
	place.Rotation = place.Rotation.Normalize()
	c := p.byEntity[entity]
	if c == nil {
		c = p.newCloud(place)
		p.byEntity[entity] = c
	}
	from := c.place
	c.set(emitter)
	c.place, c.seen = place, true
	if emitter.Local && from != place {
		c.carry(from)
	}
	if emitter.Local || !(from.Position.Distance(place.Position) < longestLeap) {
		from = place
	}
	if emitter.Disabled {
		c.active = false
		return
	}
	// In the editor a burst repeats, so that it can be seen while it is tuned.
	if !c.active || len(c.particles) == 0 && p.app.Authoring() {
		c.active = true
		c.emit(p.grant(int(emitter.Count)), place.Position, 0, &p.random)
	}
	c.owed += c.emitter.Rate * delta
	births := int(c.owed)
	c.owed -= float32(births)
	c.emit(p.grant(births), from.Position, delta, &p.random)
}

// sweep lets go of the clouds that have neither an entity nor a particle.
func (p *particles) sweep() {
	const mostSpare, largestSpare = 256, 1024
	for entity, c := range p.byEntity {
		if !c.seen {
			delete(p.byEntity, entity)
		}
	}
	p.clouds = slices.DeleteFunc(p.clouds, func(c *cloud) bool {
		done := !c.seen && len(c.particles) == 0
		if done && len(p.spare) < mostSpare && cap(c.particles) <= largestSpare {
			p.spare = append(p.spare, c)
		}
		return done
	})
}

func (p *particles) draw(out *snapshot.Effects) {
	for i := range out.Clouds {
		out.Clouds[i].Particles = out.Clouds[i].Particles[:0]
	}
	for _, c := range p.clouds {
		ref, ready := texture(p.assets, c.emitter.Texture)
		if !ready || len(c.particles) == 0 {
			continue
		}
		at := slices.IndexFunc(out.Clouds, func(drawn snapshot.Cloud) bool { return drawn.Texture == ref })
		if at < 0 {
			at, out.Clouds = len(out.Clouds), append(out.Clouds, snapshot.Cloud{Texture: ref})
		}
		out.Clouds[at].Particles = c.draw(out.Clouds[at].Particles)
	}
	out.Clouds = slices.DeleteFunc(out.Clouds, func(drawn snapshot.Cloud) bool { return len(drawn.Particles) == 0 })
}
