//go:build js && wasm

// Command lab is the playground's lab. It runs in a Web Worker, and speaks JSON.
package main

import (
	"encoding/json"
	"syscall/js"

	"github.com/mayfly-kv/mayfly/internal/app/lab"
)

func main() {
	js.Global().Set("mayfly", map[string]any{"describe": export(describe), "run": export(run)})
	select {}
}

func export[Message any](answer func(args []js.Value) Message) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		text, _ := json.Marshal(answer(args)) // plain data with finite numbers
		return string(text)
	})
}

func describe([]js.Value) lab.Menu {
	return lab.Menu{Workloads: lab.Workloads(), Parameters: lab.Parameters()}
}

// run takes a Spec, and a function that hears what fraction of the work is done.
func run(args []js.Value) lab.Outcome {
	var spec lab.Spec
	if err := json.Unmarshal([]byte(args[0].String()), &spec); err != nil {
		return lab.Outcome{Error: err.Error()}
	}
	return lab.RunForPage(spec, func(done, total int) { args[1].Invoke(float64(done) / float64(total)) })
}
