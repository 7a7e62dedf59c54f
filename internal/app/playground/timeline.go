package playground

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/lesson/play"
)

// lane holds all that happened under one name.
type lane struct {
	name  string
	marks []mark
}

// mark is what the timeline needs of an event.
type mark struct {
	step         int32
	expires      bool
	kind         engine.EventKind
	cause        engine.Cause
	at, deadline int64
}

// record files an event of the latest step.
func (r *run) record(event *engine.Event) {
	i, known := r.laneOf[event.Key]
	if !known {
		i = len(r.lanes)
		r.laneOf[event.Key] = i
		r.lanes = append(r.lanes, lane{name: event.Key})
	}
	next := mark{int32(len(r.steps)), event.Expires, event.Kind, event.Cause, event.At, event.Deadline}
	if marks := r.lanes[i].marks; len(marks) == 0 || marks[len(marks)-1] != next {
		r.lanes[i].marks = append(marks, next)
	}
}

// timeline describes some lanes over some steps.
func (r *run) timeline(steps, lanes Range) Timeline {
	steps, lanes = steps.within(1, len(r.steps)+1), lanes.within(0, len(r.lanes))
	timeline := Timeline{Steps: len(r.steps), Keys: len(r.lanes), Columns: r.columns(steps)}
	for i := lanes.From; i < lanes.To; i++ {
		p := pen{run: r}
		p.draw(r.lanes[i].marks, steps)
		timeline.Lanes = append(timeline.Lanes, Lane{Index: i, Name: play.KeyName(r.lanes[i].name), Spans: p.spans, Marks: p.marks})
	}
	return timeline
}

func (r *run) columns(steps Range) (columns []Column) {
	for step := steps.From; step < steps.To; step++ {
		columns = append(columns, Column{
			Step: step, Command: r.commandName(step), Clock: play.Seconds(r.clock(step)), Moved: r.clock(step) != r.clock(step-1),
		})
	}
	return columns
}

func (r *run) commandName(step int) string {
	if args := r.commands[step-1].Args; len(args) > 0 {
		return strings.ToUpper(shown(args[0], nameBytes))
	}
	return "?"
}

// absent is the state of a key that is not stored. It gets no span.
const absent = ""

// pen draws one lane from left to right.
type pen struct {
	*run
	latest mark
	state  KeyState
	since  float64
	spans  []Span
	marks  []Mark
}

func (p *pen) draw(marks []mark, steps Range) {
	first, _ := slices.BinarySearchFunc(marks, steps.From, func(m mark, step int) int { return cmp.Compare(int(m.step), step) })
	if first > 0 {
		p.latest = marks[first-1]
		p.turn(float64(steps.From-1), p.stateAt(p.clock(steps.From-1)))
	}
	marks = marks[first:]
	for step := steps.From; step < steps.To; step++ {
		p.passTime(step)
		for ; len(marks) > 0 && int(marks[0].step) == step; marks = marks[1:] {
			p.apply(marks[0])
		}
	}
	p.turn(float64(steps.To)-0.5, absent)
}

func (p *pen) stateAt(now int64) KeyState {
	switch {
	case p.latest.kind == "" || p.latest.kind == engine.Removed:
		return absent
	case p.latest.expires && p.isDead(now, p.latest.deadline):
		return dead
	}
	return live
}

// passTime draws a deadline that the clock crossed. The engine has no event for that: moving the clock visits no key.
func (p *pen) passTime(step int) {
	if state := p.stateAt(p.clock(step)); state != p.state {
		x := p.position(step, p.latest.deadline)
		p.turn(x, state)
		p.marks = append(p.marks, Mark{X: x, Kind: "deadline", Label: play.Seconds(p.latest.deadline)})
	}
}

func (p *pen) apply(m mark) {
	step := int(m.step)
	x := p.position(step, m.at)
	p.latest = m
	p.turn(x, p.stateAt(m.at))
	p.marks = append(p.marks, Mark{X: x, Kind: string(m.kind), Cause: string(m.cause), Label: label(m, p.commandName(step))})
}

// position places an instant within a step, clear of the mark of the step before.
func (p *pen) position(step int, instant int64) float64 {
	const clearance = 0.3
	before, after := float64(p.clock(step-1)), float64(p.clock(step))
	if before == after {
		return float64(step)
	}
	return float64(step) - (1-clearance)*(after-float64(instant))/(after-before)
}

func (p *pen) turn(x float64, state KeyState) {
	if state == p.state {
		return
	}
	if p.state != absent && x > p.since {
		p.spans = append(p.spans, Span{From: p.since, To: x, State: p.state})
	}
	p.state, p.since = state, x
}

func label(m mark, command string) string {
	switch {
	case m.kind == engine.DeadlineSet:
		return "until " + play.Seconds(m.deadline)
	case m.kind == engine.DeadlineCleared:
		return "no deadline"
	case m.cause == engine.FoundDead:
		return "found by " + command
	case m.cause == engine.Sampled:
		return "sampled at " + play.Seconds(m.at)
	case m.cause == engine.DeadFirst:
		return "dead, went first"
	}
	return string(m.cause)
}
