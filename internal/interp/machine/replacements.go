package machine

import (
	"context"
	"fmt"
	"io"
	"log"
	"reflect"
	"sort"
	"strings"
)

// Replacement returns what scripts call in place of a compiled function, named as go/ssa names it,
// that would look past the methods of a box. It returns nil for all others.
func Replacement(name string) any { return replacements[name] }

// compiledMethod returns a method of a compiled type, or its replacement.
func compiledMethod(owner reflect.Type, method reflect.Method) reflect.Value {
	if owner.Kind() == reflect.Pointer {
		if replacement := replacements["(*"+owner.Elem().PkgPath()+"."+owner.Elem().Name()+")."+method.Name]; replacement != nil {
			return reflect.ValueOf(replacement)
		}
	}
	return method.Func
}

func sprintf(format string, args ...any) string {
	rewritten, operands, complaint := printfArgs(format, args, false)
	return fmt.Sprintf(rewritten, operands...) + complaint
}

func errorf(format string, args ...any) error {
	rewritten, operands, complaint := printfArgs(format, args, true)
	return fmt.Errorf(rewritten+strings.ReplaceAll(complaint, "%", "%%"), operands...)
}

func sprint(args ...any) string { return fmt.Sprint(printArgs(args)...) }

func sprintln(args ...any) string { return fmt.Sprintln(revealed(args)...) }

var replacements = map[string]any{
	"fmt.Sprintf": sprintf,
	"fmt.Errorf":  errorf,
	"fmt.Printf":  func(format string, args ...any) (int, error) { return fmt.Print(sprintf(format, args...)) },
	"fmt.Fprintf": func(w io.Writer, format string, args ...any) (int, error) {
		return fmt.Fprint(w, sprintf(format, args...))
	},
	"fmt.Appendf": func(b []byte, format string, args ...any) []byte { return append(b, sprintf(format, args...)...) },
	"fmt.Sprint":  sprint,
	"fmt.Print":   func(args ...any) (int, error) { return fmt.Print(printArgs(args)...) },
	"fmt.Fprint":  func(w io.Writer, args ...any) (int, error) { return fmt.Fprint(w, printArgs(args)...) },
	"fmt.Append":  func(b []byte, args ...any) []byte { return fmt.Append(b, printArgs(args)...) },

	"fmt.Sprintln": sprintln,
	"fmt.Println":  func(args ...any) (int, error) { return fmt.Println(revealed(args)...) },
	"fmt.Fprintln": func(w io.Writer, args ...any) (int, error) { return fmt.Fprintln(w, revealed(args)...) },
	"fmt.Appendln": func(b []byte, args ...any) []byte { return fmt.Appendln(b, revealed(args)...) },

	"log.Println": func(args ...any) { log.Print(sprintln(args...)) },
	"log.Panicln": func(args ...any) { log.Panic(sprintln(args...)) },
	"log.Printf":  func(format string, args ...any) { log.Print(sprintf(format, args...)) },
	"log.Print":   func(args ...any) { log.Print(sprint(args...)) },
	"log.Panicf":  func(format string, args ...any) { log.Panic(sprintf(format, args...)) },
	"log.Panic":   func(args ...any) { log.Panic(sprint(args...)) },
	"log.Fatalf":  func(format string, args ...any) { fatal(log.Default(), sprintf(format, args...)) },
	"log.Fatal":   func(args ...any) { fatal(log.Default(), sprint(args...)) },
	"log.Fatalln": func(args ...any) { fatal(log.Default(), sprintln(args...)) },

	"(*log.Logger).Println": func(l *log.Logger, args ...any) { l.Print(sprintln(args...)) },
	"(*log.Logger).Panicln": func(l *log.Logger, args ...any) { l.Panic(sprintln(args...)) },
	"(*log.Logger).Printf":  func(l *log.Logger, format string, args ...any) { l.Print(sprintf(format, args...)) },
	"(*log.Logger).Print":   func(l *log.Logger, args ...any) { l.Print(sprint(args...)) },
	"(*log.Logger).Panicf":  func(l *log.Logger, format string, args ...any) { l.Panic(sprintf(format, args...)) },
	"(*log.Logger).Panic":   func(l *log.Logger, args ...any) { l.Panic(sprint(args...)) },
	"(*log.Logger).Fatalf":  func(l *log.Logger, format string, args ...any) { fatal(l, sprintf(format, args...)) },
	"(*log.Logger).Fatal":   func(l *log.Logger, args ...any) { fatal(l, sprint(args...)) },
	"(*log.Logger).Fatalln": func(l *log.Logger, args ...any) { fatal(l, sprintln(args...)) },

	"os.Exit": func(code int) { panic(&Exit{code}) },

	"(*sync/atomic.Value).Store":          atomicStore,
	"(*sync/atomic.Value).Swap":           atomicSwap,
	"(*sync/atomic.Value).CompareAndSwap": atomicCompareAndSwap,

	"context.WithValue":     contextWithValue,
	"context.WithoutCancel": func(parent context.Context) context.Context { return context.WithoutCancel(asParent(parent)) },
	"context.WithCancel": func(parent context.Context) (context.Context, context.CancelFunc) {
		return context.WithCancel(asParent(parent))
	},
	"context.WithCancelCause": func(parent context.Context) (context.Context, context.CancelCauseFunc) {
		return context.WithCancelCause(asParent(parent))
	},

	"errors.Is": errorsIs,
	"errors.As": errorsAs,

	"sort.Slice":         func(x any, less func(i, j int) bool) { sort.Slice(contents(x), less) },
	"sort.SliceStable":   func(x any, less func(i, j int) bool) { sort.SliceStable(contents(x), less) },
	"sort.SliceIsSorted": func(x any, less func(i, j int) bool) bool { return sort.SliceIsSorted(contents(x), less) },
}

func fatal(logger *log.Logger, message string) {
	logger.Print(message)
	panic(&Exit{1})
}

// anyError reports whether match accepts err or any error that it wraps, in the order of errors.Is.
func anyError(err error, match func(error) bool) bool {
	if err == nil {
		return false
	}
	if match(err) {
		return true
	}
	switch err := err.(type) { //nolint:errorlint // This is the unwrapping itself.
	case interface{ Unwrap() error }:
		return anyError(err.Unwrap(), match)
	case interface{ Unwrap() []error }:
		for _, inner := range err.Unwrap() {
			if anyError(inner, match) {
				return true
			}
		}
	}
	return false
}

func errorsIs(err, target error) bool {
	if err == nil || target == nil {
		return err == nil && target == nil
	}
	comparable := reflect.TypeOf(contents(target)).Comparable()
	return anyError(err, func(err error) bool {
		if comparable && equalDynamic(err, target) {
			return true
		}
		asked, ok := err.(interface{ Is(error) bool })
		return ok && asked.Is(target)
	})
}

// errorsAs needs its target boxed, to know the type that it points to.
func errorsAs(err error, target any) bool {
	if err == nil {
		return false
	}
	if target == nil {
		panic("errors: target cannot be nil")
	}
	pointer := reflect.ValueOf(contents(target))
	if pointer.Kind() != reflect.Pointer || pointer.IsNil() {
		panic("errors: target must be a non-nil pointer")
	}
	box, boxed := unwrap(target)
	wanted := &Type{Reflect: pointer.Type().Elem(), Native: true}
	if boxed {
		wanted = box.typ.Elem
	}
	if boxed && box.typ.Native {
		target = box.value
	}
	return anyError(err, func(err error) bool {
		fits := boxed || wanted.Reflect.Kind() != reflect.Interface || reflect.TypeOf(err).Implements(wanted.Reflect)
		if fits && wanted.take(&Cell{pointer.UnsafePointer(), pointer.Elem()}, err) {
			return true
		}
		asked, ok := err.(interface{ As(any) bool })
		return ok && asked.As(target)
	})
}
