package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"strings"
)

// byHand is the file whose functions math.glsl supplies.
const byHand = "twin.go"

// A translator writes GLSL that does what the Go does, operation for operation.
// It refuses whatever it has no exact form for.
type translator struct {
	files     *token.FileSet
	info      *types.Info
	functions map[types.Object]*ast.FuncDecl
	written   map[types.Object]bool
	// aliases holds, for each local pointer, the place in a buffer that it stands for.
	aliases          map[types.Object]string
	structs, bodies  bytes.Buffer
	out              *bytes.Buffer
	depth, temporary int
	errs             []error
}

func translate(folder string) ([]byte, error) {
	t := &translator{
		files: token.NewFileSet(), functions: map[types.Object]*ast.FuncDecl{}, written: map[types.Object]bool{}, aliases: map[types.Object]string{},
		info: &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}},
	}
	names, _ := filepath.Glob(filepath.Join(folder, "*.go"))
	var files []*ast.File
	for _, name := range names {
		file, err := parser.ParseFile(t.files, name, nil, 0)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	config := types.Config{Importer: importer.ForCompiler(t.files, "source", nil)}
	kernel, err := config.Check("kernel", t.files, files, t.info)
	if err != nil {
		return nil, err
	}
	var order []types.Object
	for i, file := range files {
		for _, declaration := range file.Decls {
			if function, ok := declaration.(*ast.FuncDecl); ok && filepath.Base(names[i]) != byHand {
				t.functions[t.info.Defs[function.Name]] = function
				order = append(order, t.info.Defs[function.Name])
			}
		}
	}
	buffers := t.buffers(kernel.Scope().Lookup("World").Type().Underlying().(*types.Struct))
	for _, function := range order {
		t.function(function)
	}
	const header = "// Code generated from internal/swarm/kernel. DO NOT EDIT.\n\n"
	return []byte(header + t.structs.String() + buffers + t.bodies.String()), errors.Join(t.errs...)
}

func (t *translator) refuse(at token.Pos, what string) string {
	t.errs = append(t.errs, fmt.Errorf("%s: %s has no GLSL form", t.files.Position(at), what))
	return "?"
}

func (t *translator) line(format string, args ...any) {
	fmt.Fprintf(t.out, strings.Repeat("\t", t.depth)+format+"\n", args...)
}

// function writes a function after those that it calls. Methods are those of World, whose fields are globals.
func (t *translator) function(object types.Object) {
	if t.written[object] {
		return
	}
	t.written[object] = true
	out, depth := t.out, t.depth
	t.out, t.depth = &bytes.Buffer{}, 0
	signature, result := object.Type().(*types.Signature), "void"
	if signature.Results().Len() > 1 {
		t.refuse(object.Pos(), "a second result")
	} else if signature.Results().Len() == 1 {
		result = t.typeName(signature.Results().At(0).Type())
	}
	var parameters []string
	for parameter := range signature.Params().Variables() {
		if pointer, ok := parameter.Type().(*types.Pointer); ok {
			parameters = append(parameters, "inout "+t.typeName(pointer.Elem())+" "+local(parameter.Name()))
		} else {
			parameters = append(parameters, t.typeName(parameter.Type())+" "+local(parameter.Name()))
		}
	}
	t.line("\n%s kernel_%s(%s) {", result, object.Name(), strings.Join(parameters, ", "))
	t.block(t.functions[object].Body)
	t.line("}")
	t.bodies.Write(t.out.Bytes())
	t.out, t.depth = out, depth
}

// local keeps a name clear of GLSL's many reserved words.
func local(name string) string { return name + "_" }

func (t *translator) block(block *ast.BlockStmt) {
	t.depth++
	for _, statement := range block.List {
		t.statement(statement)
	}
	t.depth--
}

func (t *translator) statement(statement ast.Stmt) {
	switch s := statement.(type) {
	case *ast.IfStmt:
		t.conditional(s)
	case *ast.SwitchStmt:
		t.choice(s)
	case *ast.ForStmt:
		t.line("for (%s; %s; %s) {", t.simple(s.Init), t.expression(s.Cond), t.simple(s.Post))
		t.block(s.Body)
		t.line("}")
	case *ast.ReturnStmt:
		t.line("%s;", strings.TrimSpace("return "+t.list(s.Results)))
	case *ast.BranchStmt:
		t.line("%s;", s.Tok)
	case *ast.DeclStmt:
		for _, spec := range s.Decl.(*ast.GenDecl).Specs {
			value, ok := spec.(*ast.ValueSpec)
			if !ok || len(value.Values) > 0 {
				t.refuse(s.Pos(), "this declaration")
				return
			}
			for _, name := range value.Names {
				of := t.info.TypeOf(name)
				t.line("%s %s = %s;", t.typeName(of), local(name.Name), t.zero(of))
			}
		}
	default:
		if text := t.simple(s); text != "" {
			t.line("%s;", text)
		}
	}
}

func (t *translator) conditional(s *ast.IfStmt) {
	if s.Init != nil {
		t.refuse(s.Pos(), "a statement in an if")
	}
	t.line("if (%s) {", t.expression(s.Cond))
	t.block(s.Body)
	if s.Else != nil {
		t.line("} else {")
		rest, ok := s.Else.(*ast.BlockStmt)
		if !ok {
			rest = &ast.BlockStmt{List: []ast.Stmt{s.Else}}
		}
		t.block(rest)
	}
	t.line("}")
}

func (t *translator) choice(s *ast.SwitchStmt) {
	if s.Init != nil || s.Tag == nil {
		t.refuse(s.Pos(), "this switch")
		return
	}
	t.line("switch (%s) {", t.expression(s.Tag))
	for _, statement := range s.Body.List {
		clause, labels := statement.(*ast.CaseClause), ""
		for _, value := range clause.List {
			labels += "case " + t.expression(value) + ": "
		}
		t.line("%s{", cmp.Or(labels, "default: "))
		t.block(&ast.BlockStmt{List: clause.Body})
		t.line("} break;")
	}
	t.line("}")
}

func (t *translator) simple(statement ast.Stmt) string {
	switch s := statement.(type) {
	case nil:
		return ""
	case *ast.ExprStmt:
		return t.expression(s.X)
	case *ast.IncDecStmt:
		return t.expression(s.X) + s.Tok.String()
	case *ast.AssignStmt:
		switch {
		case len(s.Lhs) > 1:
		case s.Tok == token.DEFINE:
			return t.define(s.Lhs[0].(*ast.Ident), s.Rhs[0])
		case s.Tok == token.ASSIGN || s.Tok == token.ADD_ASSIGN || s.Tok == token.SUB_ASSIGN || s.Tok == token.OR_ASSIGN:
			return t.expression(s.Lhs[0]) + " " + s.Tok.String() + " " + t.expression(s.Rhs[0])
		}
	}
	return t.refuse(statement.Pos(), "this statement")
}

// define turns `p := &w.Buffer[i]` into a variable for the index, and an alias.
func (t *translator) define(name *ast.Ident, value ast.Expr) string {
	address, ok := value.(*ast.UnaryExpr)
	if !ok || address.Op != token.AND {
		return t.typeName(t.info.TypeOf(name)) + " " + local(name.Name) + " = " + t.expression(value)
	}
	element, ok := address.X.(*ast.IndexExpr)
	if !ok {
		return t.refuse(value.Pos(), "a pointer to other than an element")
	}
	t.temporary++
	index := fmt.Sprintf("%s_%d", name.Name, t.temporary)
	t.aliases[t.info.Defs[name]] = t.expression(element.X) + "[" + index + "]"
	return "uint " + index + " = " + t.expression(element.Index)
}
