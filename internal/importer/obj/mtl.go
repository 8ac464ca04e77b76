package obj

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"strconv"
	"strings"

	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/internal/cook"
)

// find looks for a file by the name that another gives it, and then by its last
// element alone, since exporters write paths of the machine that they ran on.
// A file that is merely missing is a warning, and gives "".
func (im *importer) find(from, name, without string) (string, error) {
	name = strings.ReplaceAll(strings.Trim(name, `"`), `\`, "/")
	if len(name) > 4096 {
		return "", fmt.Errorf("%.40q is too long for a path", name)
	}
	found, err := im.Beside(from, name)
	if err == nil {
		return found, nil
	}
	if found, err := im.Beside(from, path.Base(name)); err == nil {
		return found, nil
	}
	if errors.Is(err, cook.ErrOutside) {
		return "", err
	}
	im.Warn("%v; %s", err, without)
	return "", nil
}

var betweenLibraries = regexp.MustCompile(`(?i)\.mtl\s+`)

// libraryList reads the files of an mtllib line, whose names may hold spaces.
func (im *importer) libraryList(rest string) error {
	for name := range strings.SplitSeq(betweenLibraries.ReplaceAllString(rest, ".mtl\n"), "\n") {
		if name == "" || name[0] == '#' {
			return nil
		}
		found, err := im.find(im.Path, name, "its materials are plain white")
		if err == nil && found != "" && !im.libraries[found] {
			im.libraries[found] = true
			err = im.library(found)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// definition is a material while its lines are read.
type definition struct {
	*asset.Material
	file                 string
	roughness, dissolved bool // whether Pr and d, which outrank Ns and Tr, have been seen
}

func (im *importer) library(file string) error {
	data, err := im.Read(file)
	if err != nil {
		return err
	}
	var d definition
	return eachStatement(file, data, func(keyword, rest string) error {
		if keyword == "newmtl" {
			d = definition{Material: &im.Model.Materials[im.addMaterial(rest)], file: file}
			return im.Spend(1, 1024)
		}
		if d.Material == nil {
			im.Warn("%s: a %.40q line before the first newmtl is left out", file, keyword)
			return nil
		}
		if strings.HasPrefix(keyword, "map_") || keyword == "bump" || keyword == "norm" {
			return im.textureMap(&d, keyword, rest)
		}
		return d.factor(keyword, rest)
	})
}

func (im *importer) addMaterial(name string) int {
	material := asset.DefaultMaterial()
	material.Name = strings.Clone(name)
	im.materials[name], im.Model.Materials = len(im.Model.Materials), append(im.Model.Materials, material)
	return im.materials[name]
}

func (im *importer) findMaterial(name string) int {
	if index, known := im.materials[name]; known {
		return index
	}
	if name != "" && len(im.libraries) > 0 {
		im.Warn("no MTL file defines the material %.80q, so it is plain white", name)
	}
	return im.addMaterial(name)
}

func (d *definition) factor(keyword, rest string) error {
	switch keyword {
	case "kd", "ke", "d", "tr", "ns", "pr", "pm":
	default:
		return nil // the rest describe a lighting model that the renderer does not have
	}
	if word, after := cutWord(rest); word == "spectral" || word == "xyz" {
		return nil
	} else if word == "-halo" {
		rest = after
	}
	var n [3]float32
	count, err := parseNumbers(rest, 1, n[:])
	if count == 1 {
		n[1], n[2] = n[0], n[0]
	}
	switch unit := fmath.Clamp(n[0], 0, 1); {
	case keyword == "kd":
		d.BaseColor = rgb(n[0], n[1], n[2]).WithAlpha(d.BaseColor.A)
		d.uncover()
	case keyword == "ke":
		d.EmissiveStrength = max(1, n[0], n[1], n[2])
		d.Emissive = rgb(n[0]/d.EmissiveStrength, n[1]/d.EmissiveStrength, n[2]/d.EmissiveStrength)
		d.uncover()
	case keyword == "d":
		d.setAlpha(unit)
		d.dissolved = true
	case keyword == "tr" && !d.dissolved && unit < 1: // exporters disagree on whether 1 is clear or opaque
		d.setAlpha(1 - unit)
	case keyword == "ns" && !d.roughness:
		d.Roughness = fmath.Sqrt(fmath.Sqrt(2 / (max(n[0], 0) + 2))) // the highlight of the same width
	case keyword == "pr":
		d.Roughness, d.roughness = unit, true
	case keyword == "pm":
		d.Metallic = unit
	}
	return err
}

func (d *definition) setAlpha(alpha float32) {
	if d.BaseColor.A = alpha; alpha < 1 {
		d.AlphaMode = asset.AlphaBlend
	} else if d.AlphaMode == asset.AlphaBlend {
		d.AlphaMode = asset.AlphaOpaque
	}
}

// uncover makes a black factor white if it has a map, as exporters that write both intend.
func (d *definition) uncover() {
	if d.BaseColorMap.Texture.ID != 0 && d.BaseColor.WithAlpha(1) == rgb(0, 0, 0) {
		d.BaseColor = rgb(1, 1, 1).WithAlpha(d.BaseColor.A)
	}
	if d.EmissiveMap.Texture.ID != 0 && d.Emissive == rgb(0, 0, 0) {
		d.Emissive = rgb(1, 1, 1)
	}
}

// normalMapName tells a normal map from a height map, since exporters write both as bump maps.
var normalMapName = regexp.MustCompile(`(?i)norm|nrm|_nor|ddn|[_-]n\.`)

func (im *importer) textureMap(d *definition, keyword, rest string) error {
	textureMap, bumpScale, name := mapOptions(rest)
	var slot *asset.TextureMap
	switch bump := keyword == "bump" || keyword == "map_bump"; {
	case name == "" || name == ".":
		return nil
	case keyword == "map_kd":
		slot = &d.BaseColorMap
	case keyword == "map_ke":
		slot = &d.EmissiveMap
	case keyword == "norm" || keyword == "map_kn" || bump && normalMapName.MatchString(name):
		slot, d.NormalScale = &d.NormalMap, bumpScale
	case keyword == "map_d" && d.AlphaMode == asset.AlphaOpaque: // nearly always the base colour's own alpha
		d.AlphaMode = asset.AlphaMask
		return nil
	case bump || keyword == "map_pr" || keyword == "map_pm":
		im.Warn("%s: %s maps are left out; glTF carries a whole material", d.file, keyword)
		return nil
	default:
		return nil
	}
	found, err := im.find(d.file, name, "the material goes without it")
	if err != nil || found == "" {
		return err
	}
	switch extension := strings.ToLower(path.Ext(found)); extension {
	case ".tga", ".bmp", ".tif", ".tiff", ".dds", ".gif", ".psd", ".exr", ".hdr":
		im.Warn("%s: %s images cannot be read, so the material goes without it; save it as PNG", found, extension)
		return nil
	}
	textureMap.Texture, err = im.TextureFile(found)
	*slot = textureMap
	d.uncover()
	return err
}

// mapOptions reads the options that come before a map's file name.
func mapOptions(rest string) (m asset.TextureMap, bumpScale float32, name string) {
	offset, scale, bump := []float32{0, 0, 0}, []float32{1, 1, 1}, []float32{1}
	for strings.HasPrefix(rest, "-") {
		option, after := cutWord(rest)
		switch option {
		case "-o":
			rest = optionNumbers(after, offset)
		case "-s":
			rest = optionNumbers(after, scale)
		case "-bm":
			rest = optionNumbers(after, bump)
		case "-t", "-mm", "-boost", "-texres":
			rest = optionNumbers(after, make([]float32, 3))
		case "-clamp", "-blendu", "-blendv", "-cc", "-imfchan", "-type", "-colorspace":
			var value string
			if value, rest = cutWord(after); option == "-clamp" && value == "on" {
				m.Sampler.WrapU, m.Sampler.WrapV = asset.WrapClamp, asset.WrapClamp
			}
		default:
			rest = "./" + rest // a name that begins with a dash
		}
	}
	// The options count v from the bottom, as the OBJ file does.
	m.Offset, m.Scale = fmath.V2(offset[0], 1-scale[1]-offset[1]), fmath.V2(scale[0], scale[1])
	return m, bump[0], rest
}

func optionNumbers(text string, into []float32) (rest string) {
	for i := range into {
		word, after := cutWord(text)
		value, err := strconv.ParseFloat(word, 32)
		if err != nil || after == "" || !fmath.IsFinite(float32(value)) {
			break
		}
		into[i], text = float32(value), after
	}
	return text
}
