package view

import (
	"errors"
	"slices"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/plugins/terrain"
)

// The minimap's pictures.
var (
	groundTexture = asset.Named[asset.Texture]("generated/minimap/ground")
	fogTexture    = asset.Named[asset.Texture]("generated/minimap/fog")
)

const (
	chartWidth = 128 // texels
	// chartWork is about the most texels that are painted in a frame, which an interpreted game can afford.
	chartWork   = 1024
	fogInterval = 0.25 // seconds
)

// Chart is the presentation resource that keeps the minimap's pictures up to date.
type Chart struct {
	// Drawn and Fogged say that each picture exists.
	Drawn, Fogged bool

	mapHash uint64
	pixels  []byte
	heights []float32
	// stale has the first texel of each row that is to be painted again, and the one after the last.
	stale   [][2]int
	fogWait float32
}

func addChart(app *engine.App, assets *asset.Server) {
	engine.PresentationResource(app, Chart{})
	during(app, isShown, engine.Run(func(f *engine.Frame, c *Chart, seat Seat, volume terrain.Volume, ground terrain.View, changes engine.Events[terrain.Changed]) error {
		if !volume.Exists() {
			return nil
		}
		if seat.Jumped || c.mapHash != volume.MapHash() || c.stale == nil {
			c.reset(volume)
		}
		for _, change := range changes.All() {
			c.touch(volume.Bounds(), change.Bounds)
		}
		return errors.Join(c.paint(assets, volume, ground.ScarColor), c.paintFog(assets, ground, f.Delta))
	}))
}

func (c *Chart) reset(volume terrain.Volume) {
	across, down := volume.Columns()
	rows := max(chartWidth*down/across, 1)
	if c.mapHash != volume.MapHash() || len(c.stale) != rows {
		c.mapHash, c.pixels, c.heights, c.stale = volume.MapHash(), make([]byte, 4*chartWidth*rows), make([]float32, chartWidth*rows), make([][2]int, rows)
	}
	c.touch(volume.Bounds(), volume.Bounds())
}

// touch marks the part of the whole that has changed.
func (c *Chart) touch(whole, part fmath.AABB) {
	scale := chartWidth / whole.Size().X
	low, high := part.Min.Sub(whole.Min).Scale(scale), part.Max.Sub(whole.Min).Scale(scale)
	first, end := max(fmath.ToInt(low.X), 0), min(fmath.ToInt(high.X)+2, chartWidth)
	for z := max(fmath.ToInt(low.Z), 0); z < min(fmath.ToInt(high.Z)+2, len(c.stale)); z++ {
		if was := c.stale[z]; was[1] > 0 {
			c.stale[z] = [2]int{min(first, was[0]), max(end, was[1])}
		} else {
			c.stale[z] = [2]int{first, end}
		}
	}
}

func (c *Chart) paint(assets *asset.Server, volume terrain.Volume, scar fmath.Color) error {
	var materials []terrain.Material
	var spans []terrain.Span
	across, down := volume.Columns()
	for z, work := 0, 0; z < len(c.stale) && work < chartWork; z++ {
		for x := c.stale[z][0]; x < c.stale[z][1]; x++ {
			if work++; materials == nil {
				materials = volume.Materials()
			}
			color, top := ink, terrain.Span{}
			if spans = volume.Spans(x*across/chartWidth, z*down/len(c.stale), spans[:0]); len(spans) > 0 {
				top = spans[len(spans)-1]
				if color = materials[top.Material-1].TopColor; top.Scar {
					color = scar
				} else if color.A == 0 {
					color = materials[top.Material-1].Color
				}
			}
			c.set(x, z, color, top.Top, top.Top/volume.Bounds().Size().Y)
		}
		c.stale[z] = [2]int{}
	}
	if materials == nil {
		return nil
	}
	c.Drawn = true
	return asset.Set(assets, groundTexture, &asset.Texture{Width: chartWidth, Height: len(c.stale), Pixels: slices.Clone(c.pixels)})
}

// set paints a texel: lighter for the share of the map's height that it reaches, and lit from the top left.
func (c *Chart) set(x, z int, color fmath.Color, height, share float32) {
	i, light := z*chartWidth+x, 0.62+0.8*share
	if c.heights[i] = height; x > 0 && z > 0 {
		light += fmath.Clamp(0.1*(height-c.heights[i-chartWidth-1]), -0.3, 0.25)
	}
	for channel, part := range [4]float32{color.R * light, color.G * light, color.B * light, 1} {
		c.pixels[4*i+channel] = byte(fmath.ToInt(255 * fmath.Clamp(part, 0, 1)))
	}
}

func (c *Chart) paintFog(assets *asset.Server, ground terrain.View, delta float32) error {
	if c.fogWait -= delta; c.fogWait > 0 || len(ground.Fog) == 0 {
		return nil
	}
	c.fogWait, c.Fogged = fogInterval, true
	pixels := make([]byte, 4*len(ground.Fog))
	for i, level := range ground.Fog {
		pixels[4*i+3] = level/3 + level/8
	}
	return asset.Set(assets, fogTexture, &asset.Texture{Width: int(ground.FogWidth), Height: len(ground.Fog) / int(ground.FogWidth), Pixels: pixels})
}
