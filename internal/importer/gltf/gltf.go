// Package gltf imports glTF 2.0, as .gltf or .glb.
//
// It refuses what is inconsistent, naming the part as the file's JSON does, such
// as "meshes[2].primitives[0]". It accepts breaches of the specification whose
// meaning is plain, since exporters commit them.
package gltf

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"rengine/engine/asset"
	"rengine/internal/importer/intake"
)

var supportedExtensions = []string{
	"EXT_mesh_gpu_instancing", "EXT_texture_webp", "KHR_lights_punctual", "KHR_materials_emissive_strength",
	"KHR_materials_pbrSpecularGlossiness", "KHR_materials_unlit", "KHR_mesh_quantization", "KHR_texture_transform",
}

// importer holds what has been made of a document so far. Its slices are indexed as the document's.
type importer struct {
	*intake.Import
	doc    document
	binary []byte // the second chunk of a .glb

	buffers   [][]byte
	floats    [][]float32
	images    []asset.Handle[asset.Texture]
	uvSets    [][2]int // for each material, the sets that become UVs and UVs2
	meshes    []importedMesh
	nodeIndex []int         // in the model, where parents come first
	instanced map[int][]int // by a node of the model, those that draw its mesh in its stead
	plain     int           // the default material; -1 until a primitive needs it
}

// Import reads the file at a project path, whose content is data.
func Import(files intake.Files, path string, data []byte) (*asset.Model, error) {
	im := &importer{Import: intake.New(files, path, len(data)), instanced: map[int][]int{}, plain: -1}
	if err := im.parse(data); err != nil {
		return nil, err
	}
	im.buffers = make([][]byte, len(im.doc.Buffers))
	im.floats = make([][]float32, len(im.doc.Accessors))
	im.images = make([]asset.Handle[asset.Texture], len(im.doc.Images))
	for _, step := range []func() error{
		im.checkVersion, im.checkExtensions, im.materials, im.allMeshes, im.nodes, im.skins, im.scene, im.animations,
	} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return im.Finish()
}

func (im *importer) checkVersion() error {
	switch about := im.doc.Asset; {
	case about == nil || about.Version == "":
		return fmt.Errorf("this is not a glTF file: it has no asset.version")
	case about.Version != "2" && !strings.HasPrefix(about.Version, "2."):
		return wrongVersion(about.Version)
	case about.MinVersion != "" && about.MinVersion != "2.0":
		return wrongVersion(about.MinVersion)
	}
	return nil
}

func wrongVersion(version string) error {
	return fmt.Errorf("the file is glTF version %s, and only 2.0 can be read; export it again", brief(version))
}

func (im *importer) checkExtensions() error {
	lacking := func(names []string) string {
		return brief(strings.Join(slices.DeleteFunc(slices.Clone(names), func(name string) bool {
			return slices.Contains(supportedExtensions, name)
		}), ", "))
	}
	if names := lacking(im.doc.ExtensionsRequired); names != "" {
		return fmt.Errorf("extensionsRequired: the file needs %s, which rengine does not support; export it without", names)
	}
	if names := lacking(im.doc.ExtensionsUsed); names != "" {
		im.Warn("drawn without %s, which rengine does not support", names)
	}
	return nil
}

// item returns an element of one of the document's arrays.
func item[T any](name string, list []T, index integer) (*T, error) {
	if index < 0 || int(index) >= len(list) {
		return nil, fmt.Errorf("%s[%d] is out of range: the file has %d", name, index, len(list))
	}
	return &list[index], nil
}

// each converts the elements of an array, and names the one that fails.
func each[T any](name string, list []T, convert func(int, *T) error) error {
	for i := range list {
		if err := convert(i, &list[i]); err != nil {
			return fmt.Errorf("%s[%d]: %w", name, i, err)
		}
	}
	return nil
}

// vector returns a property's numbers, or its default if it is absent.
func vector(name string, given []float32, standard ...float32) ([]float32, error) {
	if given == nil {
		return standard, nil
	}
	if len(given) != len(standard) {
		return standard, fmt.Errorf("%s has %d numbers, and must have %d", name, len(given), len(standard))
	}
	return given, nil
}

func or[T any](given *T, standard T) T {
	if given == nil {
		return standard
	}
	return *given
}

// brief makes a file's text safe and short enough for a message.
func brief(text string) string {
	if len(text) > 200 {
		text = strings.ToValidUTF8(text[:200], "") + "..."
	}
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' }) {
		return strconv.Quote(text)
	}
	return text
}
