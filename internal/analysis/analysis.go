// Package analysis finds what could make a simulation differ between runs or machines.
//
// Simulation code is every function that takes a *engine.Tick, all that those reach, the
// code that fills the variables they read or sets up the world, and every package in which a
// file has the comment line //rengine:simulation. A finding is silenced, with a reason, by
//
//	//rengine:allow RULE reason
//
// at the end of its line, on the line above, or in the doc comment of its function.
//
// The package works on syntax that its caller has type-checked, and reads no files, so it
// is quick enough for every reload. It sees into the packages it is given and no others.
package analysis

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// Package is one package without type errors. Files are parsed with their comments, and Info
// has Types, Defs, Uses, Selections and Instances.
type Package struct {
	Types *types.Package
	Info  *types.Info
	Files []*ast.File
}

// Options chooses the rules. The zero value suits a game's scripts.
type Options struct {
	// Portable is for the engine and plugins, which must be right under any build flags.
	// It reports products that could be fused, and every unguarded float-to-int conversion.
	Portable bool
	// Plugin is for code that is always compiled, and so may hold an engine.Link.
	Plugin bool
	// Exact lists the import paths of packages in which those two rules hold for all code, and not
	// only for simulation code: those that make or carry simulation state without taking a Tick.
	Exact []string
	// Conversion, if set, is told where simulation code converts a float to an integer, unless that is
	// allowed. Only a run can show whether most of them stay in range.
	Conversion func(at token.Position)
}

// Rule names a kind of finding, as //rengine:allow spells it.
type Rule string

// The rules.
const (
	State      Rule = "state"      // a change to a package or captured variable
	Component  Rule = "component"  // simulation data that is not plain
	MapRange   Rule = "maprange"   // the order of a map
	Clock      Rule = "clock"      // the wall clock
	Frame      Rule = "frame"      // frame time, or anything else that presentation decides
	Random     Rule = "random"     // randomness that the seed does not decide
	Goroutine  Rule = "goroutine"  // the order in which goroutines run
	Math       Rule = "math"       // functions whose last bits depend on the CPU
	Machine    Rule = "machine"    // files, the environment, the network, the processor
	Fusion     Rule = "fusion"     // a product that the compiler may fuse with a sum
	FloatToInt Rule = "floattoint" // a conversion whose result depends on the CPU when out of range
	Directive  Rule = "directive"  // a //rengine: comment that makes no sense
)

var rules = []Rule{State, Component, MapRange, Clock, Frame, Random, Goroutine, Math, Machine, Fusion, FloatToInt}

// Finding is one breach of a rule.
type Finding struct {
	Position token.Position
	Rule     Rule
	Message  string
	Fix      string
}

func (f Finding) String() string {
	return fmt.Sprintf("%s: %s; %s [%s]", f.Position, f.Message, f.Fix, f.Rule)
}

// Refused reports whether the code must not run at all, because it keeps state that no hash,
// snapshot or reload would see. Other findings are warnings while a game is being written.
func (f Finding) Refused() bool { return f.Rule == State || f.Rule == Component }

// Refusal joins the findings that are Refused, one to a line. It is nil if there are none.
func Refusal(findings []Finding) error {
	var refused []error
	for _, finding := range findings {
		if finding.Refused() {
			refused = append(refused, errors.New(finding.String()))
		}
	}
	return errors.Join(refused...)
}

// Check returns the findings in order of position. Packages that import each other must
// share their types.Package values, as they do when one importer has checked them all.
func Check(fset *token.FileSet, packages []Package, options Options) []Finding {
	c := &checker{program: index(fset, packages), options: options}
	c.readDirectives()
	ticking := c.reach(slices.Concat(c.systems("Tick"), c.helpersOfSimulation()), c.settingUp(options.Portable)...)
	outside := c.changedOutside()
	for _, body := range ticking {
		c.checkSources(body)
		switch body.role {
		case running:
			c.checkState(body, outside)
		case making:
			c.checkCaptured(body)
		}
	}
	for _, body := range c.reach(c.marked) {
		c.checkSources(body)
	}
	c.checkSentEvents()
	c.checkExactPackages()
	c.checkComponents()

	slices.SortStableFunc(c.findings, compare)
	return slices.CompactFunc(c.findings, func(a, b Finding) bool { return compare(a, b) == 0 })
}

func compare(a, b Finding) int {
	return cmp.Or(
		cmp.Compare(a.Position.Filename, b.Position.Filename),
		cmp.Compare(a.Position.Offset, b.Position.Offset),
		cmp.Compare(a.Rule, b.Rule),
	)
}

type checker struct {
	*program
	options  Options
	marked   []ast.Node // the functions of packages marked as simulation
	allowed  []allowance
	findings []Finding
}

// report records a finding. in is the code it lies in, or nil.
func (c *checker) report(in *body, at token.Pos, rule Rule, message, fix string) {
	if c.isAllowed(at, rule) {
		return
	}
	if in != nil && in.root != in.node {
		message += " (reached from " + c.describe(in.root) + ")"
	}
	c.findings = append(c.findings, Finding{c.fset.Position(at), rule, message, fix})
}
