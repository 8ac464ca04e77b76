package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"
)

// counted inherits WriteString and ReadFrom, which go round its Write.
type counted struct {
	bytes.Buffer
	n int
}

func (c *counted) Write(data []byte) (int, error) { c.n += len(data); return c.Buffer.Write(data) }

type texts struct{ io.Writer }

func (texts) WriteString(s string) (int, error) { fmt.Println("WriteString", s); return len(s), nil }

type pulls struct{ io.Writer }

func (pulls) ReadFrom(io.Reader) (int64, error) { fmt.Println("ReadFrom"); return 1, nil }

type pushes struct{ io.Reader }

func (pushes) WriteTo(io.Writer) (int64, error) { fmt.Println("WriteTo"); return 1, nil }

type late bool

func (late) Error() string   { return "late" }
func (l late) Timeout() bool { return bool(l) }

func main() {
	c := &counted{}
	for _, w := range []io.Writer{c, texts{io.Discard}, pulls{io.Discard}} {
		io.WriteString(io.MultiWriter(w), "a")
		strings.NewReplacer("b", "c").WriteString(w, "b")
		io.CopyN(w, strings.NewReader("d"), 1)
		fmt.Fprint(w, "e")
		fmt.Printf("%T %v\n", w, w == io.Writer(c))
	}
	fmt.Println(c.n, c.String())
	bufio.NewReader(pushes{strings.NewReader("f")}).WriteTo(os.Stdout)
	fmt.Println(os.IsTimeout(late(true)), os.IsTimeout(late(false)), (&os.PathError{Err: late(true)}).Timeout())
}
