package hostbuild

import (
	"context"
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"rengine/internal/analysis"
	"rengine/internal/analysis/load"
	"rengine/internal/project"
	"rengine/internal/toolchain"
)

// Inspection is what reading a project's scripts finds.
type Inspection struct {
	Findings []analysis.Finding
	// assets has a line for each constant path given to asset.Named: the place
	// and the path, both quoted, as a host's cook job reads them.
	assets string
}

// Inspect analyses the scripts that h, which has been compiled, holds.
func (h Host) Inspect(p *project.Project) (Inspection, error) {
	scripts, err := readImports(p)
	if err != nil {
		return Inspection{}, err
	}
	env, _ := h.settings(p)
	fset, packages, err := load.Packages(context.Background(), h.Dir(p), slices.Concat(os.Environ(), toolchain.HostEnv(), env), scripts.own...)
	if err != nil {
		return Inspection{}, err
	}
	findings := analysis.Check(fset, packages, analysis.Options{})
	for i := range findings {
		findings[i].Position = shown(findings[i].Position)
	}
	return Inspection{findings, namedAssets(fset, packages)}, nil
}

// Admit warns of the findings that a game may run with, and returns the others
// as an error, as the interpreter does.
func (i Inspection) Admit() error {
	for _, finding := range i.Findings {
		if !finding.Refused() {
			fmt.Fprintln(os.Stderr, "warning:", finding)
		}
	}
	return analysis.Refusal(i.Findings)
}

// Cook has a compiled native host check the project's scenes and assets, and
// write their pack to output if one is given. The host prints what is wrong.
func (i Inspection) Cook(p *project.Project, executable string, output ...string) error {
	command := exec.Command(executable, append([]string{"cook", p.Dir}, output...)...)
	command.Stdin, command.Stderr = strings.NewReader(i.assets), os.Stderr
	return command.Run()
}

func namedAssets(fset *token.FileSet, packages []analysis.Package) string {
	var lines strings.Builder
	for _, pkg := range packages {
		for _, file := range pkg.Files {
			for node := range ast.Preorder(file) {
				call, ok := node.(*ast.CallExpr)
				if !ok || len(call.Args) != 1 {
					continue
				}
				function, _ := typeutil.Callee(pkg.Info, call).(*types.Func)
				value := pkg.Info.Types[call.Args[0]].Value
				if value == nil || function == nil || function.FullName() != "rengine/engine/asset.Named" {
					continue
				}
				// A name with no extension is no file: it is built in, or made by asset.Set.
				if name := constant.StringVal(value); path.Ext(name) != "" {
					fmt.Fprintf(&lines, "%q %q\n", shown(fset.Position(call.Args[0].Pos())), name)
				}
			}
		}
	}
	return lines.String()
}

func shown(position token.Position) token.Position {
	position.Filename = project.Shown(position.Filename)
	return position
}
