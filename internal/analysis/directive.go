package analysis

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"
)

// allowance silences one rule over a span of source.
type allowance struct {
	rule     Rule
	from, to token.Pos
}

func (c *checker) isAllowed(at token.Pos, rule Rule) bool {
	return slices.ContainsFunc(c.allowed, func(a allowance) bool { return a.rule == rule && a.from <= at && at < a.to })
}

func (c *checker) readDirectives() {
	for _, pkg := range c.packages {
		for _, file := range pkg.Files {
			for _, group := range file.Comments {
				for _, comment := range group.List {
					c.readDirective(pkg, file, group, comment)
				}
			}
		}
	}
}

func (c *checker) readDirective(pkg Package, file *ast.File, group *ast.CommentGroup, comment *ast.Comment) {
	// People often type a space after the slashes. An indented line is an example in a doc comment.
	text, isDirective := strings.CutPrefix(strings.TrimPrefix(comment.Text[2:], " "), "rengine:")
	words := strings.Fields(text)
	if !isDirective || len(words) == 0 {
		return
	}
	const form = "write //rengine:allow RULE and then why this is safe"
	switch {
	case words[0] == "simulation":
		c.mark(pkg)
	case words[0] != "allow":
		if comment.Text[2] != ' ' {
			c.report(nil, comment.Pos(), Directive, "there is no directive //rengine:"+words[0], form)
		}
	case len(words) < 2 || !slices.Contains(rules, Rule(words[1])):
		c.report(nil, comment.Pos(), Directive, "//rengine:allow names no known rule", fmt.Sprintf("name one of %v", rules))
	case len(words) < 3:
		c.report(nil, comment.Pos(), Directive, "//rengine:allow gives no reason", form)
	default:
		from, to := c.span(file, group, comment)
		c.allowed = append(c.allowed, allowance{Rule(words[1]), from, to})
	}
}

// span returns the source that a comment speaks for: the function it documents, the code on
// its own line, or else the line after it.
func (c *checker) span(file *ast.File, group *ast.CommentGroup, comment *ast.Comment) (from, to token.Pos) {
	for _, declaration := range file.Decls {
		if function, ok := declaration.(*ast.FuncDecl); ok && function.Doc == group {
			return function.Pos(), function.End()
		}
	}
	lines := c.fset.File(comment.Pos())
	lineOf := func(at token.Pos) int { return lines.PositionFor(at, false).Line }
	start := func(line int) token.Pos {
		if line > lines.LineCount() {
			return file.FileEnd
		}
		return lines.LineStart(line)
	}
	from, trails := start(lineOf(comment.Pos())), false
	ast.Inspect(file, func(node ast.Node) bool {
		if _, isComment := node.(*ast.CommentGroup); node == nil || isComment || node.End() < from || node.Pos() >= comment.Pos() {
			return false
		}
		trails = trails || node.Pos() >= from
		return true
	})
	if trails {
		return from, comment.Pos()
	}
	return from, start(lineOf(group.End()) + 2)
}

func (c *checker) mark(pkg Package) {
	for _, file := range pkg.Files {
		for _, declaration := range file.Decls {
			if function, ok := declaration.(*ast.FuncDecl); ok && function.Body != nil {
				c.marked = append(c.marked, function)
			}
		}
	}
}
