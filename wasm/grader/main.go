//go:build js && wasm

// Command grader is the grader in the browser. It runs in a Web Worker, and web/src/grade calls it.
// Each function that it exports returns a promise of JSON.
package main

import (
	"context"
	"syscall/js"

	"github.com/mayfly-kv/mayfly/internal/app/debug"
	"github.com/mayfly-kv/mayfly/internal/app/pagegrade"
	"github.com/mayfly-kv/mayfly/internal/grader/grade"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
	"github.com/mayfly-kv/mayfly/internal/script"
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

func gradeProgram(args []js.Value) (any, error) {
	settings, run, progress := jsvalue.Read[pagegrade.Settings](args[0]), args[1], args[2]
	options, err := settings.Options()
	if err != nil {
		return nil, err
	}
	options.Progress = func(done, total int) { progress.Invoke(done, total) }
	subject := sandboxed(settings, run)
	options.Recorder = func() trace.Recorder { return subject }
	graded, err := grade.Grade(context.Background(), subject, options)
	if err != nil {
		return nil, err
	}
	return pagegrade.ReportOf(graded), nil
}

func traceScript(args []js.Value) (any, error) {
	settings, text, run := jsvalue.Read[pagegrade.Settings](args[0]), args[1].String(), args[2]
	options, err := settings.Options()
	if err != nil {
		return nil, err
	}
	if options.Lesson == nil {
		options.Lesson = lessons.OfStoreScript(script.Parse(text))
	}
	commands, err := debug.ParseScript(options.Lesson, text)
	if err != nil {
		return nil, err
	}
	session, err := debug.Run(context.Background(), sandboxed(settings, run), options.Lesson, commands, options.Timeout)
	if err != nil {
		return nil, err
	}
	return pagegrade.TraceOf(session), nil
}

func buildFailure(args []js.Value) (any, error) {
	settings, message := args[0], args[1].String()
	options, err := jsvalue.Read[pagegrade.Settings](settings).Options()
	if err != nil {
		return nil, err
	}
	return pagegrade.ReportOf(grade.BuildFailure(options, message)), nil
}

func transcript(args []js.Value) (any, error) {
	name, script, output := args[0].String(), args[1].String(), args[2].String()
	l, err := lessons.FindOfStore(name)
	if err != nil {
		return nil, err
	}
	return pagegrade.Diagnose(l, script, output)
}
