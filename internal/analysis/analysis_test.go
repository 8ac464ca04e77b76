package analysis_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"rengine/internal/analysis"
	"rengine/internal/analysis/load"
	"rengine/internal/testenv"
)

var wantComment = regexp.MustCompile(`/[/*] want (\w+) ?(.*?)(?: \*/|$)`)

// checkWanted compares findings with the comments "want RULE part of the message" in some folders.
func checkWanted(t *testing.T, options analysis.Options, folders ...string) []analysis.Finding {
	t.Helper()
	findings, err := load.Check(t.Context(), ".", nil, options, folders...)
	if err != nil {
		t.Fatal(err)
	}
	wanted := map[string]string{}
	for _, folder := range folders {
		paths, _ := filepath.Glob(filepath.Join(folder, "*.go"))
		for _, path := range paths {
			source, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			for i, line := range strings.Split(string(source), "\n") {
				if match := wantComment.FindStringSubmatch(line); match != nil {
					wanted[fmt.Sprintf("%s:%d %s", filepath.Base(path), i+1, match[1])] = match[2]
				}
			}
		}
	}
	for _, finding := range findings {
		key := fmt.Sprintf("%s:%d %s", filepath.Base(finding.Position.Filename), finding.Position.Line, finding.Rule)
		if text, ok := wanted[key]; !ok || !strings.Contains(finding.String(), text) || finding.Fix == "" {
			t.Errorf("unwanted: %s", finding)
		}
		delete(wanted, key)
	}
	for key, text := range wanted {
		t.Errorf("missing: %s %s", key, text)
	}
	return findings
}

func TestScriptRulesFindEachBreachAndNothingElse(t *testing.T) {
	findings := checkWanted(t, analysis.Options{}, "./testdata/script", "./testdata/script/helper")
	refusal := fmt.Sprint(analysis.Refusal(findings))
	if !strings.Contains(refusal, "[state]") || !strings.Contains(refusal, "[component]") || strings.Contains(refusal, "[clock]") {
		t.Errorf("want hidden state refused, and nothing else; got\n%s", refusal)
	}
}

func TestPortableRulesFindEachBreachAndNothingElse(t *testing.T) {
	if err := analysis.Refusal(checkWanted(t, analysis.Options{Portable: true}, "./testdata/portable")); err != nil {
		t.Errorf("refused: %v", err)
	}
}

func TestCodeThatDoesNotCompileGivesEachErrorOnce(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{"go.mod": "module game\n", "game.go": "package game\n\nvar x int = missing\n"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	_, err := load.Check(t.Context(), dir, nil, analysis.Options{}, "./...")
	if text := fmt.Sprint(err); strings.Count(text, "undefined: missing") != 1 || !strings.Contains(text, "game.go:3:13") {
		t.Errorf("got %v", err)
	}
}

func TestExactPackagesAreCheckedBeyondSimulationCode(t *testing.T) {
	checkWanted(t, analysis.Options{Portable: true, Exact: []string{"rengine/internal/analysis/testdata/exact"}}, "./testdata/exact")
}

func TestEngineKeepsItsOwnRules(t *testing.T) {
	options := analysis.Options{Portable: true, Plugin: true}
	for name := range strings.FieldsSeq("engine engine/ecs engine/scene internal/schema internal/storage internal/system internal/scenecook internal/sceneformat internal/forge/lowpoly internal/forge/synth internal/startermodels internal/startersounds") {
		options.Exact = append(options.Exact, "rengine/"+name)
	}
	checkClean(t, options, "./engine/...", "./internal/...", "./plugins/...", "./stdlib/...")
}

func TestStartersKeepTheRules(t *testing.T) { checkClean(t, analysis.Options{}, "./scripts/...") }

func checkClean(t *testing.T, options analysis.Options, patterns ...string) {
	fset, packages, err := load.Packages(t.Context(), testenv.Root(t), nil, patterns...)
	if err != nil {
		t.Fatal(err)
	}
	// The interpreter stands in for scripts, which are checked as source, and the
	// physics driver for its CPU twin, which is checked here and whose bits it must match.
	standIn := regexp.MustCompile(`^rengine/(internal/interp|internal/lower|stdlib/symbols|plugins/physics/gpu)\b`)
	packages = slices.DeleteFunc(packages, func(p analysis.Package) bool { return standIn.MatchString(p.Types.Path()) })
	for _, finding := range analysis.Check(fset, packages, options) {
		t.Error(finding)
	}
}
