//go:build js && wasm

package main

import (
	"syscall/js"

	"github.com/mayfly-kv/mayfly/internal/app/pagegrade"
	"github.com/mayfly-kv/mayfly/wasm/internal/jsvalue"
)

// sandbox wraps the page's function that does a job.
func sandbox(run js.Value) pagegrade.Sandbox {
	return func(job pagegrade.Job) (pagegrade.Observation, error) {
		seen, err := await(run.Invoke(map[string]any{
			"input": jsvalue.Uint8Array(job.Input), "milliseconds": job.Milliseconds, "recording": string(job.Recording),
			"driven": job.Driven, "cold": job.Cold, "edited": job.Edited, "fuel": job.Fuel,
		}))
		if err != nil {
			return pagegrade.Observation{}, err
		}
		return jsvalue.Read[pagegrade.Observation](seen), nil
	}
}
