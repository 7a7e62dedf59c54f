package playground

import (
	"slices"

	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/play"
	"github.com/mayfly-kv/mayfly/internal/script"
)

func (r Range) within(from, to int) Range {
	return Range{min(max(r.From, from), to), min(max(r.To, from), to)}
}

// View describes what is in view. Its size depends on the request, not on the script.
func (s *Session) View(request Request) View {
	step := s.selected(request)
	view := View{
		Lesson: s.lesson.String(), Problem: s.problem, Steps: len(s.commands), Step: step,
		Clock: play.Seconds(s.correct.clock(step)), Lines: s.lines(request.Lines),
		Correct: s.correct.view(step, request.Correct), Points: s.points(s.correct.momentAt(step).asked),
	}
	if step > 0 {
		view.Current = new(s.describe(step, fullBytes))
	}
	if s.wrong != nil && step <= len(s.wrong.steps) {
		view.Wrong = new(s.wrong.view(step, request.Wrong))
	}
	if s.seen != nil {
		view.Seen = s.seen.view(step, request.Seen)
	}
	if s.compared != nil {
		view.Comparison = s.comparisonView()
	}
	if s.withheld != nil {
		view.Withheld = &Withheld{Line: s.withheld.Line, Command: commandText(*s.withheld)}
	}
	return view
}

func (s *Session) selected(request Request) int {
	switch {
	case request.Line > 0:
		return s.stepAt(request.Line)
	case request.Step >= 0:
		return min(request.Step, len(s.commands))
	case s.compared != nil && s.compared.firstDifference() > 0:
		return s.compared.firstDifference()
	}
	return len(s.commands)
}

func (r *run) view(step int, window RunWindow) Run {
	m := r.momentAt(step)
	return Run{
		Sentence: m.sentence, Lane: m.lane,
		Timeline: r.timeline(window.Steps, window.Lanes), Keyspace: r.keyspace(m, window.Keys),
	}
}

func (s *Session) lines(lines Range) (steps []Step) {
	for step := s.stepAt(lines.From-1) + 1; step <= s.stepAt(lines.To-1); step++ {
		steps = append(steps, s.replies(step, cellBytes))
	}
	return steps
}

// describe gives a command with its replies, each cut to about limit bytes.
func (s *Session) describe(step, limit int) Step {
	described := s.replies(step, limit)
	described.Command = commandText(s.commands[step-1])
	return described
}

// replies is describe without the command's text.
func (s *Session) replies(step, limit int) Step {
	described := Step{
		Step: step, Line: s.commands[step-1].Line,
		Reply: s.spell(step, s.correct.reply(step), limit), Failed: s.correct.steps[step-1].failed,
	}
	if c := s.compared; c != nil && step <= len(c.replies) {
		described.Other, described.Differs = new(s.spell(step, c.replies[step-1], limit)), c.differs[step-1]
	}
	if len(s.code) > 0 {
		described.Code = shortened(s.code[commandText(s.commands[step-1])], fullBytes)
		described.Silent = described.Code != "" && s.correct.reply(step) == "+OK\r\n" && !described.Differs
	}
	return described
}

func commandText(command script.Command) string {
	args := slices.Clone(command.Args[:min(len(command.Args), cellBytes)])
	for i, arg := range args {
		args[i], _ = cut(arg, cellBytes)
	}
	text, more := cut(script.Join(args), cellBytes)
	return text + more
}

func (s *Session) comparisonView() *Comparison {
	view := &Comparison{FromProgram: s.compared.fromProgram}
	if step := s.compared.firstDifference(); step > 0 {
		view.First = new(s.describe(step, cellBytes))
	}
	if s.mistake != nil {
		view.Mistake = s.mistake.ID
	}
	return view
}

// points lists the open points that the step met, and those at which the user chose another reading.
func (s *Session) points(asked []lesson.Point) (points []Point) {
	for _, point := range s.lesson.StatedPoints() {
		met, chosen := slices.Contains(asked, point), s.readings[point]
		if !met && chosen == 0 {
			continue
		}
		var options []Option
		for _, option := range point.Options() {
			options = append(options, Option{ID: option.ID, Text: option.Text})
		}
		points = append(points, Point{
			ID: point.ID(), Question: point.Question(), Options: options, Chosen: point.Options()[chosen].ID, Met: met,
		})
	}
	return points
}
