// A script's values serve as heap.Interface, io.Writer and io.Reader, and come back as themselves.
package main

import (
	"bufio"
	"container/heap"
	"container/list"
	"fmt"
	"io"
	"os"
	"sort"
	"strings"
	"sync"
	"text/tabwriter"
)

type Job struct {
	name string
	cost int
}

type Queue []*Job

func (q Queue) Len() int           { return len(q) }
func (q Queue) Less(i, j int) bool { return q[i].cost < q[j].cost }
func (q Queue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *Queue) Push(x any)        { *q = append(*q, x.(*Job)) }
func (q *Queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

type Shout struct {
	io.Writer
	sync.Mutex
	strings int
}

func (s *Shout) Write(p []byte) (int, error) {
	s.Lock()
	defer s.Unlock()
	return s.Writer.Write([]byte(strings.ToUpper(string(p))))
}

func (s *Shout) WriteString(text string) (int, error) { s.strings++; return s.Write([]byte(text)) }

type Letters struct{ next byte }

func (l *Letters) Read(p []byte) (int, error) {
	if l.next++; l.next > 3 {
		return 0, io.EOF
	}
	return copy(p, []byte{'a' + l.next, '\n'}), nil
}

func main() {
	queue := &Queue{{"c", 3}, {"a", 1}}
	heap.Init(queue)
	heap.Push(queue, &Job{"b", 2})
	sorted := Queue{}
	for queue.Len() > 0 {
		sorted = append(sorted, heap.Pop(queue).(*Job))
	}
	sort.Sort(sort.Reverse(sorted))
	fmt.Println(*sorted[0], *sorted[2])
	sort.Slice(sorted, func(i, j int) bool { return sorted[i].name < sorted[j].name })
	fmt.Println(*sorted[0])

	shout := &Shout{Writer: os.Stdout}
	var w io.Writer = shout
	table := tabwriter.NewWriter(w, 4, 4, 1, '.', 0)
	fmt.Fprintln(table, "a\tb\t")
	table.Flush()
	io.WriteString(w, "string\n")
	io.Copy(w, &Letters{})
	for lines := bufio.NewScanner(&Letters{}); lines.Scan(); {
		fmt.Print(lines.Text())
	}
	_, isStringWriter := w.(io.StringWriter)
	_, isCloser := w.(io.Closer)
	fmt.Println(shout.strings, w == io.Writer(shout), any(w) == any(shout), w.(*Shout) == shout, isStringWriter, isCloser)

	jobs := list.New()
	jobs.PushBack(Job{"x", 1})
	var shared sync.Map
	shared.Store(Job{"k", 0}, jobs.Front().Value)
	fmt.Println(shared.Load(Job{"k", 0}))
}
