package drivers

import (
	"cmp"
	"go/ast"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/cache"
)

// goDeclarations is what the files of a cache declare.
type goDeclarations struct {
	types     map[string]*ast.TypeSpec
	methods   map[string][]*ast.FuncDecl
	functions []*ast.FuncDecl
	// instances holds the expression that each variable starts with.
	instances map[string]ast.Expr
	// own holds the names that the entry itself declares, or gives methods.
	own []string
}

var goMaker = regexp.MustCompile(`^(?i:new|make|create|constructor|init.)|New`)

func outlineGo(s *staging) (outlines []cache.Outline, err error) {
	files, err := s.goFiles()
	if err != nil {
		return nil, err
	}
	d := declarationsOf(files)
	var unmade []cache.Outline
	for _, name := range slices.Sorted(maps.Keys(d.types)) {
		o := cache.Outline{Name: name, Makers: d.makersOf(name), Methods: d.methodsOf(name, "{cache}")}
		if isOwn := slices.Contains(d.own, name); len(o.Makers) > 0 && (isOwn || slices.Contains(d.own, o.Makers[0].Name)) {
			outlines = append(outlines, o)
		} else if isOwn {
			o.Makers = []cache.Function{{Name: name, Form: "&" + name + "{$*}", Params: []cache.Param{{Type: cache.OtherType}}}}
			unmade = append(unmade, o)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(d.instances)) {
		outlines = append(outlines, cache.Outline{Name: name, Methods: d.methodsOf(d.typeOf(d.instances[name]), name)})
	}
	module := cache.Outline{Name: s.packageName}
	for _, function := range d.functions {
		module.Methods = append(module.Methods, d.function(function.Name.Name, function.Name.Name, function.Type, nil))
	}
	if outlines = append(outlines, module); len(cache.Likeliest(outlines)) == 0 {
		return unmade, nil
	}
	return outlines, nil
}

func declarationsOf(files []*goFile) *goDeclarations {
	d := &goDeclarations{types: map[string]*ast.TypeSpec{}, methods: map[string][]*ast.FuncDecl{}, instances: map[string]ast.Expr{}}
	names, receivers := files[0].declares()
	d.own = append(names, receivers...)
	for _, f := range files {
		ast.Inspect(f.tree, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.TypeSpec:
				d.types[node.Name.Name] = node
			case *ast.ValueSpec:
				if len(node.Values) > 0 {
					d.instances[node.Names[0].Name] = node.Values[0]
				}
			case *ast.FuncDecl:
				if node.Recv == nil {
					d.functions = append(d.functions, node)
				} else {
					name := typeName(node.Recv.List[0].Type)
					d.methods[name] = append(d.methods[name], node)
				}
			default:
				return true
			}
			return false
		})
	}
	return d
}

// typeName returns the name in a type such as *Cache[K, V], or nothing for one of another package.
func typeName(expression ast.Expr) string {
	name, _, _ := strings.Cut(strings.TrimLeft(types.ExprString(expression), "*&"), "[")
	return name
}

// typeOf returns the name of the type that a literal or a call of a constructor has.
func (d *goDeclarations) typeOf(value ast.Expr) string {
	name := identifier.FindString(types.ExprString(value))
	if i := slices.IndexFunc(d.functions, func(f *ast.FuncDecl) bool { return f.Name.Name == name && f.Type.Results.NumFields() > 0 }); i >= 0 {
		return typeName(d.functions[i].Type.Results.List[0].Type)
	}
	return name
}

// typeArguments gives text for the keys of a generic cache, and numbers for its values.
func typeArguments(names []string, firstIsKey bool) map[string]string {
	arguments := map[string]string{}
	for i, name := range names {
		if arguments[name] = "int"; i == 0 && (len(names) > 1 || firstIsKey) {
			arguments[name] = "string"
		}
	}
	return arguments
}

func typeParameters(list *ast.FieldList) (names []string, firstIsKey bool) {
	if list == nil {
		return nil, false
	}
	for _, field := range list.List {
		for _, name := range field.Names {
			names = append(names, name.Name)
		}
	}
	return names, types.ExprString(list.List[0].Type) == "comparable"
}

func (d *goDeclarations) makersOf(name string) (makers []cache.Function) {
	for _, f := range d.functions {
		if f.Type.Results.NumFields() == 0 || d.madeBy(f) != name || !goMaker.MatchString(f.Name.Name) {
			continue
		}
		parameters, firstIsKey := typeParameters(f.Type.TypeParams)
		call, arguments := f.Name.Name, typeArguments(parameters, firstIsKey)
		if parameters != nil {
			call += instantiated("["+strings.Join(parameters, ", ")+"]", arguments)
		}
		maker := d.function(f.Name.Name, call, f.Type, arguments)
		maker.Fails = f.Type.Results.NumFields() == 2
		makers = append(makers, maker)
	}
	return makers
}

// madeBy returns the name of a function's result. If that is another package's interface, the literal behind it tells more.
func (d *goDeclarations) madeBy(f *ast.FuncDecl) (name string) {
	name = typeName(f.Type.Results.List[0].Type)
	for node := range ast.Preorder(f) {
		if literal, ok := node.(*ast.CompositeLit); ok && literal.Type != nil && strings.Contains(name, ".") && d.methods[typeName(literal.Type)] != nil {
			return typeName(literal.Type)
		}
	}
	return name
}

func instantiated(code string, arguments map[string]string) string {
	return identifier.ReplaceAllStringFunc(code, func(name string) string {
		if argument, generic := arguments[name]; generic {
			return argument
		}
		return name
	})
}

// methodsOf includes the methods of an interface, and those of what a type embeds.
func (d *goDeclarations) methodsOf(name, owner string) (methods []cache.Function) {
	spec := d.types[name]
	if spec == nil {
		return nil
	}
	delete(d.types, name) // a type may embed a pointer to itself
	defer func() { d.types[name] = spec }()
	parameters, firstIsKey := typeParameters(spec.TypeParams)
	for _, m := range d.methods[name] {
		own := identifier.FindAllString(types.ExprString(m.Recv.List[0].Type), -1)[1:]
		methods = append(methods, d.function(m.Name.Name, owner+"."+m.Name.Name, m.Type, typeArguments(own, firstIsKey)))
	}
	var members []*ast.Field
	switch underlying := spec.Type.(type) {
	case *ast.InterfaceType:
		members = underlying.Methods.List
	case *ast.StructType:
		members = slices.DeleteFunc(slices.Clone(underlying.Fields.List), func(field *ast.Field) bool { return field.Names != nil })
	}
	for _, member := range members {
		if signature, isMethod := member.Type.(*ast.FuncType); isMethod {
			methods = append(methods, d.function(member.Names[0].Name, owner+"."+member.Names[0].Name, signature, typeArguments(parameters, firstIsKey)))
		} else {
			methods = append(methods, d.methodsOf(typeName(member.Type), owner)...)
		}
	}
	return methods
}

func (d *goDeclarations) function(name, call string, signature *ast.FuncType, arguments map[string]string) cache.Function {
	return cache.Function{Name: name, Form: call + "($*)", Params: d.params(signature.Params, arguments, true)}
}

func (d *goDeclarations) params(list *ast.FieldList, arguments map[string]string, withFields bool) (params []cache.Param) {
	for _, field := range list.List {
		names := field.Names
		if names == nil { // as in an interface
			names = []*ast.Ident{{Name: append([]string{"key", "value"}, "_"+strconv.Itoa(len(params)))[min(len(params), 2)]}}
		}
		for _, name := range names {
			param := d.param(field.Type, arguments, withFields)
			param.Name = name.Name
			params = append(params, param)
		}
	}
	return params
}

var (
	goNumber = regexp.MustCompile(`^(u?int\d*|float64)$`)
	interval = regexp.MustCompile(`(?i)interval|period`)
)

func (d *goDeclarations) param(stated ast.Expr, arguments map[string]string, withFields bool) cache.Param {
	written, underlying := instantiated(types.ExprString(stated), arguments), stated
	if spec := d.types[typeName(stated)]; spec != nil {
		parameters, firstIsKey := typeParameters(spec.TypeParams)
		underlying, arguments = spec.Type, typeArguments(parameters, firstIsKey)
	}
	_, isVariadic := stated.(*ast.Ellipsis)
	signature, isFunction := underlying.(*ast.FuncType)
	fields, isStruct := underlying.(*ast.StructType)
	switch plain := instantiated(types.ExprString(underlying), arguments); {
	case plain == "...time.Duration", plain == "time.Duration":
		return cache.Param{Type: cache.SpanType, Form: "time.Duration($1)*time.Second", Optional: isVariadic}
	case isVariadic:
		return cache.Param{Type: cache.OtherType, Optional: true}
	case plain == "any", plain == "interface{}":
		return cache.Param{}
	case written == "string":
		return cache.Param{Type: cache.TextType, Filler: `"cache"`}
	case written == "int":
		return cache.Param{Type: cache.NumberType}
	case plain == "string", plain == "[]byte":
		return cache.Param{Type: cache.TextType, Form: written + "($1)"}
	case goNumber.MatchString(plain):
		return cache.Param{Type: cache.NumberType, Form: written + "($1)"}
	case plain == "context.Context":
		return cache.Param{Type: cache.OtherType, Filler: "context.Background()"}
	case plain == "bool":
		return cache.Param{Type: cache.OtherType, Filler: "false"}
	case isFunction && signature.Results == nil:
		return cache.Param{Type: cache.OtherType, Filler: plain + " {}"}
	case isStruct && withFields:
		options := cache.Param{Type: cache.OtherType, Form: strings.Replace(written, "*", "&", 1) + "{$1}", Fields: d.params(fields.Fields, arguments, false)}
		for i := range options.Fields {
			field := &options.Fields[i]
			// A ticker panics on an interval of 0.
			field.Optional = field.Type != cache.SpanType || !interval.MatchString(field.Name)
			field.Named, field.Form = true, field.Name+": "+cmp.Or(field.Form, "$1")
		}
		return options
	}
	return cache.Param{Type: cache.OtherType}
}
