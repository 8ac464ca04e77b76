// errors.Is, As, AsType, Join and Unwrap see a script's errors and their methods.
package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strconv"
)

type Code int

func (c Code) Error() string        { return "code " + strconv.Itoa(int(c)) }
func (c Code) Is(target error) bool { return c == 404 && target == fs.ErrNotExist }
func (c Code) String() string       { return "unused" }
func (c Code) Retry() bool          { return c >= 500 }

type Wrapped struct{ inner error }

func (w *Wrapped) Error() string { return "wrapped: " + w.inner.Error() }
func (w *Wrapped) Unwrap() error { return w.inner }

type Many []error

func (m Many) Error() string   { return fmt.Sprint(len(m), " errors") }
func (m Many) Unwrap() []error { return m }

type Embeds struct{ error }

func main() {
	_, missing := os.Open("/no/such/file")
	err := fmt.Errorf("top: %w and %w", Many{io.EOF, &Wrapped{Code(404)}}, errors.Join(Code(503), missing))
	fmt.Println(err)
	for _, target := range []error{io.EOF, Code(404), Code(1), fs.ErrNotExist, Many{}, io.ErrClosedPipe, nil} {
		fmt.Print(errors.Is(err, target), " ")
	}
	var (
		code     Code
		wrapped  *Wrapped
		path     *fs.PathError
		retry    interface{ Retry() bool }
		stringer fmt.Stringer
		embeds   Embeds
	)
	fmt.Println(errors.As(err, &code), errors.As(err, &wrapped), errors.As(err, &path), errors.As(err, &retry),
		errors.As(err, &stringer), errors.As(err, &embeds))
	fmt.Println(code, wrapped, path.Op, retry.Retry(), stringer.String(), errors.Unwrap(wrapped) == Code(404), errors.Unwrap(code))
	many, ok := errors.AsType[Many](err)
	fmt.Println(many, ok, Embeds{io.EOF}, errors.Is(Embeds{io.EOF}, io.EOF))
	counts := map[error]int{Code(1): 1}
	counts[any(Code(1)).(error)]++
	fmt.Println(counts)
}
