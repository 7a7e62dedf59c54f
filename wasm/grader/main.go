//go:build js && wasm

// Command grader is the grader in the browser. It runs in a Web Worker, and web/src/grade calls it.
// Each function that it exports returns a promise of JSON.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"syscall/js"

	"github.com/mayfly-kv/mayfly/internal/app/pagegrade"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
	"github.com/mayfly-kv/mayfly/wasm/internal/jsvalue"
)

func main() {
	js.Global().Set("mayfly", map[string]any{
		"grade":        export(gradeProgram),
		"trace":        export(traceScript),
		"buildFailure": export(buildFailure),
		"transcript":   export(transcript),
		"describe":     export(func([]js.Value) (any, error) { return pagegrade.Facts(), nil }),
	})
	select {}
}

// gradeProgram answers with a report, or with why a cache gets none.
func gradeProgram(args []js.Value) (any, error) {
	settings, run, progress, found := jsvalue.Read[pagegrade.Settings](args[0]), args[1], args[2], args[3]
	graded, err := pagegrade.Grade(context.Background(), settings, sandbox(run), pagegrade.Watcher{
		Progress: func(done, total int) { progress.Invoke(done, total) },
		Found: func(first *pagegrade.Report) {
			encoded, _ := json.Marshal(first) // a report always encodes
			// The page must know of it before the next job. If it cannot be told, it still gets the whole report.
			_, _ = await(found.Invoke(string(encoded)))
		},
	})
	if undriven, ok := errors.AsType[*pagegrade.Undriven](err); ok {
		return undriven, nil
	}
	return graded, err
}

func traceScript(args []js.Value) (any, error) {
	settings, text, run := jsvalue.Read[pagegrade.Settings](args[0]), args[1].String(), args[2]
	return pagegrade.Follow(context.Background(), settings, sandbox(run), text)
}

func buildFailure(args []js.Value) (any, error) {
	return pagegrade.BuildFailure(jsvalue.Read[pagegrade.Settings](args[0]), args[1].String())
}

func transcript(args []js.Value) (any, error) {
	name, script, output := args[0].String(), args[1].String(), args[2].String()
	l, err := lessons.FindOfStore(name)
	if err != nil {
		return nil, err
	}
	return pagegrade.Diagnose(l, script, output)
}
