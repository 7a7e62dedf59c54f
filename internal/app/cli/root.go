// Package cli is the mayfly command: one file for each subcommand.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/mayfly-kv/mayfly/internal/grader/render"
)

// The exit statuses. Outside scripts rely on them.
const (
	exitPassed      = 0
	exitFailed      = 1 // the program under test failed
	exitCannot      = 2 // Mayfly could not do the job
	exitInterrupted = 130
)

// errFailed ends a command whose printed result is a failure. Any other error means exitCannot.
var errFailed = errors.New("failed")

// Main runs the command line in os.Args and returns the exit status.
// A command's context ends on Ctrl-C, so that it can clean up.
func Main(version string) int {
	endings := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		endings = append(endings, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), endings...)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)

	err := newRootCommand(version, &output{file: os.Stdout, fail: fail}).ExecuteContext(ctx)
	unwritten, lostOutput := errors.AsType[outputError](context.Cause(ctx))
	switch {
	case lostOutput:
		complain(os.Stderr, unwritten)
		return exitCannot
	case err == nil:
		return exitPassed
	case errors.Is(err, errFailed):
		return exitFailed
	case ctx.Err() != nil:
		return exitInterrupted
	default:
		complain(os.Stderr, err)
		return exitCannot
	}
}

// complain prints an error, which may quote a file's name or a program's output.
func complain(stderr io.Writer, err error) {
	fmt.Fprintln(stderr, "mayfly:", render.Inert(strings.TrimSpace(err.Error())))
}

func newRootCommand(version string, stdout io.Writer) *cobra.Command {
	root := &cobra.Command{
		Use:   "mayfly",
		Short: "Learn TTL expiry and LRU eviction by building them",
		Long: `Mayfly teaches TTL expiry and LRU eviction. It runs scripts on a reference
store, grades your own store in any language, and names the mistakes in it.

Exit status: 0 passed, 1 the program failed, 2 Mayfly could not do the job.`,
		Example: `  mayfly grade                  # grade the course repository that you are in
  mayfly grade main.py          # grade one source file
  mayfly run --trace            # try commands at a prompt, and see why keys go
  mayfly play                   # open the playground`,
		Version:       versionOrBuild(version),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetOut(stdout)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w\nSee '%s --help'", err, cmd.CommandPath())
	})
	root.AddCommand(
		newRunCommand(),
		newGradeCommand(),
		newDebugCommand(),
		newInitCommand(),
		newClassCommand(),
		newAuditCommand(),
		newExplainCommand(),
		newPlayCommand(),
		newServeCommand(),
		newLabCommand(),
	)
	addBuiltInExamples(root)
	return root
}

// addBuiltInExamples fills in the help of the two commands that cobra brings.
func addBuiltInExamples(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	root.InitDefaultHelpCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "completion":
			cmd.Example = "  source <(mayfly completion bash)\n  mayfly completion fish | source"
		case "help":
			cmd.Example = "  mayfly help grade"
		}
	}
}

// versionOrBuild falls back on what the Go toolchain recorded, as after `go install`.
func versionOrBuild(version string) string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
