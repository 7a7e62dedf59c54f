package record

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/process"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/sandbox"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
)

// logName is the file, in the folder of a run, to which a recorder appends.
const logName = "log"

// folderRecorder traces one start of a program into a folder. For each line on a server's standard input,
// it saves all that has run so far, and then adds a byte to the file that MAYFLY_SAVED names.
type folderRecorder struct {
	// command takes the time after which the program will be stopped, or 0 for a server.
	command func(folder string, limit time.Duration, options trace.Options) (argv, env []string)
	// read reads the folder, or a copy of it.
	read func(ctx context.Context, folder string, seen program.Observation) (trace.Run, error)
	// logsAtOnce is set if the folder is always up to date, so that nothing need be asked.
	logsAtOnce bool
}

// interpretedServer runs a server under a driver with the arguments PROGRAM LOG VARIABLES.
func (b *Built) interpretedServer(driver []string, env ...string) folderRecorder {
	entry := b.Argv[len(b.Argv)-1]
	if b.PythonModule() != "" {
		entry = b.Source.Entry
	}
	return folderRecorder{
		command: func(folder string, _ time.Duration, options trace.Options) ([]string, []string) {
			return slices.Concat(driver, []string{entry, filepath.Join(folder, logName), strconv.FormatBool(options.Variables)}), env
		},
		read: func(_ context.Context, folder string, seen program.Observation) (trace.Run, error) {
			log, _ := os.ReadFile(filepath.Join(folder, logName)) // ReadLog says if there is none
			run, err := trace.ReadLog(string(log))
			run.Seen = seen
			return run, err
		},
	}
}

// Watched is a server that is traced through one life. Close removes what it recorded.
type Watched struct {
	// Process is for the caller to start and stop.
	Process *process.Process

	built    *Built
	recorder folderRecorder
	folder   string
	requests *os.File
	// snapshots holds what the server had shown at each snapshot.
	snapshots []program.Observation
}

// Watch prepares to trace the program as a server. Its first call makes the instrumented build.
func (b *Built) Watch(ctx context.Context, options trace.Options) (*Watched, error) {
	ready, err := b.instrument(ctx)
	if err != nil {
		return nil, err
	}
	w := &Watched{built: b, recorder: ready.server}
	if w.folder, err = os.MkdirTemp(b.folder, "server"); err != nil {
		return nil, err
	}
	argv, env := w.recorder.command(w.path("live"), 0, options)
	w.Process = b.writing([]string{w.path("live"), w.path("saved")}, argv, slices.Concat(env, []string{"MAYFLY_SAVED=" + w.path("saved")})...)
	w.Process.Stdin, w.requests, err = os.Pipe()
	return w, errors.Join(err, os.Mkdir(w.path("live"), 0o700), os.WriteFile(w.path("saved"), nil, 0o600))
}

func (w *Watched) path(name string) string { return filepath.Join(w.folder, name) }

// Snapshot keeps what has run so far. It is quick, since the server's clock runs on. Reading is left to Runs.
func (w *Watched) Snapshot(seen program.Observation) error {
	// The lines that follow the writing of a reply belong to its command.
	time.Sleep(3 * time.Millisecond)
	if !w.recorder.logsAtOnce && (seen.Ending == program.Exited || seen.Ending == program.TimedOut) {
		w.askToSave()
	}
	w.snapshots = append(w.snapshots, seen)
	live, err := os.OpenRoot(w.path("live"))
	if err != nil {
		return err
	}
	defer live.Close()
	snapshot := w.path(strconv.Itoa(len(w.snapshots) - 1))
	defer sandbox.RemoveTraps(snapshot)
	return os.CopyFS(snapshot, live.FS())
}

// askToSave waits a second at most: a server that is stuck keeps what it saved last.
func (w *Watched) askToSave() {
	_, _ = w.requests.WriteString("\n") // if that fails, no answer comes
	for range 1000 {
		if saved, err := os.Stat(w.path("saved")); err == nil && saved.Size() > int64(len(w.snapshots)) {
			return
		}
		time.Sleep(time.Millisecond)
	}
}

// Runs returns a run for each snapshot.
func (w *Watched) Runs(ctx context.Context) ([]trace.Run, error) {
	var runs []trace.Run
	for i, seen := range w.snapshots {
		run, err := w.recorder.read(ctx, w.path(strconv.Itoa(i)), seen)
		if err != nil {
			return nil, err
		}
		runs = append(runs, run)
	}
	w.built.nameFiles(runs)
	return runs, nil
}

// Close is for after the server has been stopped.
func (w *Watched) Close() error {
	return errors.Join(w.requests.Close(), w.Process.Stdin.Close(), os.RemoveAll(w.folder))
}
