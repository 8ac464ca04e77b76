package plugintool

import (
	"context"
	"os"
	"strings"

	"rengine/internal/analysis"
	"rengine/internal/analysis/load"
	"rengine/internal/project"
	"rengine/internal/toolchain"
)

// readOnlyEnv is for go commands that must see the module as its users will, and leave it as it is.
func readOnlyEnv() []string {
	env := toolchain.HostEnv()
	for i := range env {
		// Without any -mod the go command would build from a vendor folder, which users never get.
		if rest, found := strings.CutSuffix(env[i], " -mod=mod"); found {
			env[i] = rest + " -mod=readonly"
		}
	}
	return env
}

// Analyse holds all of a plugin's packages to the determinism rules of scripts.
func (m Module) Analyse() ([]analysis.Finding, error) {
	findings, err := load.Check(context.Background(), m.Dir, append(os.Environ(), readOnlyEnv()...), analysis.Options{Plugin: true}, "./...")
	for i := range findings {
		findings[i].Position.Filename = project.Shown(findings[i].Position.Filename)
	}
	return findings, err
}
