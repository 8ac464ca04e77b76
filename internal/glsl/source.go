package glsl

import (
	"bytes"
	"fmt"
	"regexp"
)

var (
	comment = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/`)
	token   = regexp.MustCompile(`#[ \t]*\w+|\w+|[{}();]|[^\x00-\x7f]`)
)

// readSource returns the file with plain line ends and its comments blanked.
func readSource(name string, file []byte) ([]byte, error) {
	if len(file) > maxMaterialSize {
		return nil, fmt.Errorf("%s: the shader has %d bytes; the limit is %d", name, len(file), maxMaterialSize)
	}
	if bytes.IndexByte(file, 0) >= 0 {
		return nil, fmt.Errorf("%s: the file is UTF-16, or not text; save it as UTF-8", name)
	}
	source := bytes.TrimPrefix(file, []byte("\ufeff"))
	source = bytes.ReplaceAll(bytes.ReplaceAll(source, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	for _, at := range comment.FindAllIndex(source, -1) {
		blank(source[at[0]:at[1]])
	}
	return source, nil
}

// blank keeps only the line ends, so that line numbers hold.
func blank(text []byte) {
	for i, character := range text {
		if character != '\n' {
			text[i] = ' '
		}
	}
}

// A body is the text between a function's braces.
type body struct{ start, end int }

// outline finds the functions surface and vertex. It refuses declarations that
// would change the shader's inputs, which a driver does not check and may crash on.
func outline(name string, source []byte) (map[string]body, error) {
	functions := map[string]body{}
	var previous, function string
	var braces, parentheses, opened int
	failAt := func(offset int, format string, args ...any) error {
		return fmt.Errorf("%s:%d: %s", name, bytes.Count(source[:offset], []byte("\n"))+1, fmt.Sprintf(format, args...))
	}
	for _, at := range token.FindAllIndex(source, -1) {
		word := string(bytes.Join(bytes.Fields(source[at[0]:at[1]]), nil))
		switch word {
		case "#version", "#include", "#extension":
			return nil, failAt(at[0], "remove %s: a material shader is one file of functions, which the engine completes", word)
		case "uniform", "buffer", "layout", "in", "out":
			if parentheses == 0 {
				return nil, failAt(at[0], "a material shader declares no `%s`: read s.params, s.materialParams and the material's maps", word)
			}
		case "surface", "vertex":
			if braces == 0 && previous == "void" {
				function = word
			}
		case "(":
			parentheses++
		case ")":
			parentheses--
		case "{":
			if braces++; braces == 1 {
				opened = at[1]
			}
		case "}":
			if braces--; braces < 0 {
				return nil, failAt(at[0], "this } closes nothing")
			} else if braces == 0 && function != "" {
				functions[function], function = body{opened, at[0]}, ""
			}
		case ";":
			if braces == 0 {
				function = ""
			}
		}
		if source[at[0]] >= 0x80 {
			return nil, failAt(at[0], "GLSL allows the character %+q only in comments", source[at[0]:at[1]])
		}
		previous = word
	}
	if braces > 0 {
		return nil, failAt(opened, "this { is never closed")
	}
	return functions, nil
}
