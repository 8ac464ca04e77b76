package shipping

import (
	"bytes"
	"cmp"
	"debug/gosym"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"rengine/internal/pack"
)

// Sizes says what an executable's bytes are spent on.
type Sizes struct {
	Total  int
	Assets map[string]int // by path, as stored
	Unused []string       // the assets that were left out
	code   func() map[string]int
}

// Measure reads a release and the pack in it. modules are the paths of those that it links.
func Measure(executable, packed []byte, unused, modules []string) (Sizes, error) {
	assets, err := pack.Open(packed)
	if err != nil {
		return Sizes{}, err
	}
	return Sizes{len(executable), assets.Sizes(), unused, func() map[string]int { return codeSizes(executable, modules) }}, nil
}

// Summary is one or two sentences.
func (s Sizes) Summary() string {
	text := fmt.Sprintf("Assets take %s of it.", Amount(sum(s.Assets)))
	if len(s.Unused) > 0 {
		text += fmt.Sprintf(" Left out, since nothing names them: %s", s.Unused[0])
		if len(s.Unused) > 1 {
			text += fmt.Sprintf(" and %d more, which --sizes lists", len(s.Unused)-1)
		}
		text += `. To pack one, add it to "keep" under "release" in rengine.json.`
	}
	return text
}

// Report writes a table, with the largest parts first.
func (s Sizes) Report(w io.Writer) {
	table, code := tabwriter.NewWriter(w, 0, 0, 0, ' ', tabwriter.AlignRight), s.code()
	for _, group := range []struct {
		title string
		parts map[string]int
	}{{"Assets", s.Assets}, {"Machine code", code}} {
		fmt.Fprintf(table, "%s\t  %s\n", Amount(sum(group.parts)), group.title)
		for _, name := range slices.SortedFunc(maps.Keys(group.parts), func(a, b string) int {
			return cmp.Or(group.parts[b]-group.parts[a], cmp.Compare(a, b))
		}) {
			fmt.Fprintf(table, "%s\t    %s\n", Amount(group.parts[name]), name)
		}
	}
	fmt.Fprintf(table, "%s\t  Types, constants, tables for stack traces, and C code\n", Amount(s.Total-sum(s.Assets)-sum(code)))
	fmt.Fprintf(table, "%s\t  In all\n", Amount(s.Total))
	table.Flush()
	if len(s.Unused) > 0 {
		fmt.Fprintf(w, "Left out, since nothing names them:\n  %s\n", strings.Join(s.Unused, "\n  "))
	}
}

// Amount writes a number of bytes for people.
func Amount(size int) string {
	if size < 1e6 {
		return fmt.Sprintf("%.1f kB", float64(size)/1e3)
	}
	return fmt.Sprintf("%.1f MB", float64(size)/1e6)
}

func sum(parts map[string]int) (total int) {
	for _, size := range parts {
		total += size
	}
	return total
}

// codeSizes adds up functions by module, and the engine's by plugin. It finds Go's table
// of functions by its header, since a stripped Windows program has no name for it.
func codeSizes(executable []byte, modules []string) map[string]int {
	sizes := map[string]int{}
	for _, function := range functions(executable) {
		sizes[owner(function.PackageName(), modules)] += int(function.End - function.Entry)
	}
	return sizes
}

func functions(executable []byte) []gosym.Func {
	const header = "\xf1\xff\xff\xff\x00\x00" // then the size of an instruction, and that of a pointer
	for rest := executable; ; rest = rest[1:] {
		at := bytes.Index(rest, []byte(header))
		if at < 0 {
			return nil
		}
		rest = rest[at:]
		if table, err := gosym.NewTable(nil, gosym.NewLineTable(rest, 0)); err == nil && table.LookupFunc("runtime.main") != nil {
			return table.Funcs
		}
	}
}

func owner(pkg string, modules []string) string {
	pkg = strings.ReplaceAll(pkg, "%2e", ".")
	if plugin, found := strings.CutPrefix(pkg, "rengine/plugins/"); found {
		plugin, _, _ = strings.Cut(plugin, "/")
		return "rengine: " + plugin
	}
	best := ""
	for _, module := range modules {
		if strings.HasPrefix(pkg+"/", module+"/") && len(module) > len(best) {
			best = module
		}
	}
	return cmp.Or(best, "Go's runtime and standard library")
}
