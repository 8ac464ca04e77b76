package glsl

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"rengine/internal/shaderformat"
)

const (
	maxMaterialSize = 256 << 10
	userFile        = "user.glsl" // the name by which mesh.vert and mesh.frag include it
)

// Material compiles a user's material shader into the engine's own, and returns
// its cooked form. Errors start with name and the line.
func Material(name string, file []byte) ([]byte, error) {
	source, err := readSource(name, file)
	if err != nil {
		return nil, err
	}
	functions, err := outline(name, source)
	if err != nil {
		return nil, err
	}
	if len(functions) == 0 {
		return nil, fmt.Errorf("%s:1: a material shader needs `void surface(inout Surface s)`, `void vertex(inout Vertex v)` or both", name)
	}
	folder, err := os.MkdirTemp("", "rengine-shader-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	if err := writeHost(folder); err != nil {
		return nil, err
	}
	var vertex []byte
	surface, hasSurface := functions["surface"]
	if _, ok := functions["vertex"]; ok {
		// surface may use what only fragments have, such as discard.
		vertexSource := bytes.Clone(source)
		blank(vertexSource[surface.start:surface.end])
		if vertex, err = compileStage(folder, name, "mesh.vert", vertexSource); err != nil {
			return nil, err
		}
	}
	if !hasSurface {
		source = []byte("void surface(inout Surface s) {}")
	}
	fragment, err := compileStage(folder, name, "mesh.frag", source, "FRAGMENT")
	if err != nil {
		return nil, err
	}
	return shaderformat.Pack(vertex, fragment), nil
}

func compileStage(folder, name, stage string, source []byte, defines ...string) ([]byte, error) {
	if err := os.WriteFile(filepath.Join(folder, userFile), append(slices.Clip(source), '\n'), 0o644); err != nil {
		return nil, err
	}
	code, err := Compile(folder, stage, append(defines, "USER_SHADER")...)
	if failure, ok := errors.AsType[Failure](err); ok {
		return nil, explain(name, string(failure), bytes.Count(bytes.TrimSpace(source), []byte("\n"))+1)
	}
	return code, err
}

var diagnostic = regexp.MustCompile(`(?m)^ERROR: (\S+):(\d+): (?:'' ?: +)?(.*?)\s*$`)

// explain rewrites the compiler's errors to name the user's file.
func explain(name, output string, lastLine int) error {
	var lines []string
	for _, match := range diagnostic.FindAllStringSubmatch(output, -1) {
		line, message := match[2], strings.Join(strings.Fields(strings.Replace(match[3], "' :", "':", 1)), " ")
		if strings.HasPrefix(message, "compilation terminated") {
			continue
		}
		if filepath.Base(match[1]) != userFile {
			if len(lines) > 0 {
				break // it only follows from the user's error
			}
			line, message = strconv.Itoa(lastLine), message+" (in the engine's code that follows; check your functions' signatures, and your macros)"
		}
		lines = append(lines, fmt.Sprintf("%s:%s: %s", name, line, message))
	}
	if len(lines) == 0 {
		return fmt.Errorf("%s: %s", name, strings.TrimSpace(output))
	}
	return errors.New(strings.Join(lines, "\n"))
}
