package source

import (
	"go/ast"
	"go/token"
	"slices"
	"strconv"
)

// prune cuts a compiled package down to its exported API, its generic code, and what these
// refer to by name. Thus fmt imports only io, and checking it takes milliseconds.
func prune(files []*ast.File, packageName func(path string) string) {
	p := &pruner{
		declared: map[string][]ast.Node{}, methodsOf: map[string][]*ast.FuncDecl{}, methods: map[string][]*ast.FuncDecl{},
		kept: map[ast.Node]bool{}, bodies: map[*ast.FuncDecl]bool{}, reached: map[reference]bool{},
	}
	for _, file := range files {
		for _, decl := range file.Decls {
			p.index(decl)
		}
	}
	for name := range p.declared {
		if token.IsExported(name) {
			p.reach(reference{name: name})
		}
	}
	for _, file := range files {
		file.Decls = slices.DeleteFunc(file.Decls, func(decl ast.Decl) bool { return !p.trim(decl, packageName) })
	}
}

type pruner struct {
	declared  map[string][]ast.Node
	methodsOf map[string][]*ast.FuncDecl // by receiver
	methods   map[string][]*ast.FuncDecl // by name
	kept      map[ast.Node]bool
	bodies    map[*ast.FuncDecl]bool
	reached   map[reference]bool
}

// reference is a use of a name. One from a kept body may need the body of what it names.
type reference struct {
	name     string
	fromBody bool
}

// receiver returns the name of a method's type, and whether that is generic.
func receiver(function *ast.FuncDecl) (name string, generic bool) {
	if function.Recv == nil || len(function.Recv.List) == 0 {
		return "", false
	}
	ast.Inspect(function.Recv.List[0].Type, func(node ast.Node) bool {
		if ident, ok := node.(*ast.Ident); ok && name == "" {
			name = ident.Name
		} else if ok {
			generic = true
		}
		return true
	})
	return name, generic
}

func (p *pruner) index(decl ast.Decl) {
	declare := func(name *ast.Ident, node ast.Node) {
		if name.Name != "_" && name.Name != "init" {
			p.declared[name.Name] = append(p.declared[name.Name], node)
		}
	}
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if owner, _ := receiver(decl); owner != "" {
			p.methodsOf[owner] = append(p.methodsOf[owner], decl)
			p.methods[decl.Name.Name] = append(p.methods[decl.Name.Name], decl)
		} else {
			declare(decl.Name, decl)
		}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				declare(spec.Name, spec)
			case *ast.ValueSpec:
				var node ast.Node = decl // Constants stay together, for the sake of iota.
				if decl.Tok == token.VAR {
					node = spec
					dropValues(spec)
				}
				for _, name := range spec.Names {
					declare(name, node)
				}
			}
		}
	}
}

// dropValues keeps of a variable's initialiser only what decides its type.
func dropValues(spec *ast.ValueSpec) {
	if spec.Type != nil {
		spec.Values = nil
	}
	ast.Inspect(spec, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.CompositeLit:
			if array, ok := node.Type.(*ast.ArrayType); !ok || !isEllipsis(array.Len) {
				node.Elts = nil
			}
		case *ast.FuncLit:
			body := node.Body
			body.List = []ast.Stmt{&ast.ForStmt{For: body.Lbrace, Body: &ast.BlockStmt{Lbrace: body.Lbrace, Rbrace: body.Rbrace}}}
		}
		return true
	})
}

func isEllipsis(expr ast.Expr) bool {
	_, ok := expr.(*ast.Ellipsis)
	return ok
}

func (p *pruner) reach(use reference) {
	if p.reached[use] {
		return
	}
	p.reached[use] = true
	hidden := use.fromBody && !token.IsExported(use.name)
	for _, node := range p.declared[use.name] {
		if function, ok := node.(*ast.FuncDecl); ok {
			p.keepFunction(function, hidden)
		} else if !p.kept[node] {
			p.kept[node] = true
			p.visit(node, false)
		}
	}
	for _, method := range p.methodsOf[use.name] {
		p.keepFunction(method, hidden && method.Name.IsExported())
	}
}

// keepFunction keeps the signature, and the body if it is asked for or generic.
func (p *pruner) keepFunction(function *ast.FuncDecl, body bool) {
	owner, generic := receiver(function)
	if !p.kept[function] {
		p.kept[function] = true
		p.reach(reference{name: owner})
		p.visit(function.Type, false)
	}
	if (body || generic || function.Type.TypeParams != nil) && function.Body != nil && !p.bodies[function] {
		p.bodies[function] = true
		p.visit(function.Body, true)
	}
}

func (p *pruner) visit(root ast.Node, inBody bool) {
	ast.Inspect(root, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			p.reach(reference{node.Name, inBody})
		case *ast.Field:
			p.visit(node.Type, inBody)
			return false
		case *ast.SelectorExpr:
			p.visit(node.X, inBody)
			for _, method := range p.methods[node.Sel.Name] {
				if inBody && !node.Sel.IsExported() {
					p.keepFunction(method, true)
				}
			}
			return false
		}
		return true
	})
}

// trim removes the parts of a declaration that are not kept, and reports whether any are left.
func (p *pruner) trim(decl ast.Decl, packageName func(string) string) bool {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if !p.bodies[decl] {
			decl.Body = nil
		}
	case *ast.GenDecl:
		if decl.Tok == token.CONST {
			break
		}
		decl.Specs = slices.DeleteFunc(decl.Specs, func(spec ast.Spec) bool {
			imported, ok := spec.(*ast.ImportSpec)
			if !ok {
				return !p.kept[spec]
			}
			path, _ := strconv.Unquote(imported.Path.Value)
			name := packageName(path)
			if imported.Name != nil {
				name = imported.Name.Name
			}
			return name == "_" || name != "." && !p.reached[reference{name, false}] && !p.reached[reference{name, true}]
		})
		return len(decl.Specs) > 0
	}
	return p.kept[decl]
}
