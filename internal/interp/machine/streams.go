package machine

import (
	"io"
	"reflect"

	"rengine/internal/interp/binding"
)

// Code that is given an io.Writer or an io.Reader tests it for faster methods, and calls those instead.
// These proxies have just the ones that the script's type has.
type (
	writer        struct{ binding.Object }
	stringWriter  struct{ writer }
	pullingWriter struct{ writer }
	fullWriter    struct{ stringWriter }
	pushingReader struct{ binding.Object }
)

// proxy makes a box into a value of the compiled interface t.
func (t *Type) proxy(b box) any {
	switch t.Reflect {
	case reflect.TypeFor[io.Writer]():
		strings, pulls := has[func(string) (int, error)](b.typ, "WriteString"), has[func(io.Reader) (int64, error)](b.typ, "ReadFrom")
		switch {
		case strings && pulls:
			return fullWriter{stringWriter{writer{b}}}
		case strings:
			return stringWriter{writer{b}}
		case pulls:
			return pullingWriter{writer{b}}
		}
	case reflect.TypeFor[io.Reader]():
		if has[func(io.Writer) (int64, error)](b.typ, "WriteTo") {
			return pushingReader{b}
		}
	}
	return t.Proxy(b)
}

// transfer calls a method that takes one argument, and returns a count and an error.
func transfer[N, A any](object binding.Object, method string, arg A) (n N, err error) {
	object.ScriptCall(method, &arg, &n, &err)
	return n, err
}

func (w writer) Write(data []byte) (int, error) { return transfer[int](w, "Write", data) }

func (w stringWriter) WriteString(text string) (int, error) {
	return transfer[int](w, "WriteString", text)
}

func (w pullingWriter) ReadFrom(r io.Reader) (int64, error) { return transfer[int64](w, "ReadFrom", r) }

func (w fullWriter) ReadFrom(r io.Reader) (int64, error) { return transfer[int64](w, "ReadFrom", r) }

func (r pushingReader) Read(data []byte) (int, error) { return transfer[int](r, "Read", data) }

func (r pushingReader) WriteTo(w io.Writer) (int64, error) { return transfer[int64](r, "WriteTo", w) }
