package debug

import (
	"fmt"
	"io"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/render"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
)

// Style says how a session is shown.
type Style struct {
	Colour bool
	// Folder is the program's, as the user would spell it, so that a terminal can link each place.
	Folder string
}

const (
	maxLinesOfStep = 60
	maxWidth       = 160
	// maxOldValue is the longest value that is shown beside its new one.
	maxOldValue = 30
)

// The SGR codes of the colours.
const (
	bold   = "1"
	faint  = "2"
	red    = "1;31"
	green  = "32"
	yellow = "33"
)

type page struct {
	strings.Builder
	Style
	*Session
}

// Text writes the session for a person.
func Text(w io.Writer, s *Session, style Style) error {
	p := &page{Style: style, Session: s}
	if s.Finding != "" {
		fmt.Fprintf(p, "%s\n", render.Wrap("The script of your first finding: "+s.Finding, ""))
	}
	if len(s.Start.Variables) > 0 {
		fmt.Fprintf(p, "%s\n", p.paint(bold, p.worded("Before the first command")))
		p.variables(trace.Step{}, s.Start)
	}
	column := 0
	for _, step := range s.Steps {
		column = max(column, utf8.RuneCountInString(shorten(step.spelled())))
	}
	before := s.Start
	for i, step := range s.Steps {
		command := fmt.Sprintf("%d  %-*s", i+1, column, shorten(step.spelled()))
		fmt.Fprintln(p, strings.TrimRight(p.paint(bold, command)+"   "+p.reply(step), " "))
		p.lines(step.Lines)
		p.variables(before, step.Step)
		before = step.Step
	}
	p.endParagraph()
	if s.Fault != nil {
		p.fault()
	}
	for _, note := range s.Notes {
		fmt.Fprintf(p, "%s  %s", p.paint(yellow, "NOTE"), strings.TrimLeft(render.Wrap(p.worded(note), "      "), " "))
	}
	p.summary()
	_, err := io.WriteString(w, p.String())
	return err
}

func (p *page) paint(colour, text string) string {
	if !p.Colour {
		return text
	}
	return "\x1b[" + colour + "m" + text + "\x1b[0m"
}

var inCacheWords = strings.NewReplacer("reply is to command", "result is that of step", "first command", "first step", "command ", "step ",
	"no commands", "no calls", "replies", "results", "reply", "result", "our program", "our cache")

// worded gives a sentence of Mayfly's in the words that suit the program.
func (p *page) worded(text string) string {
	if p.Lesson == nil || p.Lesson.Cache == nil {
		return text
	}
	return inCacheWords.Replace(text)
}

func (p *page) endParagraph() {
	if p.Len() > 0 && !strings.HasSuffix(p.String(), "\n\n") {
		p.WriteString("\n")
	}
}

func shorten(text string) string { return render.Cut(render.OneLine(text), maxWidth) }

// result is reply for a cache's call.
func (p *page) result(step Step) string {
	expected, got := p.Lesson.Result(step.kind, step.Expected), render.OneLine(p.Lesson.Result(step.kind, step.Reply))
	switch {
	case step.Status == report.Fail && step.Reply == "":
		return p.paint(red, "WRONG") + ": it did not return"
	case step.Status == report.Fail:
		return p.paint(red, "WRONG") + ": expected " + render.OneLine(expected) + ", got " + got
	case !step.kind.OnlyReads():
		return ""
	case step.Status == report.Skip:
		return p.paint(yellow, "not judged") + ": got " + got
	}
	return p.paint(green, "right") + ": got " + got
}

func (p *page) reply(step Step) string {
	if p.Lesson.Cache != nil {
		return p.result(step)
	}
	expected, got, ok := render.Values(report.Finding{Expected: step.Expected, Got: step.Reply}, p.Lesson.Dialect)
	if !ok {
		expected, got = render.Reply(step.Expected, p.Lesson.Dialect), render.Reply(step.Reply, p.Lesson.Dialect)
	}
	expected, got = render.Cut(expected, maxWidth), render.Cut(got, maxWidth)
	switch {
	case step.Status == report.Pass:
		return p.paint(green, "right") + ": your program printed " + got
	case step.Status == report.Skip && got == expected:
		return p.paint(yellow, "not judged") + ": your program printed " + got
	case step.Status == report.Skip:
		return p.paint(yellow, "not judged") + ": Mayfly's store prints " + expected + ", your program printed " + got
	case got == expected:
		return p.paint(red, "WRONG") + ": your program printed " + got + ", which is right, but did not end well"
	}
	return p.paint(red, "WRONG") + ": expected " + expected + ", your program printed " + got
}

// lines shows each function's lines together, with the functions in the order in which they began.
func (p *page) lines(lines []trace.Line) {
	var functions []trace.Place
	numbers := map[trace.Place][]int{}
	for _, line := range lines[:min(len(lines), maxLinesOfStep)] {
		function := trace.Place{File: line.File, Function: line.Function}
		if numbers[function] == nil {
			functions = append(functions, function)
		}
		numbers[function] = append(numbers[function], line.Line)
	}
	for _, function := range functions {
		p.excerpt(function, slices.Sorted(slices.Values(numbers[function])))
	}
	if more := len(lines) - maxLinesOfStep; more > 0 {
		fmt.Fprintf(p, "     … and %s\n", render.Count(more, "more line"))
	}
	if len(lines) > 0 {
		p.WriteString("\n")
	}
}

// excerpt shows some lines of one function, without the indentation that they share.
func (p *page) excerpt(function trace.Place, numbers []int) {
	heading := fmt.Sprintf("%s:%d", filepath.Join(p.Folder, function.File), numbers[0])
	if function.Function != "" {
		heading += "  in " + function.Function
	}
	fmt.Fprintf(p, "     %s\n", p.paint(faint, render.OneLine(heading)))
	source := strings.Split(strings.TrimPrefix(p.Sources[function.File], "\ufeff"), "\n")
	texts, shared := make([]string, len(numbers)), maxWidth
	for i, number := range numbers {
		if number >= 1 && number <= len(source) {
			texts[i] = strings.TrimRight(strings.ReplaceAll(source[number-1], "\t", "    "), " \r")
		}
		shared = min(shared, len(texts[i])-len(strings.TrimLeft(texts[i], " ")))
	}
	for i, text := range texts {
		fmt.Fprintf(p, "     %s %s\n", p.paint(faint, fmt.Sprintf("%4d |", numbers[i])), shorten(text[shared:]))
	}
}

// variables shows those that changed. Their text follows a list only forwards, so its notes tell the rest.
func (p *page) variables(earlier, step trace.Step) {
	before, after := earlier.Variables, step.Variables
	changed := trace.Changed(before, after)
	for _, variable := range changed {
		fmt.Fprintf(p, "     %s = %s", p.paint(yellow, shorten(variable.Name)), render.OneLine(variable.Text))
		old := slices.IndexFunc(before, func(old trace.Variable) bool { return old.Name == variable.Name })
		if old >= 0 && max(len(before[old].Text), len(variable.Text)) <= maxOldValue {
			p.WriteString(p.paint(faint, "   (was "+render.OneLine(before[old].Text)+")"))
		}
		p.WriteString("\n")
	}
	switch {
	case len(changed) > 0 || len(after) == 0:
	case reflect.DeepEqual(earlier.Lists, step.Lists):
		fmt.Fprintf(p, "     %s\n", p.paint(faint, "No variable changed."))
	default:
		fmt.Fprintf(p, "     %s\n", p.paint(faint, "Only a linked list changed."))
	}
	for _, list := range step.Lists {
		for _, note := range list.Notes {
			fmt.Fprintf(p, "     %s %s\n", p.paint(yellow, "!"), render.OneLine(note))
		}
	}
	if len(after) > 0 {
		p.WriteString("\n")
	}
}

func (p *page) fault() {
	if p.Fault.Step == 0 && p.Fault.Place == nil {
		p.lines(p.Start.Lines)
	}
	p.WriteString(render.Wrap(p.worded(p.Fault.Message), ""))
	if place := p.Fault.Place; place != nil {
		p.excerpt(*place, []int{place.Line})
	}
	p.WriteString("\n")
	if detail := strings.Trim(render.Inert(p.Fault.Detail), "\n"); detail != "" {
		for line := range strings.SplitSeq(detail, "\n") {
			fmt.Fprintf(p, "     %s %s\n", p.paint(faint, "|"), render.Cut(line, maxWidth))
		}
		p.WriteString("\n")
	}
}

func (p *page) summary() {
	wrong := p.firstWrong() + 1
	skipped := slices.ContainsFunc(p.Steps, func(step Step) bool { return step.Status == report.Skip })
	colour, text := red, ""
	switch {
	case len(p.Steps) == 0 && p.Start.Seen.Ending != program.Exited:
		text = "This happens even with no commands at all."
	case len(p.Steps) == 0:
		return
	case p.Fault != nil && p.Fault.Step == wrong:
		text = fmt.Sprintf("Your program got no further than command %d.", wrong)
	case wrong > 1:
		text = fmt.Sprintf("The first wrong reply is to command %d. Its cause may be in an earlier one.", wrong)
	case wrong == 1:
		text = "The first wrong reply is to command 1."
	case p.Finding != "":
		text = "No reply was wrong in this run. To see the whole finding, run mayfly grade."
	case skipped:
		colour, text = green, "No reply that was judged is wrong."
	default:
		colour, text = green, "Every reply is right."
	}
	p.endParagraph()
	fmt.Fprintln(p, p.paint(colour, p.worded(text)))
}
