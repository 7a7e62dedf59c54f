// Package jsontext writes the playground's messages as JSON. encoding/json would add 0.27 MB to the
// page's first download, and handing syscall/js the values one by one costs more than a short script's whole run.
package jsontext

import (
	"cmp"
	"reflect"
	"strconv"
	"strings"
	"sync"
)

// Field is a struct's field as JSON has it.
type Field struct {
	reflect.StructField
	JSONName string
	// Optional is true of a field that is left out when it is zero.
	Optional bool
}

var fieldsByStruct sync.Map

// Fields returns the fields of a struct that JSON carries.
func Fields(message reflect.Type) (fields []Field) {
	if known, ok := fieldsByStruct.Load(message); ok {
		return known.([]Field)
	}
	for _, f := range reflect.VisibleFields(message) {
		name, options, _ := strings.Cut(f.Tag.Get("json"), ",")
		if f.IsExported() && !f.Anonymous && name != "-" {
			fields = append(fields, Field{f, cmp.Or(name, f.Name), strings.HasPrefix(options, "omit")})
		}
	}
	fieldsByStruct.Store(message, fields)
	return fields
}

// Of returns a message as JSON, with a nil slice as an empty array. It panics on a kind that no message holds.
func Of(message any) string { return string(appendValue(nil, reflect.ValueOf(message))) }

func appendValue(buf []byte, v reflect.Value) []byte {
	switch v.Kind() {
	case reflect.Pointer:
		return appendValue(buf, v.Elem())
	case reflect.Struct:
		buf = append(buf, '{')
		for _, f := range Fields(v.Type()) {
			if value := v.FieldByIndex(f.Index); !f.Optional || !value.IsZero() {
				buf = append(appendQuoted(buf, f.JSONName), ':')
				buf = append(appendValue(buf, value), ',')
			}
		}
		return closeWith(buf, '}')
	case reflect.Slice:
		buf = append(buf, '[')
		for i := range v.Len() {
			buf = append(appendValue(buf, v.Index(i)), ',')
		}
		return closeWith(buf, ']')
	case reflect.String:
		return appendQuoted(buf, v.String())
	case reflect.Bool:
		return strconv.AppendBool(buf, v.Bool())
	case reflect.Float64:
		return strconv.AppendFloat(buf, v.Float(), 'f', -1, 64)
	default:
		return strconv.AppendInt(buf, v.Int(), 10)
	}
}

// closeWith puts a bracket in place of the last comma, if there is one.
func closeWith(buf []byte, bracket byte) []byte {
	if last := len(buf) - 1; buf[last] == ',' {
		buf = buf[:last]
	}
	return append(buf, bracket)
}

func appendQuoted(buf []byte, text string) []byte {
	const digits = "0123456789abcdef"
	buf = append(buf, '"')
	for _, c := range []byte(text) {
		if c < ' ' || c == '"' || c == '\\' {
			buf = append(buf, '\\', 'u', '0', '0', digits[c>>4], digits[c&15])
		} else {
			buf = append(buf, c)
		}
	}
	return append(buf, '"')
}
