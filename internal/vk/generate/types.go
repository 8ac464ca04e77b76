package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

var scalars = map[string]string{
	"void": "byte", "char": "byte", "float": "float32", "size_t": "uintptr",
	"uint8_t": "uint8", "uint32_t": "uint32", "uint64_t": "uint64", "int32_t": "int32",
	"VkBool32": "uint32", "VkSampleMask": "uint32", "VkDeviceSize": "uint64",
	"VkFlags": "uint32", "VkFlags64": "uint64",
	"VkClearValue": "ClearValue",
}

// A generator collects the types that the chosen commands need.
type generator struct {
	registry *registry
	types    map[string]typeEntry
	flagsOf  map[string]string // VkFooFlagBits to VkFooFlags
	enums    map[string][]enumerant
	used     map[string]bool
}

func newGenerator(r *registry) *generator {
	g := &generator{r, map[string]typeEntry{}, map[string]string{}, r.enumerants(), map[string]bool{}}
	for _, t := range r.Types {
		g.types[t.Name] = t
		if t.Category == "bitmask" {
			g.flagsOf[t.Requires+t.BitValues] = t.Name
		}
	}
	for _, name := range chained {
		g.use(name)
	}
	return g
}

// use marks a C type as needed and returns its Go name.
func (g *generator) use(name string) string {
	if scalar, ok := scalars[name]; ok {
		return scalar
	}
	if flags, ok := g.flagsOf[name]; ok {
		name = flags
	}
	if !g.used[name] {
		g.used[name] = true
		for _, m := range g.types[name].Members {
			g.use(m.Type)
		}
	}
	return strings.TrimPrefix(name, "Vk")
}

func (g *generator) goType(d declaration) string {
	if d.Type == "void" && d.pointers() > 0 {
		return strings.Repeat("*", d.pointers()-1) + "unsafe.Pointer"
	}
	prefix := strings.Repeat("*", d.pointers())
	if match := arrayBound.FindStringSubmatch(d.Text); match != nil {
		prefix = match[0] + prefix
	}
	for _, e := range g.enums["API Constants"] {
		if e.Name == d.Bound {
			prefix = "[" + e.Value + "]" + prefix
		}
	}
	return prefix + g.use(d.Type)
}

func (g *generator) tag(name string) string {
	if members := g.types[name].Members; len(members) > 0 {
		return members[0].Values
	}
	return ""
}

func (g *generator) writeTypes(out *strings.Builder) {
	out.WriteString("import \"unsafe\"\n")
	tags := map[string]bool{}
	for name := range g.used {
		tags[g.tag(name)] = true
	}
	g.enums["VkStructureType"] = slices.DeleteFunc(g.enums["VkStructureType"], func(e enumerant) bool { return !tags[e.Name] })
	for _, name := range slices.Sorted(maps.Keys(g.used)) {
		t, goName := g.types[name], g.use(name)
		switch t.Category {
		case "handle":
			fmt.Fprintf(out, "\ntype %s uint64\n", goName)
		case "enum":
			g.writeEnum(out, goName, "int32", name)
		case "bitmask":
			g.writeEnum(out, goName, scalars[t.Base], t.Requires+t.BitValues)
		case "struct":
			g.writeStruct(out, goName, t)
		default:
			panic("cannot generate the " + t.Category + " " + name)
		}
	}
	out.WriteString("\nvar resultNames = map[Result]string{\n")
	for _, e := range g.enums["VkResult"] {
		fmt.Fprintf(out, "%s: %q,\n", constantName(e.Name), e.Name)
	}
	out.WriteString("}\n")
}

func (g *generator) writeEnum(out *strings.Builder, goName, base, group string) {
	fmt.Fprintf(out, "\ntype %s %s\n", goName, base)
	if len(g.enums[group]) == 0 {
		return
	}
	out.WriteString("\nconst (\n")
	for _, e := range g.enums[group] {
		fmt.Fprintf(out, "%s %s = %s\n", constantName(e.Name), goName, e.expression())
	}
	out.WriteString(")\n")
}

func (g *generator) writeStruct(out *strings.Builder, goName string, t typeEntry) {
	fmt.Fprintf(out, "\ntype %s struct {\n", goName)
	for _, m := range t.Members {
		fmt.Fprintf(out, "%s %s\n", title(m.Name), g.goType(m))
	}
	out.WriteString("}\n")
	if g.tag(t.Name) == "" || slices.Contains(chained, t.Name) {
		return
	}
	fmt.Fprintf(out, "\nfunc (s *%s) stamp() {\ns.SType = %s\n", goName, constantName(g.tag(t.Name)))
	for _, m := range t.Members {
		count := ""
		if m.Len != "" {
			count = "s." + title(m.Len)
		}
		g.writeStamp(out, m, "s."+title(m.Name), count)
	}
	out.WriteString("}\n")
}

// writeStamp emits the code that fills in sType for what value refers to.
func (g *generator) writeStamp(out *strings.Builder, d declaration, value, count string) {
	switch {
	case g.tag(d.Type) == "":
	case d.pointers() == 0:
		fmt.Fprintf(out, "%s.stamp()\n", value)
	case count == "":
		fmt.Fprintf(out, "if %[1]s != nil {\n%[1]s.stamp()\n}\n", value)
	default:
		fmt.Fprintf(out, "for i := range %[2]s {\nunsafe.Slice(%[1]s, %[2]s)[i].stamp()\n}\n", value, count)
	}
}

// writeStructList lists the structures, for the test that checks them against vulkan.h.
func (g *generator) writeStructList(out *strings.Builder) {
	out.WriteString("var generatedStructs = []any{\n")
	for _, name := range slices.Sorted(maps.Keys(g.used)) {
		if g.types[name].Category == "struct" {
			fmt.Fprintf(out, "%s{},\n", g.use(name))
		}
	}
	out.WriteString("}\n")
}
