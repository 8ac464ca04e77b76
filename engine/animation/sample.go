package animation

import (
	"rengine/engine/asset"
	"rengine/engine/fmath"
)

// local is a node relative to its parent.
type local struct {
	position fmath.Vec3
	rotation fmath.Quat
	scale    fmath.Vec3
	weights  []float32
}

// skeleton is every node of a model.
type skeleton []local

func newSkeleton(model *asset.Model) skeleton {
	s := make(skeleton, len(model.Nodes))
	for i := range s {
		s[i].weights = make([]float32, len(model.Nodes[i].Weights))
	}
	return s
}

func (s skeleton) rest(model *asset.Model) {
	for i := range s {
		node := &model.Nodes[i]
		s[i].position, s[i].rotation, s[i].scale = node.Position, node.Rotation, node.Scale
		copy(s[i].weights, node.Weights)
	}
}

func (s skeleton) set(from skeleton) {
	for i := range s {
		s[i].position, s[i].rotation, s[i].scale = from[i].position, from[i].rotation, from[i].scale
		copy(s[i].weights, from[i].weights)
	}
}

// mix moves l the part t of the way to another.
func (l *local) mix(to *local, t float32) {
	l.position, l.scale = l.position.Lerp(to.position, t), l.scale.Lerp(to.scale, t)
	if l.rotation != to.rotation {
		l.rotation = slerp(l.rotation, to.rotation, t)
	}
	for i, weight := range to.weights {
		l.weights[i] = fmath.Lerp(l.weights[i], weight, t)
	}
}

// add applies the part t of the change between two others.
func (l *local) add(from, to *local, t float32) {
	l.position = l.position.Add(to.position.Sub(from.position).Scale(t))
	l.scale = l.scale.Add(to.scale.Sub(from.scale).Scale(t))
	if from.rotation != to.rotation {
		l.rotation = l.rotation.Mul(fmath.QuatIdentity().Slerp(from.rotation.Inverse().Mul(to.rotation), t))
	}
	for i := range l.weights {
		l.weights[i] += float32((to.weights[i] - from.weights[i]) * t)
	}
}

func (s skeleton) mix(to skeleton, t float32) {
	for i := range s {
		s[i].mix(&to[i], t)
	}
}

// play sets what a clip animates, and leaves the rest. A nil clip animates nothing.
func (s skeleton) play(clip *asset.Clip, time float32) {
	if clip == nil {
		return
	}
	for i := range clip.Tracks {
		track := &clip.Tracks[i]
		node, at := &s[track.Node], locate(track.Times, time)
		var v [4]float32
		switch track.Property {
		case asset.TrackPosition:
			at.sample(track, v[:3])
			node.position = fmath.V3(v[0], v[1], v[2])
		case asset.TrackScale:
			at.sample(track, v[:3])
			node.scale = fmath.V3(v[0], v[1], v[2])
		case asset.TrackWeights:
			at.sample(track, node.weights)
		case asset.TrackRotation:
			node.rotation = at.rotation(track)
		}
	}
}

// span is a moment between two keys. Outside the keys, both are the nearest one.
type span struct {
	from, to    int
	t, duration float32
}

func locate(times []float32, time float32) span {
	low, high := 0, len(times)-1
	if !(time > times[low]) {
		return span{}
	}
	if time >= times[high] {
		return span{from: high, to: high}
	}
	for high-low > 1 {
		if middle := (low + high) / 2; times[middle] <= time {
			low = middle
		} else {
			high = middle
		}
	}
	duration := times[high] - times[low]
	return span{low, high, (time - times[low]) / duration, duration}
}

func (s span) sample(track *asset.Track, out []float32) {
	width, values := len(out), track.Values
	switch track.Interpolation {
	case asset.Step:
		copy(out, values[s.from*width:])
	case asset.Linear:
		for i := range out {
			out[i] = fmath.Lerp(values[s.from*width+i], values[s.to*width+i], s.t)
		}
	case asset.Cubic: // a Hermite curve, whose tangents are given per second
		from, to, t, rest := values[3*s.from*width:], values[3*s.to*width:], s.t, 1-s.t
		arrived := float32(t * t * (3 - t - t))
		leaving, arriving := float32(t*rest*rest*s.duration), float32(t*t*rest*s.duration)
		for i := range out {
			out[i] = fmath.Lerp(from[width+i], to[width+i], arrived) + float32(leaving*from[2*width+i]) - float32(arriving*to[i])
		}
	}
}

func (s span) rotation(track *asset.Track) fmath.Quat {
	if track.Interpolation == asset.Linear {
		return slerp(quat(track.Values[4*s.from:]), quat(track.Values[4*s.to:]), s.t)
	}
	var v [4]float32
	s.sample(track, v[:])
	return quat(v[:]).Normalize()
}

func quat(v []float32) fmath.Quat { return fmath.Quat{X: v[0], Y: v[1], Z: v[2], W: v[3]} }

// slerp is Quat.Slerp without its trigonometry for turns of up to 36 degrees, as
// between keys. It goes along the chord, at a pace corrected to within 0.001 degrees.
func slerp(from, to fmath.Quat, t float32) fmath.Quat {
	a, b := fmath.Vec4(from), fmath.Vec4(to)
	cos := a.Dot(b)
	if cos < 0 {
		b, cos = b.Neg(), -cos
	}
	if cos < 0.95 || cos > 1.001 {
		return from.Normalize().Slerp(to.Normalize(), t)
	}
	t += float32(t * (t - 1) * (t - 0.5) * (1 - cos) * (2.0 / 3))
	return fmath.Quat(a.Lerp(b, t)).Normalize()
}
