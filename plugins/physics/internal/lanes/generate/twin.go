package main

import (
	"bytes"
	"fmt"
	"go/format"
	"strings"
)

// twin writes the kernels in Go, a lane at a time. A value that is used once is folded into its use.
func twin(kernels []*kernel) ([]byte, error) {
	var out bytes.Buffer
	fmt.Fprint(&out, heading, "\npackage lanes\n\nimport \"rengine/engine/fmath\"\n")
	for _, k := range kernels {
		fmt.Fprintf(&out, "\nfunc %sGo(b *Batch, t *Tuning) {\nfor lane := range min(b.used, Width) {\n", k.name)
		if k.variables > 0 {
			fmt.Fprintf(&out, "var v [%d]float32\n", k.variables)
		}
		writeSteps(&out, k.steps)
		out.WriteString("}\n}\n")
	}
	return format.Source(out.Bytes())
}

var goForms = map[operation]string{
	opAdd: "(%s + %s)", opSub: "(%s - %s)", opMul: "float32(%s * %s)", opDiv: "float32(%s / %s)", opSqrt: "fmath.Sqrt(%s)",
	opMax: "choose(%[1]s, %[2]s, %[1]s, %[2]s)", opMin: "choose(%[2]s, %[1]s, %[1]s, %[2]s)", opChoose: "choose(%s, %s, %s, %s)",
}

func writeSteps(out *bytes.Buffer, steps []*step) {
	const longest = 60
	uses, texts := map[*step]int{}, map[*step]string{}
	for _, s := range steps {
		for _, arg := range s.args {
			if uses[arg]++; s.operation == opMax || s.operation == opMin {
				uses[arg]++
			}
		}
	}
	for i, s := range steps {
		var args []any
		for _, arg := range s.args {
			args = append(args, texts[arg])
		}
		switch s.operation {
		case opGather:
		case opLoop:
			out.WriteString("for i := range b.count {\np := &b.points[i]\n")
		case opEnd:
			out.WriteString("}\n")
		case opStore:
			fmt.Fprintf(out, "%s = %s\n", s.place.inGo(), args[0])
		case opScatter:
			for field, arg := range args {
				fmt.Fprintf(out, "%s = %s\n", s.quad.inGo(field), arg)
			}
		default:
			text, pure := expression(s, args)
			if texts[s] = text; !pure || uses[s] > 1 || len(text) > longest {
				texts[s] = fmt.Sprint("x", i)
				fmt.Fprintf(out, "%s := %s\n", texts[s], text)
			}
		}
	}
}

// expression returns a step's value, and whether that is the same wherever it is evaluated.
func expression(s *step, args []any) (text string, pure bool) {
	switch s.operation {
	case opLoad:
		return s.place.inGo(), s.place.owner == "Tuning"
	case opElement:
		return s.args[0].quad.inGo(s.index), false
	}
	return fmt.Sprintf(goForms[s.operation], args...), true
}

func (p place) inGo() string {
	if p.owner == "" {
		return fmt.Sprintf("v[%d]", p.index)
	}
	return fmt.Sprintf("%s.%s[%d][lane]", map[string]string{"Batch": "b", "row": "p", "Tuning": "t"}[p.owner], p.field, p.index)
}

func (q quad) inGo(field int) string {
	path := []string{"b." + q.pointers + "[lane]", q.fields[field]}
	if q.owner == "Point" {
		path[0] += ".Points[i]"
	}
	return strings.Join(path, ".")
}
