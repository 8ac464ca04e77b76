package analysis

import "go/types"

// pointee returns T for *T, and any other type as it is.
func pointee(t types.Type) types.Type {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

func isPointer(t types.Type) bool { return pointee(t) != t }

func is[T types.Type](t types.Type) bool {
	_, ok := t.Underlying().(T)
	return ok
}

// pathOf returns the import path of an object's package, or "" if it is predeclared.
func pathOf(object types.Object) string {
	if object.Pkg() == nil {
		return ""
	}
	return object.Pkg().Path()
}

// nameOf returns "path.Name" for a declared type or a pointer to one, and otherwise "".
func nameOf(t types.Type) string {
	if named, ok := types.Unalias(pointee(t)).(*types.Named); ok {
		return pathOf(named.Obj()) + "." + named.Obj().Name()
	}
	return ""
}

// fullName returns "path.Name" for a member of a package, and "path.Type.Name" for a method.
func fullName(object types.Object) string {
	if function, ok := object.(*types.Func); ok && function.Signature().Recv() != nil {
		return nameOf(function.Signature().Recv().Type()) + "." + function.Name()
	}
	return pathOf(object) + "." + object.Name()
}

func isGeneric(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.TypeParams().Len() > 0
}

func isPackageLevel(object types.Object) bool {
	return object.Pkg() != nil && object.Parent() == object.Pkg().Scope()
}

// takes reports whether a function has a parameter of the named type of package engine.
func takes(function types.Type, name string) bool {
	if signature, ok := function.Underlying().(*types.Signature); ok {
		for parameter := range signature.Params().Variables() {
			if nameOf(parameter.Type()) == enginePath+"."+name {
				return true
			}
		}
	}
	return false
}

// hasKind reports whether t is of a basic kind, or is a type parameter that may be.
func hasKind(t types.Type, kind types.BasicInfo) bool {
	return mayBe(t, func(t types.Type) bool {
		basic, ok := t.(*types.Basic)
		return ok && basic.Info()&kind != 0
	})
}

// mayBe tests the underlying type, or each that the constraint of a type parameter lists.
func mayBe(t types.Type, test func(underlying types.Type) bool) bool {
	switch t := t.Underlying().(type) {
	case *types.Interface:
		for embedded := range t.EmbeddedTypes() {
			if mayBe(embedded, test) {
				return true
			}
		}
		return false
	case *types.Union:
		for term := range t.Terms() {
			if mayBe(term.Type(), test) {
				return true
			}
		}
		return false
	default:
		return test(t)
	}
}

// holdsFunction reports whether t is a function, or a table of them.
func holdsFunction(t types.Type) bool {
	const deepest = 4 // also ends a type that holds itself
	for range deepest {
		table, ok := t.Underlying().(interface{ Elem() types.Type })
		if !ok {
			break
		}
		t = table.Elem()
	}
	return is[*types.Signature](t)
}

// sharesMemory reports whether a copy of a value of type t can be used to change the original.
func sharesMemory(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Basic, *types.Signature:
		return false
	case *types.Array:
		return sharesMemory(t.Elem())
	case *types.Struct:
		for field := range t.Fields() {
			if sharesMemory(field.Type()) {
				return true
			}
		}
		return false
	}
	return true
}
