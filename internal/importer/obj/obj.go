// Package obj imports Wavefront OBJ files and the MTL files that they name.
package obj

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/internal/importer/intake"
)

// corner is one use of a vertex. Its indices count from 1; zero is none.
type corner struct {
	position, uv, normal int32
	// smoothing parts the corners that have no normal: those with the same position and
	// smoothing share one. It is the number of the group, or else minus that of the face.
	smoothing int32
}

type batchKey struct {
	node     int
	material string
	topology asset.Topology
}

// batch is what becomes one mesh.
type batch struct {
	batchKey
	corners []corner
}

type importer struct {
	*intake.Import
	positions, normals []fmath.Vec3
	colors             []fmath.Vec4 // nil, or one for each position up to the last that has one
	uvs                []fmath.Vec2
	batches            []*batch
	byKey              map[batchKey]*batch
	nodes              map[string]int
	materials          map[string]int
	libraries          map[string]bool

	name, material   string
	smoothing, faces int32
	face             []corner
}

// Import reads the file at a project path, whose content is data.
func Import(files intake.Files, path string, data []byte) (*asset.Model, error) {
	if err := intake.CheckPointer(data); err != nil {
		return nil, err
	}
	im := &importer{
		Import: intake.New(files, path, len(data)),
		byKey:  map[batchKey]*batch{}, nodes: map[string]int{}, materials: map[string]int{}, libraries: map[string]bool{},
	}
	if err := eachStatement(path, data, im.statement); err != nil {
		return nil, err
	}
	if len(im.batches) == 0 {
		if len(im.positions) == 0 {
			return nil, errors.New("the file has no vertices or faces, so it is not an OBJ model")
		}
		return nil, errors.New("the file has vertices but no faces, lines or points; it may be cut short")
	}
	smooth := im.smoothNormals()
	for _, b := range im.batches {
		if err := im.place(b, smooth); err != nil {
			return nil, err
		}
	}
	return im.Finish()
}

func (im *importer) statement(keyword, rest string) error {
	switch keyword {
	case "v", "vt", "vn":
		return im.vertex(keyword, rest)
	case "f", "fo":
		return im.element(asset.Triangles, rest)
	case "l":
		return im.element(asset.Lines, rest)
	case "p":
		return im.element(asset.Points, rest)
	case "o", "g":
		im.name = rest
	case "usemtl":
		im.material = rest
	case "mtllib":
		return im.libraryList(rest)
	case "s":
		group, _ := strconv.ParseUint(uncommented(rest), 10, 31) // "off" is 0
		if im.smoothing = int32(group); strings.EqualFold(rest, "on") {
			im.smoothing = 1
		}
	case "curv", "curv2", "surf":
		im.Warn("free-form curves and surfaces are left out; export them as polygons")
	case "vp", "mg", "cstype", "deg", "bmat", "step", "parm", "trim", "hole", "scrv", "sp", "end", "con",
		"bevel", "c_interp", "d_interp", "lod", "usemap", "maplib", "shadow_obj", "trace_obj", "ctech", "stech":
	default:
		im.Warn("lines that begin with %.40q are not understood, and are left out", keyword)
	}
	return nil
}

var notANumber = regexp.MustCompile(`(?i)nan|#IND`)

func (im *importer) vertex(keyword, rest string) error {
	var n [7]float32
	least := 3
	if keyword == "vt" {
		least = 1
	}
	count, err := parseNumbers(rest, least, n[:])
	if err != nil && keyword == "vn" && notANumber.MatchString(rest) { // written for a degenerate face; it is derived instead
		n, err = [7]float32{}, nil
	}
	if err != nil {
		return err
	}
	switch keyword {
	case "vt":
		im.uvs = append(im.uvs, fmath.V2(n[0], 1-n[1])) // OBJ counts v from the bottom
	case "vn":
		im.normals = append(im.normals, fmath.V3(n[0], n[1], n[2]))
	default:
		if count >= 6 {
			for len(im.colors) < len(im.positions) {
				im.colors = append(im.colors, fmath.V4(1, 1, 1, 1))
			}
			im.colors = append(im.colors, vertexColor(fmath.V3(n[3], n[4], n[5])))
		}
		im.positions = append(im.positions, fmath.V3(n[0], n[1], n[2]))
	}
	return im.Spend(1, 56)
}

func vertexColor(c fmath.Vec3) fmath.Vec4 {
	if max(c.X, c.Y, c.Z) > 1.5 { // some scanners write bytes
		c = c.Scale(1.0 / 255)
	}
	return rgb(c.X, c.Y, c.Z).Linear()
}

func rgb(r, g, b float32) fmath.Color {
	return fmath.RGB(fmath.Clamp(r, 0, 1), fmath.Clamp(g, 0, 1), fmath.Clamp(b, 0, 1))
}

func (im *importer) element(topology asset.Topology, rest string) error {
	im.faces++
	im.face = im.face[:0]
	for rest = uncommented(rest); rest != ""; {
		var word string
		word, rest = cutWord(rest)
		c, err := im.corner(word)
		if err == nil {
			err = im.Spend(1, 3*32)
		}
		if err != nil {
			return err
		}
		im.face = append(im.face, c)
	}
	if least := 3 - int(topology); len(im.face) < least {
		return fmt.Errorf("the line has %d vertices, and needs %d", len(im.face), least)
	}
	b, err := im.batch(topology)
	switch topology {
	case asset.Triangles:
		b.corners = triangulate(b.corners, im.face, im.positions)
	case asset.Lines:
		for i := range len(im.face) - 1 {
			b.corners = append(b.corners, im.face[i], im.face[i+1])
		}
	default:
		b.corners = append(b.corners, im.face...)
	}
	return err
}

func (im *importer) corner(word string) (c corner, err error) {
	position, rest, _ := strings.Cut(word, "/")
	uv, normal, _ := strings.Cut(rest, "/")
	if c.position, err = index("vertex", position, len(im.positions)); err == nil && uv != "" {
		c.uv, err = index("texture coordinate", uv, len(im.uvs))
	}
	if err == nil && normal != "" {
		c.normal, err = index("normal", normal, len(im.normals))
	}
	if c.normal > 0 && im.normals[c.normal-1] == (fmath.Vec3{}) {
		c.normal = 0
	}
	if c.normal == 0 {
		if c.smoothing = im.smoothing; c.smoothing == 0 {
			c.smoothing = -im.faces
		}
	}
	return c, err
}

func index(what, text string, count int) (int32, error) {
	value, err := strconv.Atoi(text)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return 0, fmt.Errorf("%.40q is not the number of a %s", text, what)
	}
	if value < 0 {
		value += count + 1
	}
	if value < 1 || value > count {
		return 0, fmt.Errorf("%s %.40s is out of range: %d come before this line, counted from 1", what, text, count)
	}
	return int32(value), nil
}

func (im *importer) batch(topology asset.Topology) (*batch, error) {
	node, known := im.nodes[im.name]
	if !known {
		node, im.nodes[im.name] = len(im.Model.Nodes), len(im.Model.Nodes)
		im.Model.Nodes = append(im.Model.Nodes, asset.Node{
			Name: strings.Clone(im.name), Parent: -1, Rotation: fmath.QuatIdentity(), Scale: fmath.V3(1, 1, 1), Matrix: fmath.Mat4Identity(),
		})
	}
	key := batchKey{node, im.material, topology}
	if b := im.byKey[key]; b != nil {
		return b, im.Spend((len(im.name)+len(im.material))/8, 1) // finding it costs as much as its names
	}
	b := &batch{batchKey: key}
	im.byKey[key], im.batches = b, append(im.batches, b)
	return b, im.Spend(1, 1024+len(im.name)+len(im.material))
}
