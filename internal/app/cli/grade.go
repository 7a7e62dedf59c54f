package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mayfly-kv/mayfly/internal/app/course"
	"github.com/mayfly-kv/mayfly/internal/grader/render"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
)

// gradeCommand is one use of `mayfly grade`.
type gradeCommand struct {
	grading
	format          string
	points          float64
	watch, open     bool
	skipCourseCases bool
	verbose         bool
	showFix         bool
	save            string
	submission      render.Classroom50Submission
	serving
	isolation

	cmd  *cobra.Command
	args []string
}

func newGradeCommand() *cobra.Command {
	g := &gradeCommand{format: "text"}
	g.cmd = &cobra.Command{
		Use:   "grade [PATH | -- COMMAND...]",
		Short: "Grade your store, and name its mistakes",
		Long: `Grade runs your program on scripts and judges its replies. PATH is a source
file, a folder or a course repository, by default the current one. After --
comes any command that reads a script on standard input.

A TCP server is graded on the expiry lesson and the real clock: with --server,
with --connect, or with no flag in a CodeCrafters repository.

With --lesson, or when DIR holds .txtar cases, --cases DIR adds to the built-in
checks. Otherwise only its .in/.out pairs run, which suits any other lesson.

The nearest mayfly.toml gives the course's rules, and flags win over it.

The program runs with your rights, unless --sandbox isolates it (Linux only).
The gradescope and classroom50 formats draw a secret seed, and under root they
run the program as the user nobody.`,
		Example: `  mayfly grade                          # the course repository that you are in
  mayfly grade --watch main.py          # again on every save
  mayfly grade --open                   # see the first mistake step by step
  mayfly grade --lesson lru -- ./store  # any command
  mayfly grade --server main.go         # a server that listens on port 6379
  mayfly grade --cases tests/07-wal     # another lesson's own cases`,
		Args: func(cmd *cobra.Command, args []string) error {
			if dash := cmd.ArgsLenAtDash(); dash > 0 || dash < 0 && len(args) > 1 {
				return fmt.Errorf("give one PATH, or a command after --, as in: mayfly grade -- %s", shellWords(args))
			}
			return nil
		},
		RunE: func(_ *cobra.Command, args []string) error {
			g.args = args
			return g.run()
		},
	}
	g.addFlags(g.cmd)
	choiceFlag(g.cmd, &g.format, "format", "the form of the report", "text", "json", "junit", "gradescope", "classroom50")
	flags := g.cmd.Flags()
	flags.Float64Var(&g.points, "points", 100, "the full score of a gradescope or classroom50 report")
	flags.BoolVar(&g.watch, "watch", false, "grade again whenever a source file is saved")
	flags.BoolVar(&g.open, "open", false, "open the first finding in the playground")
	flags.BoolVar(&g.skipCourseCases, "skip-course-cases", false, "leave out the repository's own cases and mayfly.toml, which a student can edit")
	flags.BoolVarP(&g.verbose, "verbose", "v", false, "give every finding whole, and list the commands, checks and readings")
	flags.BoolVar(&g.showFix, "show-fix", false, "print the edit that proved each place, as a diff")
	flags.StringVar(&g.save, "save", "", "write each finding's script and its right output into `DIR`")
	_ = g.cmd.MarkFlagDirname("save") // fails only for a flag that does not exist
	g.cmd.MarkFlagsMutuallyExclusive("watch", "open")
	g.addServerFlags(g.cmd)
	g.addConnectFlag(g.cmd)
	g.addSandboxFlags(g.cmd)
	return g.cmd
}

func (g *gradeCommand) run() error {
	if !(g.points > 0 && g.points <= 1e6) {
		return errors.New("--points must be above 0 and at most 1000000")
	}
	if g.format == "classroom50" {
		if err := g.prepareClassroom50(); err != nil {
			return err
		}
	}
	target, err := g.target()
	if err != nil {
		return g.refuse(err)
	}
	if g.watch {
		return g.watchFiles(target)
	}
	result, err := g.gradeAndPrint(target)
	if err != nil {
		return err
	}
	if g.open {
		if err := g.openFinding(target, result); err != nil {
			complain(g.cmd.ErrOrStderr(), err) // the grade stands, and so does its exit status
		}
	}
	if result.Verdict != report.Pass {
		return errFailed
	}
	return nil
}

func (g *gradeCommand) target() (*course.Target, error) {
	var target *course.Target
	var err error
	switch {
	case g.cmd.Flags().Changed("connect"):
		return g.connected(g.args)
	case g.cmd.ArgsLenAtDash() == 0:
		target, err = course.Command(g.args)
	case len(g.args) == 0:
		target, err = course.Here()
	default:
		target, err = course.Find(g.args[0])
	}
	if err != nil {
		return nil, err
	}
	return target, g.applyTo(target)
}

func (g *gradeCommand) gradeAndPrint(target *course.Target) (*report.Report, error) {
	rules := g.rulesFile(target)
	g.nameRules(g.cmd.ErrOrStderr(), rules)
	ruled, err := g.withRules(rules)
	if err != nil {
		return nil, err
	}
	settings, err := ruled.settings()
	if err != nil {
		return nil, err
	}
	if settings.Sandbox, err = g.sandboxIfAsked(g.cmd, ruled.cases); err != nil {
		return nil, err
	}
	if g.forAutograder() {
		if err := g.guardMarks(&settings, target, ruled.cases); err != nil {
			return nil, err
		}
		defer settings.Sandbox.Close()
		defer g.logSeed(settings.Seed)
	}
	progress := newProgress(g.cmd.ErrOrStderr())
	settings.CourseCases, settings.Parallel, settings.Progress = !g.skipCourseCases && !g.forAutograder(), runtime.GOMAXPROCS(0), progress.bar
	style := render.Style{Links: g.playground != "", Verbose: g.verbose, Marked: rules != "", Folder: fromHere(target.Folder())}
	mayFix := !ruled.noFix && (g.format == "text" || g.format == "json")
	settings.ShowFix, style.OffersFix = g.showFix && mayFix, !g.showFix && mayFix
	if g.showFix && !mayFix {
		fmt.Fprintln(g.cmd.ErrOrStderr(), "No edit is shown: the course's rules or the report's format leave it out.")
	}
	if g.format == "text" && !g.verbose && takesEscapes(g.cmd.OutOrStdout()) {
		settings.Found = func(found *report.Report) { progress.preview(found, style) }
	}
	progress.say("Building…")
	result, err := target.Grade(g.cmd.Context(), settings)
	progress.clear()
	if err != nil {
		return nil, err
	}
	var saveErr error
	if g.save != "" {
		var first string
		if first, saveErr = target.Save(g.save, result); first != "" {
			style.Rerun = g.rerunCommand(first)
		}
	}
	return result, errors.Join(g.print(result, target, style), saveErr)
}

func (g *gradeCommand) print(result *report.Report, target *course.Target, style render.Style) error {
	out := g.cmd.OutOrStdout()
	if os.Getenv("GITHUB_ACTIONS") == "true" {
		// The runner reads both streams, and a machine's report must stay pure.
		log := out
		if g.format != "text" {
			log = g.cmd.ErrOrStderr()
		}
		if err := render.Annotations(log, result, workspacePath(target.Entry())); err != nil {
			return err
		}
		defer stopWorkflowCommands(log)()
	}
	switch g.format {
	case "json":
		return render.JSON(out, result)
	case "junit":
		return render.JUnit(out, result, style)
	case "gradescope":
		return render.Gradescope(out, result, style, g.points)
	case "classroom50":
		return g.printClassroom50(result, style)
	}
	style.Colour = takesColour(out)
	if !g.open && render.FirstLinked(result) == 0 {
		style.Step = g.stepCommand()
	}
	return render.Text(out, result, style)
}

// stepCommand steps through the first finding: with debug, if that takes all that this grade was given, or else in the page.
func (g *gradeCommand) stepCommand() string {
	command, others := openCommand(os.Args[1:]), g.cmd.Flags().NFlag()
	for _, name := range []string{"lesson", "seed", "timeout", "config", "server", "port", "watch", "cache", "show-fix"} {
		if g.cmd.Flags().Changed(name) {
			others--
		}
	}
	if others > 0 || g.cmd.ArgsLenAtDash() >= 0 {
		return command
	}
	return strings.Replace(command, "grade --open", "debug", 1)
}

// rerunCommand grades the same program on one saved script alone.
func (g *gradeCommand) rerunCommand(script string) string {
	words := []string{"mayfly", "grade", "--cases", script}
	words = append(words, g.serverWords()...)
	if g.cache.Name != "" {
		words = append(words, "--cache", g.cache.Name)
	}
	if g.sandbox {
		words = append(words, "--sandbox")
	}
	if g.cmd.ArgsLenAtDash() == 0 {
		words = append(words, "--")
	}
	return shellWords(append(words, g.args...))
}

// fromHere spells a path from the current folder, unless that is the longer way.
func fromHere(path string) string {
	here, _ := os.Getwd() // without it, Rel fails
	if relative, err := filepath.Rel(here, path); err == nil && len(relative) < len(path) {
		return relative
	}
	return path
}

// workspacePath spells a path as GitHub's annotations want it: from the root of the checkout.
func workspacePath(path string) string {
	if path == "" {
		return ""
	}
	absolute, _ := filepath.Abs(path)
	if relative, err := filepath.Rel(os.Getenv("GITHUB_WORKSPACE"), absolute); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}
