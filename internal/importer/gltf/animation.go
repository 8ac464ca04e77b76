package gltf

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"rengine/engine/asset"
)

var (
	properties = map[string]asset.Property{
		"translation": asset.TrackPosition, "rotation": asset.TrackRotation, "scale": asset.TrackScale, "weights": asset.TrackWeights,
	}
	interpolations = map[string]asset.Interpolation{"": asset.Linear, "LINEAR": asset.Linear, "STEP": asset.Step, "CUBICSPLINE": asset.Cubic}
)

func (im *importer) animations() error {
	names := clipNames(im.doc.Animations)
	return each("animations", im.doc.Animations, func(i int, a *animation) error {
		clip := asset.Clip{Name: names[i]}
		err := each("channels", a.Channels, func(_ int, c *channel) error { return im.channel(a, c, &clip) })
		im.Model.Clips = append(im.Model.Clips, clip)
		return err
	})
}

// clipNames makes up a name for a clip that has none, or an earlier one's, since a player chooses by name.
func clipNames(animations []animation) []string {
	names, taken := make([]string, len(animations)), map[string]bool{}
	for i, a := range animations {
		if !taken[a.Name] {
			names[i], taken[a.Name] = a.Name, true
		}
	}
	for i := range names {
		if names[i] == "" {
			names[i] = "clip" + strconv.Itoa(i)
			for taken[names[i]] {
				names[i] += "_"
			}
		}
	}
	return names
}

func (im *importer) channel(a *animation, c *channel, clip *asset.Clip) error {
	property, known := properties[c.Target.Path]
	if c.Target.Node == nil || !known {
		return nil // it belongs to an extension
	}
	index, nodeErr := item("nodes", im.nodeIndex, *c.Target.Node)
	s, samplerErr := item("samplers", a.Samplers, c.Sampler)
	if err := errors.Join(nodeErr, samplerErr); err != nil {
		return err
	}
	width := [...]int{3, 4, 3, len(im.Model.Nodes[*index].Weights)}[property]
	if width == 0 {
		im.Warn("clip %q changes the morph weights of a node that has none", brief(clip.Name))
		return nil
	}
	track := asset.Track{Node: *index, Property: property}
	if err := im.keys(s, width, &track); err != nil {
		return fmt.Errorf("samplers[%d]: %w", c.Sampler, err)
	}
	clip.Tracks, clip.Duration = append(clip.Tracks, track), max(clip.Duration, track.Times[len(track.Times)-1])
	if property != asset.TrackWeights {
		return nil
	}
	// Instances follow their node's transform as its children, but each has weights of its own.
	for _, track.Node = range im.instanced[*index] {
		if err := im.Spend(16+len(track.Times)+len(track.Values), 4); err != nil {
			return err
		}
		clip.Tracks = append(clip.Tracks, track)
	}
	return nil
}

func (im *importer) keys(s *keySampler, width int, track *asset.Track) error {
	interpolation, known := interpolations[s.Interpolation]
	if !known {
		return fmt.Errorf("interpolation is %q, and must be LINEAR, STEP or CUBICSPLINE", brief(s.Interpolation))
	}
	times, err := im.finiteNumbers(s.Input, "SCALAR")
	if err != nil {
		return fmt.Errorf("input: %w", err)
	}
	if !slices.IsSorted(times.values) {
		return fmt.Errorf("input: the times in accessors[%d] do not rise", s.Input)
	}
	values, err := im.finiteNumbers(s.Output, [...]string{"VEC3", "VEC4", "VEC3", "SCALAR"}[track.Property])
	if err != nil {
		return fmt.Errorf("output: %w", err)
	}
	if interpolation == asset.Cubic {
		width *= 3
	}
	if want := times.count() * width; len(values.values) != want {
		return fmt.Errorf("output: accessors[%d] has %d elements, and %d times need %d", s.Output, values.count(), times.count(), want/values.width)
	}
	track.Interpolation, track.Times, track.Values = interpolation, times.values, values.values
	return nil
}
