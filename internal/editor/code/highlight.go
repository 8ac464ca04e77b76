package code

import (
	"go/scanner"
	"go/token"
	"go/types"
	"strings"
)

// Kind is what a piece of source is.
type Kind uint8

// The kinds.
const (
	Plain Kind = iota
	Keyword
	Builtin // a predeclared type, constant or function
	Call
	String
	Number
	Comment
)

// Kinds returns the kind of each byte, by Go's own scanner. That also suits GLSL and JSON well enough.
func (b *Buffer) Kinds() []Kind {
	if b.kinds != nil {
		return b.kinds
	}
	b.kinds = make([]Kind, len(b.text))
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(b.text))
	s.Init(file, []byte(b.text), nil, scanner.ScanComments)
	for {
		at, kind, literal := s.Scan()
		if kind == token.EOF {
			return b.kinds
		}
		// The scanner leaves carriage returns out of a literal, so its end is found in the text.
		start, end := file.Offset(at), file.Offset(at)
		for matched := 0; kind != token.SEMICOLON && matched < len(literal) && end < len(b.text); end++ {
			if b.text[end] != '\r' || literal[matched] == '\r' {
				matched++
			}
		}
		for i, k := start, classify(kind, literal, b.text[end:]); i < end; i++ {
			b.kinds[i] = k
		}
	}
}

func classify(kind token.Token, literal, rest string) Kind {
	switch {
	case kind == token.COMMENT:
		return Comment
	case kind == token.STRING || kind == token.CHAR:
		return String
	case kind.IsKeyword():
		return Keyword
	case kind == token.IDENT && types.Universe.Lookup(literal) != nil:
		return Builtin
	case kind == token.IDENT && strings.HasPrefix(rest, "("):
		return Call
	case kind != token.IDENT && kind.IsLiteral():
		return Number
	}
	return Plain
}
