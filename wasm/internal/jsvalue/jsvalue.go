//go:build js && wasm

// Package jsvalue converts the values that syscall/js does not.
package jsvalue

import (
	"reflect"
	"syscall/js"

	"github.com/mayfly-kv/mayfly/internal/app/jsontext"
)

// Read copies an object into a message, by its fields' JSON names. A []byte is read from a Uint8Array.
func Read[Message any](from js.Value) (message Message) {
	read(reflect.ValueOf(&message).Elem(), from)
	return message
}

func read(to reflect.Value, from js.Value) {
	if from.IsUndefined() || from.IsNull() {
		return
	}
	switch to.Kind() {
	case reflect.Pointer:
		to.Set(reflect.New(to.Type().Elem()))
		read(to.Elem(), from)
	case reflect.Struct:
		for _, f := range jsontext.Fields(to.Type()) {
			read(to.FieldByIndex(f.Index), from.Get(f.JSONName))
		}
	case reflect.Slice:
		to.Set(reflect.MakeSlice(to.Type(), from.Length(), from.Length()))
		if content, isBytes := to.Interface().([]byte); isBytes {
			js.CopyBytesToGo(content, from)
			return
		}
		for i := range to.Len() {
			read(to.Index(i), from.Index(i))
		}
	case reflect.Map:
		to.Set(reflect.ValueOf(readStrings(from)))
	case reflect.String:
		to.SetString(from.String())
	case reflect.Bool:
		to.SetBool(from.Bool())
	case reflect.Float64:
		to.SetFloat(from.Float())
	default:
		to.SetInt(int64(from.Int()))
	}
}

func readStrings(object js.Value) map[string]string {
	all := map[string]string{}
	names := js.Global().Get("Object").Call("keys", object)
	for i := range names.Length() {
		name := names.Index(i).String()
		all[name] = object.Get(name).String()
	}
	return all
}

// Uint8Array copies bytes.
func Uint8Array(content []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(content))
	js.CopyBytesToJS(array, content)
	return array
}
