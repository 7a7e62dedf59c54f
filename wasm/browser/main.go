//go:build js && wasm

// Command browser is the playground's engine. It runs in a Web Worker, and web/src/engine calls it.
package main

import (
	"runtime"
	"syscall/js"

	"github.com/mayfly-kv/mayfly/internal/app/jsontext"
	"github.com/mayfly-kv/mayfly/internal/app/playground"
	"github.com/mayfly-kv/mayfly/wasm/internal/jsvalue"
)

func main() {
	// With a larger heap to start from, the collector runs once in many keystrokes rather than at each.
	// runtime/debug could ask for that too, but it imports fmt.
	ballast := make([]byte, 32<<20)
	defer runtime.KeepAlive(ballast)

	session := playground.Load(playground.Source{})
	js.Global().Set("mayfly", map[string]any{
		"reference": export(func(js.Value) any { return answer(playground.NewReference()) }),
		"load": export(func(source js.Value) any {
			session = nil // The old trace can be collected while the new one grows.
			session = playground.Load(jsvalue.Read[playground.Source](source))
			return nil
		}),
		"view":     export(func(request js.Value) any { return answer(session.View(jsvalue.Read[playground.Request](request))) }),
		"outcome":  export(func(guess js.Value) any { return answer(session.Outcome(guess.String())) }),
		"output":   export(func(js.Value) any { return file(session.Output()) }),
		"testCase": export(func(js.Value) any { return file(session.TestCase()) }),
	})
	select {}
}

func export(f func(js.Value) any) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any { return f(append(args, js.Undefined())[0]) })
}

func answer(message any) any { return js.Global().Get("JSON").Call("parse", jsontext.Of(message)) }

// file gives a file's content as bytes, since a reply need not be UTF-8, or else the problem as a string.
func file(content []byte, problem string) any {
	if problem != "" {
		return problem
	}
	return jsvalue.Uint8Array(content)
}
