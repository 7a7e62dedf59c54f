package check

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/txtar"

	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/script"
	"github.com/mayfly-kv/mayfly/testscripts"
)

// Case is one .txtar file, and one check of the report. It is a testscript.
type Case struct {
	Name   string
	Lesson *lesson.Lesson
	// Rule is the file's opening comment.
	Rule string
	// Text is the file, without what an editor added to it. Its lines keep their numbers.
	Text  string
	Steps []Step
	// Scripts are the files that a check verb names.
	Scripts []CaseScript

	files []txtar.File
	// builtIn is set for Mayfly's own cases, whose scripts the seed varies. Another's may be about their very words.
	builtIn bool
}

// Step is one line of a case: a verb, or one of testscript's own commands.
type Step struct {
	Line int
	Verb string
	Args []string
	// Negated is set by a !, and Guarded by a condition.
	Negated, Guarded bool
}

// Cases returns a lesson's built-in cases.
func Cases(l *lesson.Lesson) ([]*Case, error) {
	files, err := fs.Glob(testscripts.Files, l.String()+"/*.txtar")
	if err != nil {
		return nil, err
	}
	cases := make([]*Case, len(files))
	for i, file := range files {
		data, err := testscripts.Files.ReadFile(file)
		if err == nil {
			cases[i], err = ParseCase(file, data)
		}
		if err != nil {
			return nil, err
		}
		cases[i].builtIn = true
	}
	return cases, nil
}

// ParseCase reads a .txtar file in UTF-8. The check is named after the file.
// It refuses the slips that it can see, before they can cost anyone marks.
func ParseCase(file string, data []byte) (*Case, error) {
	base := path.Base(strings.ReplaceAll(file, `\`, "/"))
	c := &Case{Name: base}
	if strings.EqualFold(path.Ext(base), ".txtar") {
		c.Name = strings.TrimSuffix(base, path.Ext(base))
	}
	if err := c.parse(strings.ReplaceAll(strings.TrimPrefix(string(data), "\ufeff"), "\r\n", "\n")); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return c, nil
}

func (c *Case) parse(text string) error {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if trimmed := strings.TrimSpace(line); trimmed == "-- --" {
			return errors.New("a script needs a name: -- NAME --")
		} else if strings.HasPrefix(trimmed, "-- ") && strings.HasSuffix(trimmed, " --") {
			lines[i] = trimmed
		}
	}
	archive := txtar.Parse([]byte(strings.Join(lines, "\n")))
	if err := checkFileNames(archive.Files); err != nil {
		return err
	}
	c.files = archive.Files
	lines = strings.Split(string(archive.Comment), "\n")
	for i := range lines {
		var err error
		if lines[i], err = c.addLine(i+1, strings.TrimSpace(lines[i])); err != nil {
			return err
		}
	}
	archive.Comment = []byte(strings.Join(lines, "\n"))
	c.Text = string(txtar.Format(archive))
	return c.checkWhole()
}

func checkFileNames(files []txtar.File) error {
	for i, file := range files {
		if strings.Trim(strings.ToLower(file.Name), "abcdefghijklmnopqrstuvwxyz0123456789-_.") != "" || file.Name[0] == '.' {
			return fmt.Errorf("script %s: a script's name may hold only letters, digits, -, _ and ., and cannot start with a dot", script.Quote(file.Name))
		}
		if slices.ContainsFunc(files[:i], func(other txtar.File) bool { return other.Name == file.Name }) {
			return fmt.Errorf("two scripts are named %s", file.Name)
		}
	}
	return nil
}

// wordOrComment splits a line where testscript does, so that no command can hide inside quotes.
var wordOrComment = regexp.MustCompile(`(?:[^ \t\r#']|'[^']*'?)+|#.*`)

// addLine adds the step on a line, and returns the line with its verb in lower case, as testscript wants it.
func (c *Case) addLine(number int, line string) (string, error) {
	words := slices.DeleteFunc(wordOrComment.FindAllString(line, -1), func(word string) bool { return word[0] == '#' })
	if len(words) == 0 {
		if len(c.Steps) == 0 {
			c.Rule = strings.TrimSpace(c.Rule + " " + strings.TrimSpace(strings.TrimPrefix(line, "#")))
		}
		return line, nil
	}
	step, verbAt := Step{Line: number}, 0
	for ; len(words) > 1 && (words[0] == "!" || words[0][0] == '[' && strings.HasSuffix(words[0], "]")); words = words[1:] {
		// These two ask the testing package, which works only under go test.
		if condition := strings.Trim(words[0], "[!]"); condition == "short" || condition == "net" {
			return "", fmt.Errorf("line %d: the condition %s has no meaning in a grade", number, words[0])
		}
		step.Negated, step.Guarded = step.Negated || words[0] == "!", step.Guarded || words[0] != "!"
		verbAt += strings.Index(line[verbAt:], words[0]) + len(words[0])
	}
	step.Verb = strings.ToLower(words[0])
	for _, arg := range words[1:] {
		step.Args = append(step.Args, strings.Trim(arg, "'"))
	}
	if err := c.addStep(step); err != nil {
		return "", fmt.Errorf("line %d: %w", number, err)
	}
	return line[:verbAt] + strings.Replace(line[verbAt:], words[0], step.Verb, 1), nil
}

// checkWhole refuses a case that would test less than it seems to.
func (c *Case) checkWhole() error {
	for _, file := range c.files {
		named := slices.ContainsFunc(c.Steps, func(step Step) bool {
			return slices.ContainsFunc(step.Args, func(arg string) bool { return path.Base(arg) == file.Name })
		})
		if !named {
			return fmt.Errorf("script %s is never run: add the line \"check %[1]s\" above the scripts", file.Name)
		}
	}
	if !slices.ContainsFunc(c.Steps, func(step Step) bool { return slices.Contains([]string{"check", "generate", "run"}, step.Verb) }) {
		return errors.New(`a case needs a "lesson" line, then a "check", "generate" or "run" line`)
	}
	return nil
}

func (c *Case) script(name string) *CaseScript {
	if i := slices.IndexFunc(c.Scripts, func(s CaseScript) bool { return s.Name == name }); i >= 0 {
		return &c.Scripts[i]
	}
	return nil
}
