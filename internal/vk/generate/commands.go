package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A shape spells a C signature with a letter for each parameter: p for a
// pointer, q for 64 bits, d for 32. Commands of one shape share a trampoline.
type shape string

var (
	cTypes  = map[rune]string{'p': "char*", 'q': "uint64_t", 'd': "uint32_t"}
	goTypes = map[rune]string{'p': "unsafe.Pointer", 'q': "uint64", 'd': "uint32"}
)

func (g *generator) letter(d declaration) rune {
	t := g.types[d.Type]
	if flags, ok := g.flagsOf[d.Type]; ok {
		t = g.types[flags]
	}
	switch {
	case d.pointers() > 0:
		return 'p'
	case d.Type == "float":
		panic("a float parameter needs a letter of its own: " + d.Name)
	case t.Category == "handle", t.Base == "VkFlags64", d.Type == "size_t", scalars[d.Type] == "uint64":
		return 'q'
	}
	return 'd'
}

// writeCommands emits a Go function for each command and returns their shapes.
func (g *generator) writeCommands(out *strings.Builder) []shape {
	fmt.Fprintf(out, "import \"unsafe\"\n\nvar commandNames = [...]string{\n")
	for _, name := range commands {
		fmt.Fprintf(out, "%q,\n", "vk"+name)
	}
	out.WriteString("}\n")
	shapes := map[shape]bool{}
	for index, name := range commands {
		at := slices.IndexFunc(g.registry.Commands, func(c command) bool {
			return c.Proto.Name == "vk"+name && c.API != safetyCritical
		})
		shapes[g.writeCommand(out, index, g.registry.Commands[at])] = true
	}
	return slices.Sorted(maps.Keys(shapes))
}

func (g *generator) writeCommand(out *strings.Builder, index int, c command) shape {
	var params, arguments []string
	var stamps strings.Builder
	var s shape
	for _, p := range c.Params {
		letter := g.letter(p)
		s += shape(letter)
		if p.Type == "VkAllocationCallbacks" {
			arguments = append(arguments, "nil")
			continue
		}
		params = append(params, p.Name+" "+g.goType(p))
		if g.goType(p) == goTypes[letter] {
			arguments = append(arguments, p.Name)
		} else {
			arguments = append(arguments, goTypes[letter]+"("+p.Name+")")
		}
		g.writeStamp(&stamps, p, p.Name, p.Len)
	}
	call := fmt.Sprintf("call%s(entries[%d], %s)", title(string(s)), index, strings.Join(arguments, ", "))
	result := ""
	if c.Proto.Type != "void" {
		result = g.use(c.Proto.Type)
		call = "return " + result + "(" + call + ")"
	}
	fmt.Fprintf(out, "\nfunc %s(%s) %s {\n%s%s\n}\n", c.Proto.Name[2:], strings.Join(params, ", "), result, &stamps, call)
	return s
}

// list formats each parameter and joins them with commas.
func (s shape) list(format func(name string, letter rune) string) string {
	var parts []string
	for i, letter := range s {
		parts = append(parts, format(fmt.Sprintf("a%d", i), letter))
	}
	return strings.Join(parts, ", ")
}

func (s shape) goHeader() string {
	params := s.list(func(name string, letter rune) string { return name + " " + goTypes[letter] })
	return fmt.Sprintf("\nfunc call%s(entry uintptr, %s) int32", title(string(s)), params)
}

func writeTrampolines(out *strings.Builder, shapes []shape) {
	out.WriteString("/*\n#include <stdint.h>\n")
	for _, s := range shapes {
		params := s.list(func(name string, letter rune) string { return cTypes[letter] + " " + name })
		names := s.list(func(name string, _ rune) string { return name })
		fmt.Fprintf(out, "\n#cgo noescape call_%[1]s\n#cgo nocallback call_%[1]s\n", s)
		fmt.Fprintf(out, "static int32_t call_%s(uintptr_t f, %s) { return ((int32_t (*)(%[2]s))f)(%s); }\n", s, params, names)
	}
	out.WriteString("*/\nimport \"C\"\n\nimport \"unsafe\"\n")
	for _, s := range shapes {
		arguments := s.list(func(name string, letter rune) string {
			if letter == 'p' {
				return "(*C.char)(" + name + ")"
			}
			return "C." + cTypes[letter] + "(" + name + ")"
		})
		fmt.Fprintf(out, "%s {\nreturn int32(C.call_%s(C.uintptr_t(entry), %s))\n}\n", s.goHeader(), s, arguments)
	}
}

func writeStubs(out *strings.Builder, shapes []shape) {
	out.WriteString("import \"unsafe\"\n")
	for _, s := range shapes {
		fmt.Fprintf(out, "%s {\npanic(errNoCgo)\n}\n", s.goHeader())
	}
}
