//go:build unix

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// inMemoryResult is what bench/inmemory prints.
type inMemoryResult struct {
	Seconds   float64
	HeapBytes int64
	Checksum  uint32
}

func runInMemory(cmd *exec.Cmd) (result inMemoryResult, err error) {
	printed, err := output(cmd)
	if err != nil {
		return result, err
	}
	return result, json.Unmarshal([]byte(printed), &result)
}

func measureWasm(scratch string) error {
	script := filepath.Join(scratch, "mixed")
	if err := writeMixedScript(script, inline); err != nil {
		return err
	}
	goroot, err := output(exec.Command("go", "env", "GOROOT"))
	if err != nil {
		return err
	}
	checksums := map[uint32]bool{}
	timed := func(env []string, args ...string) func() (float64, error) {
		return func() (float64, error) {
			cmd := exec.Command("go", append(args, "./bench/inmemory", script)...)
			cmd.Env = append(os.Environ(), env...)
			result, err := runInMemory(cmd)
			checksums[result.Checksum] = true
			return result.Seconds, err
		}
	}
	seconds, err := inTurn(
		timed([]string{"GOOS=js", "GOARCH=wasm"}, "run", "-exec", filepath.Join(goroot, "lib/wasm/go_js_wasm_exec")),
		timed([]string{"GOMAXPROCS=1"}, "run"),
		timed(nil, "run"))
	if err != nil {
		return err
	}
	if len(checksums) != 1 {
		return errors.New("wasm and native gave different replies")
	}
	header("Native runs on", "Wasm under Node", "Native", "Ratio", "Target")
	for i, cores := range []string{"One core, as wasm does", "Every core"} {
		ratio := seconds[0] / seconds[i+1]
		fmt.Printf("| %s | %.3f s | %.3f s | %.1f | %s |\n", cores, seconds[0], seconds[i+1], ratio, verdict("at most 4", ratio <= 4))
	}
	return nil
}
