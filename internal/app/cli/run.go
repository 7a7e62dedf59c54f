package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"

	"github.com/spf13/cobra"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/app/stream"
	"github.com/mayfly-kv/mayfly/internal/grader/render"
	"github.com/mayfly-kv/mayfly/internal/lesson/play"
	"github.com/mayfly-kv/mayfly/internal/script"
)

const runBuffer = 64 << 10

func newRunCommand() *cobra.Command {
	var options stream.Options
	cmd := &cobra.Command{
		Use:   "run [FILE]",
		Short: "Run a script on the reference store",
		Long: `Run reads commands from FILE or standard input and prints exactly the lesson's
replies, each as its command arrives. On a terminal it shows a prompt.

Unless --lesson names it, the lesson is that of the first command that belongs
to only one. GET and TTL belong to all, so their replies wait for such a
command; after 32 MiB of them, the lesson is taken to be ttl.
A bad command gets an error reply, and the script goes on.`,
		Example: `  mayfly run                           # type commands at a prompt
  mayfly run --trace script.txt        # see why each key lived or died
  echo PING | mayfly run --lesson lru  # exact bytes, to compare with your own`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			signal.Reset() // there is nothing to clean up, and a read must not hold up Ctrl-C
			in, out := cmd.InOrStdin(), cmd.OutOrStdout()
			if len(args) == 1 && args[0] != "-" {
				file, err := os.Open(args[0])
				if err != nil {
					return err
				}
				defer file.Close()
				in = file
			}
			options.Typed = isTerminal(in)
			if options.Typed && isTerminal(out) {
				return runAtPrompt(in.(*os.File), out, options)
			}
			return runScript(in, out, cmd.ErrOrStderr(), options)
		},
	}
	lessonFlag(cmd, &options.Lesson, "found from the script")
	cmd.Flags().BoolVar(&options.Events, "trace", false, "say beside each reply what happened and why")
	cmd.Flags().Uint64Var(&options.Seed, "seed", 0, "the seed of the sampled and random policies")
	return cmd
}

func runScript(in io.Reader, stdout, stderr io.Writer, options stream.Options) error {
	out := bufio.NewWriterSize(stdout, runBuffer)
	spell := speller(options.Events, isTerminal(stdout))
	// An error reply has fixed bytes, so its line is named on the side.
	nameLines := isTerminal(stderr) && !options.Events
	var reply []byte
	options.Flush = out.Flush
	err := stream.Run(in, options, func(step *play.Step) error {
		reply = spell(reply[:0], step)
		_, err := out.Write(reply)
		if nameLines && err == nil && step.Reply.Kind == engine.Error && step.Problem == "" {
			err = out.Flush()
			fmt.Fprintf(stderr, "mayfly: line %d failed: %s\n", step.Line, render.Cut(script.Join(step.Args), 60))
		}
		return err
	})
	if flushErr := out.Flush(); !errors.Is(err, flushErr) {
		return errors.Join(err, flushErr)
	}
	return err
}

// speller returns the function that appends a step's output to a buffer.
func speller(trace, terminal bool) func([]byte, *play.Step) []byte {
	switch {
	case trace:
		return appendTrace
	case terminal:
		return func(buf []byte, step *play.Step) []byte {
			return append(buf, render.Inert(step.Lesson.Dialect.Spell(step.Reply))...)
		}
	default:
		return func(buf []byte, step *play.Step) []byte { return step.Reply.Append(buf, step.Lesson.Dialect.Spelling) }
	}
}

func appendTrace(buf []byte, step *play.Step) []byte {
	reply := render.Reply(step.Lesson.Dialect.Spell(step.Reply), step.Lesson.Dialect)
	return fmt.Appendf(buf, "%3d  %-18s  %-12s  # %s\n", step.Line, render.Cut(script.Join(step.Args), 60), reply, step.Sentence())
}
