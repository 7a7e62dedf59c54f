package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os/exec"
	"reflect"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/app/jsontext"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
)

// typeScript declares an interface for each struct in some messages.
func typeScript(messages ...any) string {
	var out strings.Builder
	out.WriteString(header)
	for _, message := range structsIn(messages) {
		fmt.Fprintf(&out, "\n/** See %s in Go. */\nexport interface %s {\n", message, nameOf(message))
		for _, f := range jsontext.Fields(message) {
			name := f.JSONName
			if f.Optional {
				name += "?"
			}
			fmt.Fprintf(&out, "  %s: %s;\n", name, typeOf(f.Type))
		}
		out.WriteString("}\n")
	}
	return out.String()
}

// structsIn returns the types of some messages, and of every struct that they hold.
func structsIn(messages []any) (structs []reflect.Type) {
	var visit func(reflect.Type)
	visit = func(t reflect.Type) {
		switch t.Kind() {
		case reflect.Pointer, reflect.Slice, reflect.Map:
			visit(t.Elem())
		case reflect.Struct:
			if slices.Contains(structs, t) {
				return
			}
			structs = append(structs, t)
			for _, f := range jsontext.Fields(t) {
				visit(f.Type)
			}
		}
	}
	for _, message := range messages {
		visit(reflect.TypeOf(message))
	}
	return structs
}

// nameOf keeps apart the two Places, which meet in one file.
func nameOf(t reflect.Type) string {
	if t == reflect.TypeFor[trace.Place]() {
		return "SourceLine"
	}
	return t.Name()
}

func typeOf(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Pointer:
		return typeOf(t.Elem())
	case reflect.Struct:
		return nameOf(t)
	case reflect.Slice:
		if t.Elem().Kind() == reflect.Uint8 {
			return "Uint8Array"
		}
		if item := typeOf(t.Elem()); strings.Contains(item, "|") {
			return "(" + item + ")[]"
		}
		return typeOf(t.Elem()) + "[]"
	case reflect.Map:
		return "Record<string, " + typeOf(t.Elem()) + ">"
	case reflect.String:
		if values := constantsOf(t); len(values) > 0 {
			return strings.Join(values, " | ")
		}
		return "string"
	case reflect.Bool:
		return "boolean"
	case reflect.Int, reflect.Int64, reflect.Uint64, reflect.Float64:
		return "number"
	}
	panic("no TypeScript type for " + t.String())
}

// constantsOf returns the literals of a named type's constants, which only its source can tell.
func constantsOf(t reflect.Type) (literals []string) {
	if t.PkgPath() == "" {
		return nil
	}
	files := must(exec.Command("go", "list", "-f", `{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}`, t.PkgPath()).Output())
	for path := range strings.Lines(string(files)) {
		file := must(parser.ParseFile(token.NewFileSet(), strings.TrimSpace(path), nil, 0))
		for node := range ast.Preorder(file) {
			spec, ok := node.(*ast.ValueSpec)
			if !ok || fmt.Sprint(spec.Type) != t.Name() {
				continue
			}
			for _, value := range spec.Values {
				literals = append(literals, value.(*ast.BasicLit).Value)
			}
		}
	}
	return literals
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
