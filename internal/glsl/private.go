package glsl

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"rengine/shaders"
)

// publicNames are the engine's declarations that docs/rendering.md promises to a material shader.
var publicNames = []string{
	"main", "Surface", "Vertex", "noise", "colorMap", "metallicRoughnessMap", "normalMap", "occlusionMap", "emissiveMap",
}

var (
	// declarations find the global names of the engine's shaders, which are not indented.
	declarations = []*regexp.Regexp{
		regexp.MustCompile(`(?m)^(?:const )?\w+ (\w+)(?:\(| =| \{)`),    // a function, constant or structure
		regexp.MustCompile(`(?m)^layout\(.*?\)[\w ]* (\w+)(?:;| [={])`), // an input, output or block
		regexp.MustCompile(`(?m)^\S.* (\w+)\[\];`),                      // a block's array
		regexp.MustCompile(`(?m)^(?:\S.*)?\} (\w+);`),                   // a block's instance
	}
	directiveOrWord = regexp.MustCompile(`#.*|\w+`)
)

// writeHost writes the engine's shaders to a folder, with a prefix on every name that is
// not public. A user's shader may then declare any other, whatever a later engine adds.
func writeHost(folder string) error {
	names, _ := fs.Glob(shaders.Sources, "*.glsl")
	sources, private := map[string]string{}, map[string]bool{}
	for _, name := range append(names, "mesh.vert", "mesh.frag") {
		data, err := fs.ReadFile(shaders.Sources, name)
		if err != nil {
			return err
		}
		sources[name] = strings.ReplaceAll(string(data), "\r\n", "\n")
		for _, declaration := range declarations {
			for _, match := range declaration.FindAllStringSubmatch(sources[name], -1) {
				private[match[1]] = !slices.Contains(publicNames, match[1])
			}
		}
	}
	for name, source := range sources {
		source = directiveOrWord.ReplaceAllStringFunc(source, func(word string) string {
			if private[word] {
				return "rengine_" + word
			}
			return word
		})
		if err := os.WriteFile(filepath.Join(folder, name), []byte(source), 0o644); err != nil {
			return err
		}
	}
	return nil
}
