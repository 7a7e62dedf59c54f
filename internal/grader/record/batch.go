package record

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/disk"
	"github.com/mayfly-kv/mayfly/internal/grader/process"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
)

//go:embed recorders/*.py recorders/*.mjs recorders/*.c recorders/*.java
var recorders embed.FS

// unpack writes one of the recorders, with all those beside it, and returns its path.
func (b *Built) unpack(name string) (string, error) {
	return filepath.Join(b.folder, "recorders", name), os.CopyFS(b.folder, recorders)
}

func instrumentPython(_ context.Context, b *Built) (*instrumented, error) {
	driver, err := b.unpack("mayfly_batch.py")
	err = errors.Join(err, disk.WriteFile(filepath.Join(filepath.Dir(driver), "mayfly_fork.py"), []byte(toolchain.PythonFork)))
	// With one hash seed, a set gives its items in the same order in the runs that are compared.
	const oneSeed = "PYTHONHASHSEED=0"
	serve := []string{b.Argv[0], "-B", filepath.Join(filepath.Dir(driver), "mayfly_serve.py")}
	return &instrumented{
		record: b.batch([]string{b.Argv[0], "-B", driver}, oneSeed),
		server: b.interpretedServer(serve, oneSeed, "MAYFLY_MODULE="+b.PythonModule()),
	}, err
}

func instrumentNode(_ context.Context, b *Built) (*instrumented, error) {
	driver, err := b.unpack("node-batch.mjs")
	runner := b.Argv[:len(b.Argv)-1]
	record := b.batch(slices.Concat(runner, []string{"--expose-internals", driver}))
	if b.Source.Language.Name == "typescript" && b.Runtime == "" {
		record = b.withPlainCrashes(record)
	}
	serve := slices.Concat(runner, []string{"--expose-internals", filepath.Join(filepath.Dir(driver), "node-serve.mjs")})
	return &instrumented{record: record, server: b.interpretedServer(serve)}, err
}

// withPlainCrashes takes a crash's message from the plain program. tsx compiles a file into one line,
// so the frames of instrumented code, whose columns have moved, are mapped to the wrong lines.
func (b *Built) withPlainCrashes(record recordFunc) recordFunc {
	return func(ctx context.Context, inputs []string, limit time.Duration, options trace.Options) ([]trace.Run, error) {
		runs, err := record(ctx, inputs, limit, options)
		plain := map[string]string{}
		for i := range runs {
			seen := &runs[i].Seen
			if seen.Ending != program.Crashed {
				continue
			}
			if _, known := plain[seen.Stderr]; !known {
				again, err := b.writing(nil, b.Argv).Run(ctx, inputs[i], limit)
				if err != nil {
					return nil, err
				}
				plain[seen.Stderr] = again.Stderr
			}
			seen.Stderr = plain[seen.Stderr]
		}
		return runs, err
	}
}

// endOfRun is what a driver prints on both streams after each run: the exit status, or minus the signal.
var endOfRun = regexp.MustCompile(`\x00end of run: (-?\d+)\x00`)

// batch records many inputs with one start of an interpreter, through a driver with the arguments
//
//	PROGRAM FOLDER COUNT MILLISECONDS VARIABLES
//
// Run N reads FOLDER/N.in and writes FOLDER/N.log. The driver starts no run after MILLISECONDS.
// Where it can do only one, it may read standard input and leave out endOfRun.
// The driver is an ordinary Process, so a run that hangs or floods ends it.
func (b *Built) batch(driver []string, env ...string) recordFunc {
	return func(ctx context.Context, inputs []string, limit time.Duration, options trace.Options) ([]trace.Run, error) {
		folder, err := os.MkdirTemp(b.folder, "batch")
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(folder)
		for i, input := range inputs {
			if err := os.WriteFile(filepath.Join(folder, strconv.Itoa(i)+".in"), []byte(input), 0o644); err != nil {
				return nil, err
			}
		}
		// Even the last run to start then has the whole limit.
		lastStart := limit / 4
		argv := slices.Concat(driver, []string{b.Argv[len(b.Argv)-1], folder, strconv.Itoa(len(inputs)),
			strconv.FormatInt(lastStart.Milliseconds(), 10), strconv.FormatBool(options.Variables)})
		all, err := b.writing([]string{folder}, argv, env...).Run(ctx, inputs[0], lastStart+limit)
		if err != nil {
			return nil, err
		}
		return readBatch(folder, splitRuns(all))
	}
}

// splitRuns cuts what a driver printed into what each run printed.
func splitRuns(all program.Observation) []program.Observation {
	stdouts, stderrs := endOfRun.Split(all.Stdout, -1), endOfRun.Split(all.Stderr, -1)
	finished := min(len(stdouts), len(stderrs)) - 1
	var runs []program.Observation
	for i, end := range endOfRun.FindAllStringSubmatch(all.Stdout, finished) {
		seen := program.Observation{Stdout: stdouts[i], Stderr: stderrs[i]}
		if status, _ := strconv.Atoi(end[1]); status != 0 {
			seen.Ending, seen.Detail = program.Crashed, process.ExitOf(status).String()
		}
		runs = append(runs, seen)
	}
	// Earlier runs have a share in a flood, so the run that it cut short is left to start the next batch.
	if finished == 0 || all.Ending == program.TimedOut || all.Ending == program.Crashed {
		all.Stdout, all.Stderr = stdouts[finished], stderrs[finished]
		runs = append(runs, all)
	}
	return runs
}

func readBatch(folder string, observations []program.Observation) ([]trace.Run, error) {
	var runs []trace.Run
	for i, seen := range observations {
		log, _ := os.ReadFile(filepath.Join(folder, strconv.Itoa(i)+".log")) // ReadLog says if there is none
		run, err := trace.ReadLog(string(log))
		if err != nil && i == 0 {
			return nil, fmt.Errorf("%w\n%.4096s", err, seen.Stderr)
		}
		if err != nil {
			break // the driver ended between two runs
		}
		run.Seen = seen
		runs = append(runs, run)
	}
	return runs, nil
}
