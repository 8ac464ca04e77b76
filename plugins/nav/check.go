package nav

import (
	"fmt"

	"rengine/engine"
	"rengine/engine/fmath"
)

const (
	// mostDistance is how far from the origin anything may be, in metres along each axis.
	mostDistance = 16384
	// mostSpeed bounds walking, shoves and falls, in metres a second.
	mostSpeed = 50
	mostValue = 1e6
)

func within(v fmath.Vec3, limit float32) bool {
	return fmath.Abs(v.X) <= limit && fmath.Abs(v.Y) <= limit && fmath.Abs(v.Z) <= limit
}

func between(value, low, high float32) bool { return value >= low && value <= high }

// refuse reports something that cannot be used, and what is done about it.
func (s *simulation) refuse(entity engine.Entity, cause error, remedy string) {
	if s.predicting {
		return
	}
	reason := fmt.Sprintf("%v; %s", cause, remedy)
	s.refused.Send(Refused{entity, reason})
	if entity == 0 {
		s.log.Warn("nav: " + reason)
	} else {
		s.log.Warn("nav: "+reason, "entity", entity)
	}
}

// sound is the quick test that mend has nothing to do.
func (a *Agent) sound() bool {
	signed := fmath.Abs(a.TurnRate) + fmath.Abs(a.Lift) + fmath.Abs(a.Escape) + fmath.Abs(a.GravityScale) + size(a.Drive) + size(a.Shoved) + size(a.Velocity)
	return signed+a.Acceleration+a.Reach+a.Weight <= mostValue && a.Acceleration >= 0 && a.Reach >= 0 && a.Weight >= 0 &&
		between(a.Speed, 0, mostSpeed) && within(a.Goal, mostDistance)
}

func size(v fmath.Vec3) float32 { return fmath.Abs(v.X) + fmath.Abs(v.Y) + fmath.Abs(v.Z) }

// mend resets each of an agent's fields that cannot be used.
func (s *simulation) mend(entity engine.Entity, a *Agent) {
	for _, field := range []struct {
		name      string
		value     *float32
		low, high float32
	}{
		{"Agent.Speed", &a.Speed, 0, mostSpeed}, {"Agent.Acceleration", &a.Acceleration, 0, mostValue},
		{"Agent.TurnRate", &a.TurnRate, -mostValue, mostValue}, {"Agent.Reach", &a.Reach, 0, mostValue}, {"Agent.Lift", &a.Lift, -mostValue, mostValue},
		{"Agent.Weight", &a.Weight, 0, mostValue}, {"Agent.Escape", &a.Escape, -mostValue, mostValue},
		{"Agent.GravityScale", &a.GravityScale, -mostValue, mostValue},
	} {
		if err := checkRanges(limit{field.name, *field.value, field.low, field.high}); err != nil {
			s.refuse(entity, err, "it is set to its default")
			*field.value = 0
		}
	}
	s.mendVector(entity, "Agent.Drive", &a.Drive, mostValue, "it is set to zero")
	s.mendVector(entity, "Agent.Shoved", &a.Shoved, mostValue, "it is set to zero")
	s.mendVector(entity, "Agent.Velocity", &a.Velocity, mostValue, "it is set to zero")
	if s.mendVector(entity, "Agent.Goal", &a.Goal, mostDistance, "the agent stops") {
		a.Stop()
	}
}

func (s *simulation) mendVector(entity engine.Entity, name string, v *fmath.Vec3, limit float32, remedy string) (mended bool) {
	if within(*v, limit) {
		return false
	}
	s.refuse(entity, fmt.Errorf("%s is %v, and each part must be from %v to %v", name, *v, -limit, limit), remedy)
	*v = fmath.Vec3{}
	return true
}
