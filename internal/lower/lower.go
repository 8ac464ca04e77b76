// Package lower turns type-checked scripts into functions of a machine, by way of go/ssa.
//
// It lowers only what can be reached, generic code of compiled packages included, and refuses with
// file and line whatever the machine could not do exactly as the compiler would. It runs nothing.
package lower

import (
	"fmt"
	"go/token"
	"go/types"
	"math/rand/v2"
	"reflect"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"

	"rengine/internal/interp/binding"
	"rengine/internal/interp/machine"
	"rengine/internal/interp/source"
)

// Result is a lowered program.
type Result struct {
	// Inits initialise the packages, and are to be called in order.
	Inits []func()
	// Entry is the function that was asked for.
	Entry reflect.Value
}

// Lower lowers a program's initialisation and one of its functions into m. Its errors are source.Diagnostics.
func Lower(program *source.Program, entry *types.Func, bindings *binding.Table, m *machine.Machine) (Result, error) {
	l := &lowerer{
		fset: program.Fset, bindings: bindings, m: m,
		sources:   map[*types.Package]*source.Package{},
		functions: map[*ssa.Function]*machine.Function{},
		values:    map[*ssa.Function]reflect.Value{},
		globals:   map[*ssa.Global]reflect.Value{},
		described: map[*machine.Type]bool{},
		typeTable: typeTable{outerArguments: map[*types.TypeName][]types.Type{}},
	}
	for _, pkg := range program.Scripts {
		l.register(pkg)
	}
	for _, pkg := range program.Scripts {
		l.screen(pkg)
		for _, file := range pkg.Files {
			repair(file, pkg.Info)
		}
	}
	var result Result
	if len(l.problems) == 0 {
		l.attempt(func() {
			l.origin = entry.Pos()
			l.buildSSA(program)
			for _, pkg := range program.Scripts {
				result.Inits = append(result.Inits, l.funcValue(l.ssa.Package(pkg.Types).Func("init")).Interface().(func()))
			}
			result.Entry = l.funcValue(l.ssa.FuncValue(entry))
		})
	}
	for len(l.queue) > 0 {
		next := l.queue[0]
		l.queue, l.origin = l.queue[1:], next.origin
		l.attempt(func() { l.lowerBody(next.function) })
	}
	l.checkCrossings()
	return result, l.problems.Err()
}

type lowerer struct {
	typeTable
	fset     *token.FileSet
	bindings *binding.Table
	m        *machine.Machine
	ssa      *ssa.Program
	sources  map[*types.Package]*source.Package

	functions    map[*ssa.Function]*machine.Function
	values       map[*ssa.Function]reflect.Value
	globals      map[*ssa.Global]reflect.Value // pointers
	described    map[*machine.Type]bool        // true once all methods are there, false for those of fmt only
	valuesByType typeutil.Map                  // of the []*ssa.Function in values that are interpreted
	queue        []queued
	crossings    crossings

	origin   token.Pos // the place in a script on whose behalf lowering is at work
	problems source.Diagnostics
}

type queued struct {
	function *ssa.Function
	origin   token.Pos
}

func (l *lowerer) register(pkg *source.Package) {
	if l.sources[pkg.Types] == nil {
		l.sources[pkg.Types] = pkg
		for _, imported := range pkg.Imports {
			l.register(imported)
		}
	}
}

func (l *lowerer) isScript(pkg *types.Package) bool {
	return l.sources[pkg] != nil && l.sources[pkg].Script
}

// buildSSA builds the scripts. Of compiled packages, go/ssa builds the instances that these use.
func (l *lowerer) buildSSA(program *source.Program) {
	l.ssa = ssa.NewProgram(l.fset, ssa.InstantiateGenerics|ssa.BareInits|ssa.BuildSerially)
	create := func(pkg *source.Package) {
		if l.ssa.Package(pkg.Types) == nil {
			l.ssa.CreatePackage(pkg.Types, pkg.Files, pkg.Info, false)
		}
	}
	for _, pkg := range l.sources {
		if pkg.Files != nil {
			create(pkg)
			for _, imported := range pkg.Imports {
				create(imported)
			}
		}
	}
	for _, pkg := range program.Scripts {
		l.ssa.Package(pkg.Types).Build()
	}
}

// refusal is the panic that abandons the function being lowered.
type refusal string

func refuse(format string, args ...any) { panic(refusal(fmt.Sprintf(format, args...))) }

func (l *lowerer) report(pos token.Pos, message string) {
	l.problems = append(l.problems, source.Diagnostic{Position: l.fset.Position(pos), Message: message, Refused: true})
}

// attempt reports a refusal, or anything that reflect or go/ssa cannot do, at the current origin.
func (l *lowerer) attempt(work func()) {
	defer func() {
		switch value := recover().(type) {
		case nil:
		case refusal:
			l.report(l.origin, string(value))
		default:
			l.report(l.origin, fmt.Sprintf("this cannot be interpreted (%v): move it to a plugin, or use `rengine run --native`", value))
		}
		l.building = nil
	}()
	work()
}

// function declares a function, and has its body lowered later.
func (l *lowerer) function(fn *ssa.Function) *machine.Function {
	if known := l.functions[fn]; known != nil {
		return known
	}
	if fn.Blocks == nil && fn.Pkg != nil && fn.Syntax() != nil {
		fn.Pkg.Build()
	}
	if fn.Blocks == nil {
		refuse("this needs %s, which scripts can neither call nor interpret: move the code to a plugin", fn)
	}
	var captures, params, results []*machine.Type
	for range fn.FreeVars {
		captures = append(captures, l.typeOf(unsafePointer))
	}
	for _, param := range fn.Params {
		params = append(params, l.typeOf(param.Type()))
	}
	for result := range fn.Signature.Results().Variables() {
		results = append(results, l.typeOf(result.Type()))
	}
	position := l.fset.Position(fn.Pos())
	declared := machine.Frame{Function: functionName(fn), File: position.Filename, Line: position.Line}
	l.functions[fn] = l.m.NewFunction(declared, captures, params, results)
	l.queue = append(l.queue, queued{fn, l.origin})
	return l.functions[fn]
}

// funcValue returns the one Go function value for a function that captures nothing.
func (l *lowerer) funcValue(fn *ssa.Function) reflect.Value {
	if known, ok := l.values[fn]; ok {
		return known
	}
	value := l.compiled(fn)
	if value.IsValid() {
		l.noteReflection(fn, nil)
	} else {
		value = l.function(fn).Value(l.typeOf(fn.Signature))
		others, _ := l.valuesByType.At(fn.Signature).([]*ssa.Function)
		l.valuesByType.Set(fn.Signature, append(others, fn))
	}
	l.values[fn] = value
	return value
}

// global returns a pointer to a package's variable.
func (l *lowerer) global(global *ssa.Global) reflect.Value {
	if known, ok := l.globals[global]; ok {
		return known
	}
	var pointer reflect.Value
	if pkg := global.Pkg.Pkg; l.isScript(pkg) {
		pointer = reflect.New(l.storable(pointee(global.Type())).Reflect)
	} else if bound := l.bindings.Package(pkg.Path()); bound != nil && bound.Vars[global.Name()] != nil {
		pointer = reflect.ValueOf(bound.Vars[global.Name()])
	} else if global.String() == "iter.goexitPanicValue" {
		unique := any(new(int))
		pointer = reflect.ValueOf(&unique)
	} else if global.String() == "math/rand/v2.globalRand" {
		shared := rand.New(globalSource{})
		pointer = reflect.ValueOf(&shared)
	} else {
		refuse("this needs the variable %s, which scripts cannot reach: move the code to a plugin", global)
	}
	l.globals[global] = pointer
	return pointer
}

// globalSource lets the generic rand.N draw from the generator that its package keeps to itself.
type globalSource struct{}

func (globalSource) Uint64() uint64 { return rand.Uint64() }
