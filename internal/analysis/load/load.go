// Package load runs the analyser on packages that the go command finds.
// It is apart from the analyser so that a player, which has its own loader, need not link it.
package load

import (
	"context"
	"errors"
	"fmt"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"rengine/internal/analysis"
)

// Check analyses what Packages loads.
func Check(ctx context.Context, dir string, env []string, options analysis.Options, patterns ...string) ([]analysis.Finding, error) {
	fset, loaded, err := Packages(ctx, dir, env, patterns...)
	if err != nil {
		return nil, err
	}
	return analysis.Check(fset, loaded, options), nil
}

// Packages type-checks the packages that patterns name, as seen from dir, without their tests.
// env is the environment of the go command, or nil for that of this process.
// If the packages do not compile, the error lists why, one place to a line.
func Packages(ctx context.Context, dir string, env []string, patterns ...string) (*token.FileSet, []analysis.Package, error) {
	fset := token.NewFileSet()
	loaded, err := packages.Load(&packages.Config{
		Context: ctx, Dir: dir, Env: env, Fset: fset,
		Mode: packages.NeedName | packages.NeedImports | packages.NeedSyntax | packages.NeedTypes | packages.NeedTypesInfo,
	}, patterns...)
	if err != nil {
		return nil, nil, fmt.Errorf("listing the packages in %s: %w", dir, err)
	}
	if len(loaded) == 0 {
		return nil, nil, fmt.Errorf("%s: no Go packages match %s", dir, strings.Join(patterns, " "))
	}
	if err := compileErrors(loaded); err != nil {
		return nil, nil, err
	}
	var checked []analysis.Package
	for _, pkg := range loaded {
		checked = append(checked, analysis.Package{Types: pkg.Types, Info: pkg.TypesInfo, Files: pkg.Syntax})
	}
	return fset, checked, nil
}

func compileErrors(loaded []*packages.Package) error {
	var all []error
	for pkg := range packages.Postorder(loaded) {
		// The go command repeats, as one block, what the parser and the type checker say better.
		precise := slices.ContainsFunc(pkg.Errors, func(e packages.Error) bool { return e.Kind != packages.ListError })
		for _, problem := range pkg.Errors {
			if !precise || problem.Kind != packages.ListError || !strings.HasPrefix(problem.Msg, "#") {
				all = append(all, problem)
			}
		}
	}
	return errors.Join(all...)
}
