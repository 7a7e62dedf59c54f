package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/mayfly-kv/mayfly/internal/app/course"
	"github.com/mayfly-kv/mayfly/internal/app/debug"
	"github.com/mayfly-kv/mayfly/internal/grader/grade"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/render"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
	"github.com/mayfly-kv/mayfly/internal/op"
	"github.com/mayfly-kv/mayfly/internal/script"
	"github.com/mayfly-kv/mayfly/internal/script/textfile"
)

// maxScriptFile is far more than a script within the limit of commands needs.
const maxScriptFile = 1 << 20

// debugCommand is one use of `mayfly debug`.
type debugCommand struct {
	grading
	serving
	format, scriptFile string

	cmd      *cobra.Command
	target   *course.Target
	progress *progress
}

func newDebugCommand() *cobra.Command {
	d := &debugCommand{format: "text"}
	d.cmd = &cobra.Command{
		Use:   "debug [PATH]",
		Short: "See your store's lines and variables, command by command",
		Long: `Debug runs a script on your program. For each command it shows your reply beside
the correct one, the lines of your code that ran, and the variables that changed.
Without --script it grades first, and takes the script of the first finding.

PATH is as for grade. Lines are shown for Python, JavaScript, TypeScript, Go,
Java, C and C++, and variables for the first three.`,
		Example: `  mayfly debug                          # the first thing that grade finds
  mayfly debug --script try.txt main.py # a script of your own
  echo 'PUT a 1' | mayfly debug --script -`,
		Args:    cobra.MaximumNArgs(1),
		PreRunE: d.timeoutFromEnvironment,
		RunE:    func(_ *cobra.Command, args []string) error { return d.run(args) },
	}
	d.options.Timeout = program.DefaultTimeout
	lessonFlag(d.cmd, &d.options.Lesson, "found from the script, or as by grade")
	choiceFlag(d.cmd, &d.format, "format", "the form of the steps", "text", "json")
	flags := d.cmd.Flags()
	flags.StringVar(&d.scriptFile, "script", "", "run the commands in `FILE`, or in standard input for -")
	flags.Uint64Var(&d.options.Seed, "seed", grade.DefaultSeed, "the seed of the grade that finds a script")
	flags.Var((*timeLimit)(&d.options.Timeout), "timeout", "the time limit of one run of the program")
	flags.StringVar(&d.config, "config", "", "read the course's rules from `FILE` (default: mayfly.toml)")
	flags.StringVar(&d.cache.Name, "cache", "", "follow the cache of this `NAME`")
	d.given = flags.Changed
	d.addServerFlags(d.cmd)
	return d.cmd
}

func (d *debugCommand) run(args []string) (err error) {
	if len(args) == 0 {
		d.target, err = course.Here()
	} else {
		d.target, err = course.Find(args[0])
	}
	if err != nil {
		return err
	}
	if err := d.applyTo(d.target); err != nil {
		return err
	}
	rules := d.config
	if !d.given("config") {
		rules = d.target.NearestRules()
	}
	d.nameRules(d.cmd.ErrOrStderr(), rules)
	if d.grading, err = d.withRules(rules); err != nil {
		return err
	}
	d.progress = newProgress(d.cmd.ErrOrStderr())
	d.progress.say("Building…")
	find := d.followFirstFinding
	if d.cmd.Flags().Changed("script") {
		find = d.followFile
	}
	session, err := find()
	d.progress.clear()
	if err != nil {
		return err
	}
	if out := d.cmd.OutOrStdout(); d.format == "json" {
		err = debug.JSON(out, session)
	} else {
		err = debug.Text(out, session, debug.Style{Colour: takesColour(out), Folder: fromHere(d.target.Folder())})
	}
	if err == nil && session.Failed() {
		return errFailed
	}
	return err
}

func (d *debugCommand) followFile() (*debug.Session, error) {
	text, err := d.readScript()
	if err != nil {
		return nil, err
	}
	if d.target.Serving != nil {
		if d.options, err = d.target.Options(course.Settings{Options: d.options}); err != nil {
			return nil, err
		}
	}
	d.target.Cache = d.cache
	l := cmp.Or(d.options.Lesson, d.target.LessonOf(script.Parse(text)))
	commands, err := debug.ParseScript(l, text)
	if err != nil {
		return nil, fmt.Errorf("--script %s: %w", d.scriptFile, err)
	}
	return d.withProgram(func(subject *course.Subject) (*debug.Session, error) {
		if d.target.Serving != nil && l.Dialect == lessons.OfServers().Dialect { // it may have turned out to listen
			l = cmp.Or(d.options.Lesson, lessons.OfServers())
		}
		d.options.Lesson = l
		if d.options = subject.Suited(d.options); d.options.Lesson != l { // it has turned out to be a cache
			commands, _ = debug.ParseScript(d.options.Lesson, text)
			commands = d.options.Lesson.Suit(commands)
		}
		return d.follow(subject, commands)
	})
}

func (d *debugCommand) readScript() (string, error) {
	in := d.cmd.InOrStdin()
	if d.scriptFile != "-" {
		file, err := os.Open(d.scriptFile)
		if err != nil {
			return "", err
		}
		defer file.Close()
		in = file
	} else if isTerminal(in) {
		return "", errors.New("--script - reads a pipe: put the commands in a file, or pipe them in")
	}
	data, err := io.ReadAll(io.LimitReader(in, maxScriptFile+1))
	if len(data) > maxScriptFile {
		return "", fmt.Errorf("--script %s: the file is over the limit of 1 MiB", d.scriptFile)
	}
	return textfile.String(data), err
}

func (d *debugCommand) followFirstFinding() (*debug.Session, error) {
	settings, err := d.settings()
	if err != nil {
		return nil, err
	}
	settings.CourseCases, settings.Progress = true, d.progress.bar
	options, err := d.target.Options(settings)
	if err != nil {
		return nil, err
	}
	d.options = options
	return d.withProgram(d.gradeAndFollow)
}

func (d *debugCommand) gradeAndFollow(subject *course.Subject) (*debug.Session, error) {
	graded, err := grade.Grade(d.cmd.Context(), subject.Program, subject.Suited(d.options))
	if err != nil {
		return nil, err
	}
	d.options.Lesson = lessons.Named(graded.Lesson)
	d.options = subject.Suited(d.options)
	if len(graded.Findings) == 0 {
		note := "There is no mistake to step through: " + render.Tally(graded) + ".\nTo watch commands of your own, put them in a file and add --script FILE."
		return &debug.Session{Lesson: d.options.Lesson, Notes: []string{note}}, nil
	}
	first := slices.IndexFunc(graded.Findings, func(finding report.Finding) bool { return finding.Script != "" })
	if first < 0 {
		return d.unstarted(graded.Findings[0]), nil
	}
	session, err := d.follow(subject, debug.ScriptOf(d.options.Lesson, graded.Findings[first]))
	if err != nil {
		return nil, err
	}
	session.Finding = graded.Findings[first].Message
	return session, nil
}

// withProgram builds the target for one use. A failed build is a session of its own.
func (d *debugCommand) withProgram(use func(*course.Subject) (*debug.Session, error)) (*debug.Session, error) {
	subject, err := d.target.Open(d.cmd.Context(), d.options, nil)
	if unbuilt := course.Unstarted(d.options, err); unbuilt != nil {
		d.options.Lesson = lessons.Named(unbuilt.Lesson)
		return d.unstarted(unbuilt.Findings[0]), nil
	} else if err != nil {
		return nil, err
	}
	defer subject.Close()
	return use(subject)
}

func (d *debugCommand) follow(subject *course.Subject, commands op.Script) (*debug.Session, error) {
	d.progress.say("Tracing…")
	return debug.Run(d.cmd.Context(), subject.Followed(d.cmd.Context()), d.options.Lesson, commands, d.options.Timeout)
}

// unstarted is the session of a finding that has no script, as a failed build has none.
func (d *debugCommand) unstarted(finding report.Finding) *debug.Session {
	return &debug.Session{Lesson: d.options.Lesson, Fault: &debug.Fault{Message: finding.Message, Detail: finding.Detail}}
}
