package physics

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/internal/swarm"
	"rengine/internal/swarm/kernel"
)

const maxGPUForces = 32

// A watch ties a GPUCondition's entity to a bit, from a tick on. It is stored as it lies in memory.
type watch struct {
	Entity engine.Entity
	Since  uint64
}

var (
	errTooManyConditions = fmt.Errorf("there are already %d of GPUCondition, which is the limit", swarm.MaxConditions)
	errTooManyForces     = fmt.Errorf("there are already %d of GPUForce, which is the limit", maxGPUForces)
	errBadCondition      = errors.New("its GPUCondition has a value that is not finite")
	errBadForce          = errors.New("its GPUForce has no Shader, or Params that are not finite")
)

func allFinite(values ...fmath.Vec4) bool {
	return !slices.ContainsFunc(values, func(v fmath.Vec4) bool { return v.Sub(v) != fmath.Vec4{} })
}

// watch puts the conditions and forces in the batch. Those whose shaders have no twin are only for debris.
func (f *flock) watch(around *surroundings, b *bridge, isDebris bool) {
	for bit, w := range f.watches {
		if w.Entity != 0 && !around.conditions.Has(w.Entity) {
			f.watches[bit] = watch{}
		}
	}
	add := func(entity engine.Entity, handle asset.Handle[asset.Shader], shader swarm.Shader) {
		twin, known := b.twins[twinKey{handle.ID, shader.IsForce}]
		if !known && !isDebris {
			return
		}
		if shader.Name, shader.Twin = twin.path, twin.run; !known {
			shader.Name = "the shader of entity " + entity.String()
		}
		if f.solver.HasDriver() {
			if loaded, err := asset.Wait(b.cpu.library.assets, handle); err == nil {
				shader.Code = loaded.Data
			} else {
				shader.Missing = err
			}
		}
		f.batch.Shaders = append(f.batch.Shaders, shader)
	}
	for entity, c := range around.conditions.All() {
		if bit, err := f.addCondition(entity, &c); err != nil {
			around.refuse(entity, leftOutFor(err))
		} else if c.Shader.ID != 0 {
			add(entity, c.Shader, swarm.Shader{Params: c.Params, Layers: allIfNone(c.Layers), Bit: uint32(bit)})
		}
	}
	count := 0
	for entity, force := range around.forces.All() {
		if force.Shader.ID == 0 || !allFinite(force.Params) {
			around.refuse(entity, leftOutFor(errBadForce))
		} else if count++; count > maxGPUForces {
			around.refuse(entity, leftOutFor(errTooManyForces))
		} else {
			add(entity, force.Shader, swarm.Shader{IsForce: true, Params: force.Params, Layers: allIfNone(force.Layers)})
		}
	}
}

func (f *flock) addCondition(entity engine.Entity, c *GPUCondition) (bit int, err error) {
	if !allFinite(c.Params, c.Region.Min.Vec4(c.MinSpeed), c.Region.Max.Vec4(c.MaxSpeed)) {
		return 0, errBadCondition
	}
	if bit = slices.IndexFunc(f.watches[:], func(w watch) bool { return w.Entity == entity }); bit < 0 {
		if bit = slices.Index(f.watches[:], watch{}); bit < 0 {
			return 0, errTooManyConditions
		}
		f.watches[bit] = watch{entity, f.batch.Tick}
		f.batch.Forget |= 1 << bit
	}
	for len(f.batch.Conditions) <= bit {
		f.batch.Conditions = append(f.batch.Conditions, kernel.Condition{})
	}
	f.batch.Conditions[bit] = c.compiled()
	return bit, nil
}

// announce sends an event for each condition that a report fired, unless that has gone since.
func (f *flock) announce(s *seat, report *swarm.Report, tick uint64, send func(GPUEvent)) {
	for fired := report.Fired; fired != 0; fired &= fired - 1 {
		if w := f.watches[bits.TrailingZeros32(fired)]; w.Entity != 0 && w.Since <= tick {
			send(GPUEvent{w.Entity, s.Entity, tick, report.Position, report.Rotation, report.Velocity, report.Spin, report.Touched})
		}
	}
}
