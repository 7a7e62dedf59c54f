package check

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/txtar"

	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
	"github.com/mayfly-kv/mayfly/internal/script"
)

const maxGenerated = 10_000

// Verb is one of the commands that Mayfly adds to testscript's.
type Verb struct {
	Name, Usage, Summary string

	// prepare checks the arguments when the case is read.
	prepare func(c *Case, args []string) error
	// run returns an error if the program fails the step.
	run func(r *CaseRun, call Call) error
}

// Verbs returns every verb.
func Verbs() []Verb {
	return []Verb{
		{"lesson", "NAME", "Names the lesson. It comes first.", prepareLesson, func(*CaseRun, Call) error { return nil }},
		{"check", "SCRIPT", "Runs one of the file's scripts, and holds the program's replies to the lesson.", prepareCheck, (*CaseRun).check},
		{"generate", "PROFILE COMMANDS", "Does the same with a seeded script of at least that many commands.", prepareGenerate, (*CaseRun).generate},
		{"rerun", "", "Runs the script of the last `check` or `generate` again, and demands the same replies.", prepareRerun, (*CaseRun).rerun},
		{
			"run", "FILE", "Gives a file to the program, and leaves its output for `stdout`, `stderr` and `cmp`. It fails if the program crashes or must be stopped.",
			func(*Case, []string) error { return nil }, (*CaseRun).run,
		},
	}
}

// testscriptCommands lists testscript's own, so that a misspelt one is refused before any program runs.
var testscriptCommands = strings.Fields("cd chmod cmp cmpenv cp env exec exists grep kill mkdir mv rm skip stderr stdin stdout stop symlink ttyin ttyout unix2dos unquote wait")

func findVerb(name string) (Verb, bool) {
	verbs := Verbs()
	if i := slices.IndexFunc(verbs, func(verb Verb) bool { return verb.Name == name }); i >= 0 {
		return verbs[i], true
	}
	return Verb{}, false
}

func (c *Case) addStep(step Step) error {
	verb, ours := findVerb(step.Verb)
	switch {
	case !ours && !slices.Contains(testscriptCommands, step.Verb):
		var usages []string
		for _, verb := range Verbs() {
			usages = append(usages, strings.TrimSpace(verb.Name+" "+verb.Usage))
		}
		return fmt.Errorf("unknown verb %s: the verbs are %s, and testscript's own commands", script.Quote(step.Verb), strings.Join(usages, ", "))
	case ours && len(step.Args) != len(strings.Fields(verb.Usage)):
		return fmt.Errorf("usage: %s %s", verb.Name, verb.Usage)
	case (step.Verb == "lesson") != (len(c.Steps) == 0), len(c.Steps) == 0 && (step.Negated || step.Guarded):
		return errors.New(`a case names its lesson once, first, as in "lesson ttl"`)
	case ours:
		if err := verb.prepare(c, step.Args); err != nil {
			return err
		}
	}
	c.Steps = append(c.Steps, step)
	return nil
}

func prepareCheck(c *Case, args []string) error {
	name := args[0]
	i := slices.IndexFunc(c.files, func(file txtar.File) bool { return file.Name == name })
	if i < 0 {
		return fmt.Errorf("there is no script named %s: start one with the line -- NAME --", script.Quote(name))
	}
	parsed, err := parseCaseScript(c.Lesson.Dialect, name, string(c.files[i].Data))
	if err != nil {
		return fmt.Errorf("script %s: %w", name, err)
	}
	if c.script(name) == nil {
		c.Scripts = append(c.Scripts, parsed)
	}
	return nil
}

func prepareLesson(c *Case, args []string) (err error) {
	c.Lesson, err = lessons.Find(cmp.Or(args[0], "''"))
	return err
}

func prepareGenerate(c *Case, args []string) error {
	if _, found := c.Lesson.Profile(args[0]); !found {
		var names []string
		for _, profile := range c.Lesson.Profiles() {
			names = append(names, profile.Name)
		}
		return fmt.Errorf("unknown profile %s: this lesson has %s", script.Quote(args[0]), strings.Join(names, ", "))
	}
	if length, err := strconv.Atoi(args[1]); err != nil || length < 1 || length > maxGenerated {
		return fmt.Errorf("the number of commands must be from 1 to the limit of %d", maxGenerated)
	}
	return nil
}

func prepareRerun(c *Case, _ []string) error {
	if !slices.ContainsFunc(c.Steps, func(step Step) bool { return step.Verb == "check" || step.Verb == "generate" }) {
		return errors.New(`"rerun" must follow a "check" or a "generate"`)
	}
	return nil
}

// VerbCount returns how many of the case's steps are verbs.
func (c *Case) VerbCount() (count int) {
	for _, step := range c.Steps {
		if _, ours := findVerb(step.Verb); ours {
			count++
		}
	}
	return count
}
