package glsl

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"

	"rengine/internal/cook"
	"rengine/shaders/physics"
)

// Numbers from the SPIR-V specification.
const (
	spirvHeaderWords = 5
	opDecorate       = 71
	noContraction    = 42
)

// rounding lists OpFNegate, OpFAdd, OpFSub, OpFMul, OpFDiv and OpVectorTimesScalar.
var rounding = []uint32{127, 129, 131, 133, 136, 142}

// CompileExact is Compile for a simulation shader: all its arithmetic is as if declared `precise`.
func CompileExact(folder, name string, defines ...string) ([]byte, error) {
	code, err := Compile(folder, name, defines...)
	if err != nil {
		return nil, err
	}
	word := func(index int) uint32 { return binary.LittleEndian.Uint32(code[4*index:]) }
	var marks []byte
	annotations := 0 // every shader has some, for its inputs
	for at := spirvHeaderWords; at < len(code)/4; at += int(word(at) >> 16) {
		switch op := word(at) & 0xffff; {
		case op == opDecorate && annotations == 0:
			annotations = at
		case slices.Contains(rounding, op):
			marks, _ = binary.Append(marks, binary.LittleEndian, []uint32{3<<16 | opDecorate, word(at + 2), noContraction})
		}
	}
	return slices.Insert(code, 4*annotations, marks...), nil
}

// ComputeCooker cooks a project's .comp files: forces and conditions for GPU bodies.
func ComputeCooker() cook.Cooker {
	return cook.Cooker{
		Kind:       "shader",
		Extensions: []string{".comp"},
		Key:        sync.OnceValue(func() string { return "compute 1 " + Digest(physics.Sources, "*") }),
		Cook:       func(job *cook.Job) ([]byte, error) { return Compute(job.Path, job.Data) },
	}
}

var (
	forceFunction     = regexp.MustCompile(`\bvec3\s+force\s*\(`)
	conditionFunction = regexp.MustCompile(`\bbool\s+condition\s*\(`)
	engineName        = regexp.MustCompile(`\b(world_|kernel_|gl_)\w*|\b(precise|shared|barrier)\b|#[ \t]*(version|include|extension)|\b(uniform|buffer|layout)\b`)
)

// Compute compiles a project's force or condition, and returns its cooked form. Errors start with name and the line.
func Compute(name string, file []byte) ([]byte, error) {
	source, err := readSource(name, file)
	if err != nil {
		return nil, err
	}
	line := func(offset int) int { return bytes.Count(source[:offset], []byte("\n")) + 1 }
	if at := engineName.FindIndex(source); at != nil {
		return nil, fmt.Errorf("%s:%d: remove `%s`: a physics shader is plain functions of one body and its params, which the engine completes and makes precise",
			name, line(at[0]), source[at[0]:at[1]])
	}
	header, define := physics.ForceHeader, "FORCE"
	if forceFunction.Match(source) == conditionFunction.Match(source) {
		return nil, fmt.Errorf("%s:1: a physics shader needs either `vec3 force(Body body, vec4 params)` or `bool condition(Body body, vec4 params)`", name)
	} else if conditionFunction.Match(source) {
		header, define = physics.ConditionHeader, "CONDITION"
	}
	folder, err := os.MkdirTemp("", "rengine-shader-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	if err := errors.Join(os.CopyFS(folder, physics.Sources), os.WriteFile(filepath.Join(folder, userFile), append(slices.Clip(source), '\n'), 0o644)); err != nil {
		return nil, err
	}
	code, err := CompileExact(folder, "project.comp", define)
	if failure, ok := errors.AsType[Failure](err); ok {
		return nil, explain(name, string(failure), line(len(source)))
	} else if err != nil {
		return nil, err
	}
	return append([]byte(header), code...), nil
}
