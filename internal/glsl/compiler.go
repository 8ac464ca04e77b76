// Package glsl compiles the engine's shaders and users' material shaders to
// SPIR-V, with glslangValidator. A release does not link it.
package glsl

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

const compileTimeout = 30 * time.Second

// A Failure is what the compiler printed about a shader that it refused.
type Failure string

func (f Failure) Error() string { return string(f) }

// Compile returns the SPIR-V of one file in a folder. Its extension gives the stage.
func Compile(folder, name string, defines ...string) ([]byte, error) {
	program, err := exec.LookPath("glslangValidator")
	if err != nil {
		return nil, errors.New("shaders need the compiler glslangValidator; install it: sudo apt install glslang-tools (elsewhere, the Vulkan SDK)")
	}
	scratch, err := os.MkdirTemp("", "rengine-spirv-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	result := filepath.Join(scratch, "out.spv")
	// For Vulkan 1.1, discard needs no device feature.
	arguments := []string{"--target-env", "vulkan1.1", "--quiet", "-o", result}
	for _, define := range defines {
		arguments = append(arguments, "-D"+define)
	}
	ctx, cancel := context.WithTimeout(context.Background(), compileTimeout)
	defer cancel()
	command := exec.CommandContext(ctx, program, append(arguments, name)...)
	command.Dir = folder
	if output, err := command.CombinedOutput(); ctx.Err() != nil {
		return nil, fmt.Errorf("the shader compiler took more than %v", compileTimeout)
	} else if err != nil {
		return nil, Failure(string(output) + err.Error())
	}
	return os.ReadFile(result)
}

// Digest identifies the content of the files in a folder that match the patterns.
func Digest(folder fs.FS, patterns ...string) string {
	hash := sha256.New()
	for _, pattern := range patterns {
		names, _ := fs.Glob(folder, pattern)
		for _, name := range names {
			data, _ := fs.ReadFile(folder, name)
			fmt.Fprintf(hash, "%s %d\n%s", name, len(data), data)
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}
