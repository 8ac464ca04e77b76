// Package symbols holds the bindings through which interpreted scripts reach the engine and
// the standard library. Hosts import it; scripts and releases do not.
package symbols

import "rengine/internal/interp/binding"

//go:generate go run rengine/internal/interp/bindgen/gensymbols

// Package binds one compiled package. Only generated code should make one.
type Package = binding.Package

// Object is a script's value, as the generated bindings of an interface hold it.
type Object = binding.Object

// All returns the bindings that every host has. A host appends those of its project's dependencies.
func All() []Package { return append(standard(), engine()...) }
