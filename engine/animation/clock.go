package animation

import (
	"rengine/engine/asset"
	"rengine/engine/fmath"
)

// maxLaps bounds the events of a frame in which a short clip loops many times.
const maxLaps = 4

// clock is the progress of one clip.
type clock struct {
	clip  *asset.Clip
	time  float32
	once  bool
	fresh bool // it has just been started or moved, so a marker at its very time counts
}

func orOne(speed float32) float32 {
	if speed == 0 {
		return 1
	}
	return speed
}

// advance moves the clock by step seconds, and appends the events that it passes.
func (c *clock) advance(step float32, markers []Marker, events []Event) []Event {
	if c.clip == nil || step == 0 || !fmath.IsFinite(step) {
		return events
	}
	start, end := float32(0), c.clip.Duration
	if step < 0 {
		start, end = end, start
	}
	if !fmath.IsFinite(c.time) || c.fresh && c.time == 0 {
		c.time = start
	}
	c.time = c.wrap(c.time)
	if c.once && c.time == end && !c.fresh {
		return events
	}
	for lap := 0; lap < maxLaps; lap++ {
		left := end - c.time
		if fmath.Abs(step) < fmath.Abs(left) {
			return c.pass(c.time+step, markers, events)
		}
		events = c.pass(end, markers, events)
		if c.once {
			return append(events, Event{c.clip.Name, Ended})
		}
		if c.clip.Duration == 0 { // a still pose
			return events
		}
		events = append(events, Event{c.clip.Name, Looped})
		c.time, c.fresh, step = start, true, step-left
	}
	c.time, c.fresh = c.wrap(start+step), false
	return events
}

func (c *clock) wrap(time float32) float32 {
	if c.once || c.clip.Duration == 0 || time >= 0 && time <= c.clip.Duration {
		return fmath.Clamp(time, 0, c.clip.Duration)
	}
	return fmath.Mod(time, c.clip.Duration)
}

// pass moves the clock to a time within the clip, and appends the markers on the way in the order met.
func (c *clock) pass(to float32, markers []Marker, events []Event) []Event {
	from, direction := c.time, fmath.Sign(to-c.time)
	for reached := c.fresh; ; reached = true {
		next := to
		for _, marker := range markers {
			if marker.Clip != c.clip.Name {
				continue
			}
			if reached && marker.Time == from {
				events = append(events, Event{marker.Clip, marker.Name})
			}
			if (marker.Time-from)*direction > 0 && (next-marker.Time)*direction > 0 {
				next = marker.Time
			}
		}
		if from == to {
			c.time, c.fresh = to, false
			return events
		}
		from = next
	}
}
