package importer

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"rengine/engine/asset"
	"rengine/internal/assetid"
	"rengine/internal/cook"
	"rengine/internal/flat"
	"rengine/internal/soundcodec"
)

// Info describes a model, an image or a sound. Its JSON form is what `rengine asset info --json` prints.
type Info struct {
	File string `json:"file"`
	Kind string `json:"kind"` // "model", "texture" or "sound"
	*ModelInfo
	*TextureInfo
	*SoundInfo
	CookedBytes int      `json:"cookedBytes"`
	Warnings    []string `json:"warnings"`
}

// ModelInfo counts triangles, lines, points and vertices as they are placed: a mesh on two nodes counts twice.
type ModelInfo struct {
	Triangles    int           `json:"triangles"`
	Lines        int           `json:"lines"`
	Points       int           `json:"points"`
	Vertices     int           `json:"vertices"`
	Parts        int           `json:"parts"`
	Meshes       int           `json:"meshes"`
	Nodes        int           `json:"nodes"`
	Min          [3]float32    `json:"min"`
	Max          [3]float32    `json:"max"`
	Materials    []string      `json:"materials"`
	Textures     []TextureInfo `json:"textures"`
	Skins        int           `json:"skins"`
	Joints       []string      `json:"joints"`
	MorphTargets []string      `json:"morphTargets"`
	Clips        []ClipInfo    `json:"clips"`
	Cameras      int           `json:"cameras"`
	Lights       int           `json:"lights"`
}

// TextureInfo is the size of an image in pixels.
type TextureInfo struct {
	Width  int `json:"width"`
	Height int `json:"height"`
}

// SoundInfo describes a sound as it is cooked.
type SoundInfo struct {
	Seconds  float32 `json:"seconds"`
	Rate     int     `json:"rate"`
	Channels int     `json:"channels"`
}

// ClipInfo describes an animation.
type ClipInfo struct {
	Name    string  `json:"name"`
	Seconds float32 `json:"seconds"`
}

// Describe imports a file, in a project or not, and writes nothing.
func Describe(file string) (*Info, error) {
	folder, name, err := cook.OpenFile(file, nil, Cookers()...)
	if err != nil {
		return nil, err
	}
	cooked, warnings, err := folder.Cook(name)
	if err != nil {
		return nil, err
	}
	info := &Info{File: file, Kind: cooked.Kind, CookedBytes: len(cooked.Data), Warnings: append([]string{}, warnings...)}
	if cooked.Kind == "texture" {
		texture, err := flat.Decode[asset.Texture](cooked.Data)
		if err != nil {
			return nil, err
		}
		info.TextureInfo = &TextureInfo{texture.Width, texture.Height}
		return info, nil
	}
	if cooked.Kind == soundcodec.Kind {
		sound, err := soundcodec.Parse(cooked.Data)
		if err != nil {
			return nil, err
		}
		info.SoundInfo = &SoundInfo{sound.Seconds(), sound.Rate, sound.Channels}
		return info, nil
	}
	if cooked.Kind == "data" || cooked.Kind == "font" {
		return nil, fmt.Errorf("%s loads as it is, so there is nothing to describe", file)
	}
	model, err := flat.Decode[asset.Model](cooked.Data)
	if err != nil {
		return nil, err
	}
	info.ModelInfo = describeModel(model)
	return info, nil
}

func describeModel(m *asset.Model) *ModelInfo {
	low, high := m.Bounds.Min, m.Bounds.Max
	info := &ModelInfo{
		Parts: len(m.Parts), Meshes: len(m.Meshes), Nodes: len(m.Nodes), Skins: len(m.Skins), Cameras: len(m.Cameras), Lights: len(m.Lights),
		Min: [3]float32{low.X, low.Y, low.Z}, Max: [3]float32{high.X, high.Y, high.Z},
		Materials: []string{}, Textures: []TextureInfo{}, Clips: []ClipInfo{}, Joints: jointNames(m), MorphTargets: targetNames(m),
	}
	for _, part := range m.Parts {
		_, index := assetid.Part(part.Mesh.ID)
		mesh := &m.Meshes[index]
		info.Vertices += len(mesh.Positions)
		*[...]*int{&info.Triangles, &info.Lines, &info.Points}[mesh.Topology] += len(mesh.Indices) / (3 - int(mesh.Topology))
	}
	for _, material := range m.Materials {
		info.Materials = append(info.Materials, material.Name)
	}
	for _, texture := range m.Textures {
		info.Textures = append(info.Textures, TextureInfo{texture.Width, texture.Height})
	}
	for _, clip := range m.Clips {
		info.Clips = append(info.Clips, ClipInfo{clip.Name, clip.Duration})
	}
	return info
}

func jointNames(m *asset.Model) []string {
	names, seen := []string{}, map[int]bool{}
	for _, skin := range m.Skins {
		for _, joint := range skin.Joints {
			if !seen[joint] {
				names, seen[joint] = append(names, m.Nodes[joint].Name), true
			}
		}
	}
	return names
}

func targetNames(m *asset.Model) []string {
	names, seen := []string{}, map[string]bool{}
	for i := range m.Meshes {
		for index, target := range m.Meshes[i].Targets {
			if key := fmt.Sprint(index, " ", target.Name); !seen[key] {
				names, seen[key] = append(names, target.Name), true
			}
		}
	}
	return names
}

// Print writes the description as a table, or as JSON.
func (info *Info) Print(to io.Writer, asJSON bool) error {
	if !asJSON {
		_, err := io.WriteString(to, info.String())
		return err
	}
	encoder := json.NewEncoder(to)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(info)
}

// String returns the description as a table, leaving out what the file has none of.
func (info *Info) String() string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	row := func(label string, count int, details ...string) {
		if count > 0 || label == "triangles" {
			fmt.Fprintf(table, "  %s\t%d%s\n", label, count, list(details))
		}
	}
	fmt.Fprintf(table, "%s: %s\n", info.File, info.Kind)
	if t := info.TextureInfo; t != nil {
		fmt.Fprintf(table, "  size\t%d x %d pixels\n", t.Width, t.Height)
	}
	if s := info.SoundInfo; s != nil {
		fmt.Fprintf(table, "  length\t%.2f s\n  rate\t%d Hz\n  channels\t%d\n", s.Seconds, s.Rate, s.Channels)
	}
	if m := info.ModelInfo; m != nil {
		fmt.Fprintf(table, "  size\t%.4g x %.4g x %.4g m\n", m.Max[0]-m.Min[0], m.Max[1]-m.Min[1], m.Max[2]-m.Min[2])
		row("triangles", m.Triangles)
		row("lines", m.Lines)
		row("points", m.Points)
		row("vertices", m.Vertices)
		row("meshes", m.Meshes)
		row("nodes", m.Nodes)
		row("materials", len(m.Materials), each(m.Materials, quote)...)
		row("textures", len(m.Textures), each(m.Textures, func(t TextureInfo) string { return fmt.Sprintf("%d x %d", t.Width, t.Height) })...)
		row("joints", len(m.Joints), each(m.Joints, quote)...)
		row("morph targets", len(m.MorphTargets), each(m.MorphTargets, quote)...)
		row("clips", len(m.Clips), each(m.Clips, func(c ClipInfo) string { return fmt.Sprintf("%q %.2f s", c.Name, c.Seconds) })...)
		row("cameras", m.Cameras)
		row("lights", m.Lights)
	}
	fmt.Fprintf(table, "  cooked\t%d KiB\n", (info.CookedBytes+1023)/1024)
	_ = table.Flush() // a Builder does not fail
	for _, warning := range info.Warnings {
		fmt.Fprintf(&text, "warning: %s\n", warning)
	}
	return text.String()
}

func quote(name string) string {
	if name == "" {
		return ""
	}
	return fmt.Sprintf("%q", name)
}

func each[T any](items []T, describe func(T) string) (texts []string) {
	for _, item := range items {
		if text := describe(item); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

func list(details []string) string {
	const most = 8
	switch {
	case len(details) == 0:
		return ""
	case len(details) > most:
		return fmt.Sprintf(": %s and %d more (--json lists all)", strings.Join(details[:most], ", "), len(details)-most)
	}
	return ": " + strings.Join(details, ", ")
}
