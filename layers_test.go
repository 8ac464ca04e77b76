package rengine_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// layers lists every package, lowest first. A package imports only those on
// earlier lines. "a/..." is a and all below it, which may import each other;
// "*" is any one name; the longest entry that matches a package places it.
// To add a package, add a line.
var layers = []string{
	". internal/winres internal/atomicfile internal/fusion internal/gotype internal/testenv internal/testsound internal/wire internal/workers internal/textfile internal/shaderformat shaders/...",
	"engine/fmath/... internal/inputfile internal/jsonedit internal/vk/...",
	"internal/forge/lowpoly internal/forge/synth",
	"internal/forge/sundering internal/scenedoc internal/startermodels internal/startersounds internal/typeset",
	"internal/scenemerge internal/soundcodec",
	"internal/schema/...",
	"internal/storage/... internal/sceneformat",
	"engine/ecs/... engine/internal/generate internal/system",
	"engine",
	"engine/userdir internal/assetid internal/paint internal/nativewindow internal/flat internal/geometry internal/watch",
	"internal/assetstore",
	"internal/pack internal/setting",
	"internal/cook",
	"internal/glsl/...",
	"internal/swarm/...",
	"engine/asset/... engine/gpu/...",
	"engine/animation internal/importer/...",
	"engine/scene/...",
	"engine/replay/... internal/scenecook",
	"internal/interp/binding internal/interp/source",
	"internal/interp/machine",
	"internal/analysis/... internal/lower/...",
	"internal/interp/...",
	"plugins/physics/...",
	"plugins/terrain/...",
	"plugins/nav/...",
	"plugins/render/... plugins/net/... plugins/audio/... plugins/window/...",
	"plugins/gameplay/... plugins/ui/... plugins/script/... plugins/*/view/...",
	"stdlib/... editor/...",
	"stdlib/symbols/... plugins/*/edit/...",
	"internal/builtin internal/runflags internal/toolchain internal/project",
	"internal/pluginset internal/shipping",
	"engine/enginetest/... internal/sdk",
	"internal/hostbuild",
	"internal/editor/... internal/plugintool",
	"engine/host/...",
	"cmd/...",
	"scripts/... examples/... sundering/...",
}

// cgoFree lists what a static server may link.
var cgoFree = []string{"engine", "engine/asset", "engine/scene", "engine/replay", "engine/host", "plugins/*", "stdlib/...", "cmd/rengine"}

// content lists what may use the public API only.
var content = []string{"scripts/...", "examples/...", "sundering/..."}

func TestPackagesImportOnlyLowerLayers(t *testing.T) {
	for name, imports := range importGraph(t) {
		entry, layer := place(name)
		if entry == "" {
			t.Errorf("%s is in no layer: add a line to layers", name)
			continue
		}
		for _, imported := range imports {
			if other, otherLayer := place(imported); other != "" && other != entry && otherLayer >= layer {
				t.Errorf("%s imports %s, which is not in a lower layer", name, imported)
			}
			if matchesAny(content, name) && matches("internal/...", imported) {
				t.Errorf("%s is content, and imports %s", name, imported)
			}
		}
	}
}

// They do share libraries that reach nothing in an app: codecs, the typesetter and the Vulkan binding.
func TestBuiltInPluginsReachTheWorldOnlyAsAnOutsideOneCan(t *testing.T) {
	core := []string{"internal/storage/...", "internal/schema/...", "internal/system", "internal/assetstore", "engine/internal/..."}
	for name, imports := range importGraph(t) {
		for _, imported := range imports {
			if matches("plugins/...", name) && matchesAny(core, imported) {
				t.Errorf("%s imports %s", name, imported)
			}
		}
	}
}

func TestPluginRootsAreFreeOfCgo(t *testing.T) {
	graph := importGraph(t)
	for name := range graph {
		if chain := chainTo("C", graph, name); chain != nil && matchesAny(cgoFree, name) {
			t.Errorf("%s must build without cgo: %s", name, strings.Join(chain, " imports "))
		}
	}
}

// A release is built from engine/host, the drivers, plugins' roots and views, and what scripts can import.
func TestNothingThatAReleaseLinksReachesTheEditorOrImGui(t *testing.T) {
	graph := importGraph(t)
	editing := []string{"editor/...", "internal/editor/...", "engine/host/edit", "*/*/edit/..."}
	for name, imports := range graph {
		for _, target := range []string{"editor", "ImGui"} {
			if chain := chainTo(target, graph, name); chain != nil && !matchesAny(editing, name) {
				t.Errorf("%s", strings.Join(chain, " imports "))
			}
		}
		if slices.Contains(imports, "ImGui") != (name == "internal/editor/view") {
			t.Errorf("%s: ImGui is imported by the editor's view, and by nothing else", name)
		}
	}
}

func chainTo(target string, graph map[string][]string, name string) []string {
	if name == target {
		return []string{name}
	}
	for _, imported := range graph[name] {
		if chain := chainTo(target, graph, imported); chain != nil {
			return append([]string{name}, chain...)
		}
	}
	return nil
}

func place(name string) (entry string, layer int) {
	for i, line := range layers {
		for _, pattern := range strings.Fields(line) {
			if matches(pattern, name) && specificity(pattern) > specificity(entry) {
				entry, layer = pattern, i
			}
		}
	}
	return entry, layer
}

func specificity(pattern string) int {
	if pattern == "" {
		return 0
	}
	return 1 + strings.Count(strings.TrimSuffix(pattern, "/..."), "/")
}

func matchesAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return matches(pattern, name) })
}

func matches(pattern, name string) bool {
	pattern, below := strings.CutSuffix(pattern, "/...")
	for {
		if ok, _ := path.Match(pattern, name); ok {
			return true
		}
		if name = path.Dir(name); !below || name == "." {
			return false
		}
	}
}

// importGraph maps each package to the module's packages that it imports on
// any platform, and to "C" if it needs cgo. Tests and generators are left out.
func importGraph(t *testing.T) map[string][]string {
	graph := map[string][]string{}
	err := filepath.WalkDir(".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && file != "." && (entry.Name()[0] == '.' || entry.Name() == "testdata" || file == "out" || file == "dist"):
			return fs.SkipDir
		case !strings.HasSuffix(file, ".go") || strings.HasSuffix(file, "_test.go"):
			return nil
		}
		syntax, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.ImportsOnly|parser.ParseComments)
		if err != nil || len(syntax.Comments) > 0 && syntax.Comments[0].List[0].Text == "//go:build ignore" {
			return err
		}
		name := filepath.ToSlash(filepath.Dir(file))
		imports := graph[name]
		for _, spec := range syntax.Imports {
			if imported := graphName(spec.Path.Value); imported != "" && !slices.Contains(imports, imported) {
				imports = append(imports, imported)
			}
		}
		graph[name] = imports
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return graph
}

func graphName(quoted string) string {
	imported, _ := strconv.Unquote(quoted)
	switch {
	case imported == "rengine":
		return "."
	case imported == "C" || strings.HasPrefix(imported, "github.com/go-gl/glfw/") || strings.HasPrefix(imported, "github.com/ebitengine/oto/"):
		return "C"
	case strings.HasPrefix(imported, "github.com/AllenDang/"):
		return "ImGui"
	case strings.HasPrefix(imported, "rengine/"):
		return strings.TrimPrefix(imported, "rengine/")
	}
	return ""
}
