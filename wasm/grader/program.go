//go:build js && wasm

package main

import (
	"context"
	"syscall/js"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grade"
)

var endings = map[string]grade.Ending{
	"exited": grade.Exited, "crashed": grade.Crashed, "timed-out": grade.TimedOut, "flooded": grade.Flooded,
}

// program is a learner's program in the page's sandbox.
type program struct{ run js.Value }

// Run ignores its context: the page stops a grading by ending this worker.
func (p program) Run(_ context.Context, script string, limit time.Duration) (grade.Observation, error) {
	input := js.Global().Get("Uint8Array").New(len(script))
	js.CopyBytesToJS(input, []byte(script))
	seen, err := await(p.run.Invoke(input, limit.Milliseconds()))
	if err != nil {
		return grade.Observation{}, err
	}
	return grade.Observation{
		Stdout:  stringOf(seen.Get("stdout")),
		Stderr:  stringOf(seen.Get("stderr")),
		Ending:  endings[seen.Get("ending").String()],
		Detail:  seen.Get("detail").String(),
		Elapsed: milliseconds(seen.Get("milliseconds")),
	}, nil
}

// stringOf takes the bytes of a Uint8Array as they are: a program's output need not be UTF-8.
func stringOf(array js.Value) string {
	content := make([]byte, array.Length())
	js.CopyBytesToGo(content, array)
	return string(content)
}
