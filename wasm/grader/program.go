//go:build js && wasm

package main

import (
	"syscall/js"

	"github.com/mayfly-kv/mayfly/internal/app/pagegrade"
	"github.com/mayfly-kv/mayfly/wasm/internal/jsvalue"
)

// sandboxed returns the learner's program, given the page's function that does a job.
func sandboxed(settings pagegrade.Settings, run js.Value) pagegrade.Program {
	sandbox := func(job pagegrade.Job) (pagegrade.Observation, error) {
		seen, err := await(run.Invoke(map[string]any{
			"input": jsvalue.Uint8Array(job.Input), "milliseconds": job.Milliseconds, "recording": string(job.Recording),
		}))
		if err != nil {
			return pagegrade.Observation{}, err
		}
		return jsvalue.Read[pagegrade.Observation](seen), nil
	}
	return pagegrade.Program{File: settings.File, Source: settings.Source, Sandbox: sandbox}
}
