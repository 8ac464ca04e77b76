package machine

import (
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/traefik/yaegi/interp"
)

// do is the type in the statement Do(S3), by which Yaegi runs a function's fourth batch of steps.
//
// The statement is a conversion and not a call: Yaegi lets its host replace a conversion by a plain
// closure, where a call goes through reflect at twenty times the cost. The type of S3 differs from
// do only in its tag, which holds the number.
type do struct{ Batch struct{} }

var batchValues struct {
	sync.Mutex
	all []reflect.Value
}

// batchSymbols returns Do, and S0 onwards.
func batchSymbols(count int) map[string]reflect.Value {
	batchValues.Lock()
	defer batchValues.Unlock()
	for len(batchValues.all) < count {
		field := reflect.StructField{Name: "Batch", Type: reflect.TypeFor[struct{}]()}
		field.Tag = reflect.StructTag(strconv.Itoa(len(batchValues.all)))
		batchValues.all = append(batchValues.all, reflect.Zero(reflect.StructOf([]reflect.StructField{field})))
	}
	symbols := map[string]reflect.Value{"Do": reflect.ValueOf((*do)(nil))}
	for i, value := range batchValues.all[:count] {
		symbols["S"+strconv.Itoa(i)] = value
	}
	return symbols
}

// runner returns a conversion, as Yaegi wants it, that runs steps.
func runner(steps []func()) func(_, _ reflect.Value) {
	switch len(steps) {
	case 1:
		first := steps[0]
		return func(_, _ reflect.Value) { first() }
	case 2:
		first, second := steps[0], steps[1]
		return func(_, _ reflect.Value) { first(); second() }
	case 3:
		first, second, third := steps[0], steps[1], steps[2]
		return func(_, _ reflect.Value) { first(); second(); third() }
	}
	return func(_, _ reflect.Value) {
		for _, step := range steps {
			step()
		}
	}
}

// compile gives the function its storage and makes it runnable.
func (f *Function) compile() error {
	if f.computes || f.resumes {
		if err := f.interpret(); err != nil {
			return fmt.Errorf("a fault in rengine: Yaegi rejects the lowered form of %s: %w", f.Declared.Function, err)
		}
	} else {
		run := runner(slices.Concat(f.batches...)) // With no arithmetic and no branch, nothing is left for Yaegi.
		f.body = func() { run(reflect.Value{}, reflect.Value{}) }
	}
	for _, v := range f.vars {
		if v.name == "" {
			v.Cell = *newCell(v.Type.Reflect)
		}
		if v.constant.IsValid() {
			v.set(v.constant)
		}
		v.Type.copier()
		if v.kept {
			f.kept = append(f.kept, v)
		}
	}
	f.text, f.vars, f.named = "", nil, nil
	return nil
}

// interpret gives the function an interpreter of its own, since Yaegi searches its whole
// program for each frame that a panic passes.
func (f *Function) interpret() (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("%v", value)
		}
	}()
	hook := func(from, _ reflect.Type) func(_, _ reflect.Value) {
		number, _ := strconv.Atoi(string(from.Field(0).Tag))
		return runner(f.batches[number])
	}
	yaegi := interp.New(interp.Options{Stderr: io.Discard})
	err = yaegi.Use(interp.Exports{
		"steps/steps":                    batchSymbols(len(f.batches)),
		"github.com/traefik/yaegi/yaegi": {"convert": reflect.ValueOf(hook)},
	})
	if err != nil {
		return err
	}
	if _, err := yaegi.Eval(f.source()); err != nil {
		return err
	}
	globals := yaegi.Globals()
	for _, v := range f.named {
		v.value = globals[v.name]
		v.pointer = v.value.Addr().UnsafePointer()
	}
	functions := yaegi.Symbols("main")["main"]
	f.body = functions["Body"].Interface().(func())
	if f.resumes {
		f.resume = functions["Resume"].Interface().(func())
	}
	return nil
}

// source is the whole program that Yaegi is given for the function.
func (f *Function) source() string {
	var names [reflect.UnsafePointer][]string
	for _, v := range f.named {
		kind := v.Type.Reflect.Kind()
		names[kind] = append(names[kind], v.name)
	}
	var text strings.Builder
	text.WriteString("package main\nimport . \"steps\"\n")
	for kind, group := range names {
		if len(group) > 0 {
			fmt.Fprintf(&text, "var %s %s\n", strings.Join(group, ", "), reflect.Kind(kind))
		}
	}
	return text.String() + f.text
}
