// Package comments finds the doc comments of components and their fields in Go source.
package comments

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"strings"
)

// Index holds the comments of some packages' types. The zero value has none.
type Index struct {
	types map[string]*named // by "package.Type"
}

type named struct {
	comment string
	is      string // the type that it is declared as, if that has a name
	fields  map[string]named
}

// Read indexes the packages in and below some folders. Where two have one name, the later wins.
func Read(folders ...string) Index {
	index := Index{map[string]*named{}}
	for _, folder := range folders {
		_ = filepath.WalkDir(folder, func(file string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil || file == folder:
			case entry.IsDir() && (entry.Name()[0] == '.' || entry.Name() == "testdata" || entry.Name() == "internal" || entry.Name() == "assets"):
				return fs.SkipDir
			case strings.HasSuffix(file, ".go") && !strings.HasSuffix(file, "_test.go") && !strings.HasSuffix(file, "_gen.go"):
				// A file with a mistake still gives what comes before it.
				if syntax, _ := parser.ParseFile(token.NewFileSet(), file, nil, parser.ParseComments|parser.SkipObjectResolution); syntax != nil {
					index.addFile(syntax)
				}
			}
			return nil
		})
	}
	return index
}

func (x Index) addFile(file *ast.File) {
	for _, declaration := range file.Decls {
		group, _ := declaration.(*ast.GenDecl)
		for i := 0; group != nil && group.Tok == token.TYPE && i < len(group.Specs); i++ {
			spec := group.Specs[i].(*ast.TypeSpec)
			x.types[file.Name.Name+"."+spec.Name.Name] = new(describe(file.Name.Name, spec.Type, spec.Doc, group.Doc, spec.Comment))
		}
	}
}

func describe(pkg string, expression ast.Expr, comments ...*ast.CommentGroup) (n named) {
	for _, comment := range comments {
		n.comment = cmp.Or(n.comment, strings.Join(strings.Fields(comment.Text()), " "))
	}
	switch t := expression.(type) {
	case *ast.Ident:
		n.is = pkg + "." + t.Name
	case *ast.SelectorExpr:
		if from, ok := t.X.(*ast.Ident); ok {
			n.is = from.Name + "." + t.Sel.Name
		}
	case *ast.ArrayType:
		return describe(pkg, t.Elt, comments...)
	case *ast.StructType:
		n.fields = map[string]named{}
		for _, field := range t.Fields.List {
			for _, name := range field.Names {
				n.fields[name.Name] = describe(pkg, field.Type, field.Doc, field.Comment)
			}
		}
	}
	return n
}

// Of returns the comment of a component, such as "game.Player", or of the field that a path of names leads to.
func (x Index) Of(component string, path ...string) string {
	at := x.types[component]
	for _, name := range path {
		for hops := 0; at != nil && at.fields == nil && hops < 8; hops++ {
			at = x.types[at.is]
		}
		if at == nil {
			return ""
		}
		at = new(at.fields[name])
	}
	if at == nil {
		return ""
	}
	return at.comment
}

// Has reports whether the index has a type.
func (x Index) Has(name string) bool { return x.types[name] != nil }
