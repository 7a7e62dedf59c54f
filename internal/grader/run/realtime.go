package run

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/judge"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// This file holds all that the runner does otherwise for a server, whose waits are real pauses.

const (
	// sharingAPause is how many scripts a server may have under way: all that one grade has.
	sharingAPause = 2048
	// Each experiment on a server takes a real pause. They end some time limits after the grade began,
	// or after the diagnosis did, whichever is later.
	gradeLimits, diagnosisLimits = 6, 4
)

var errTooBusy = errors.New("the server or this machine is too slow to tell when keys die: a reply kept coming over a second late")

// realTime is what the runner knows of a server. Its methods do nothing on nil.
type realTime struct {
	program.Server
	// margin is the least that the scripts keep. It changes only while no run is under way.
	margin        Margin
	began, stopAt time.Time
	// unanswered holds the commands that have got no reply in a probe.
	unanswered map[string]bool
}

// findServer returns how many runs may be under way at once.
func (r *Runner) findServer(parallel int) int {
	if server, isServer := r.program.(program.Server); isServer {
		r.server = &realTime{Server: server, margin: Narrow, began: time.Now(), unanswered: map[string]bool{}}
		return sharingAPause
	}
	return parallel
}

// Server returns the program if it is a server, or else nil.
func (r *Runner) Server() program.Server {
	if r == nil || r.server == nil {
		return nil
	}
	return r.server.Server
}

// inStep reports whether each command is sent only once the one before has had its reply.
func (r *Runner) inStep() bool { return r.server != nil }

// StartsAfresh reports whether each run is a new copy of the program, on a clock that the script moves.
func (r *Runner) StartsAfresh() bool { return r.server == nil }

func (t *realTime) beginDiagnosis(limit time.Duration) {
	if t != nil {
		t.stopAt = time.Now().Add(max(diagnosisLimits*limit, gradeLimits*limit-time.Since(t.began)))
	}
}

func (t *realTime) outOfTime() bool {
	return t != nil && !t.stopAt.IsZero() && time.Now().After(t.stopAt)
}

// Paced returns a script as it is run: for a server, with times that suit the real clock.
func (r *Runner) Paced(script op.Script) op.Script {
	if r.server == nil {
		return script
	}
	return r.pace(r.server.margin, script)
}

// pace cuts a fair script where its new times make it unfair, as when a key of another type is still alive.
func (r *Runner) pace(margin Margin, script op.Script) op.Script {
	paced := margin.Script(script)
	if !paced.Equal(script) && len(r.fairStart(script)) == len(script) {
		return r.fairStart(paced)
	}
	return paced
}

func (r *Runner) fairStart(script op.Script) op.Script {
	fair, _ := r.Lesson.FairPrefixLen(script)
	return script[:fair]
}

// Arrange returns the scripts in which the pieces of a generated one are run. A server's all wait at once.
func (r *Runner) Arrange(pieces []op.Script) []op.Script {
	if r.server == nil {
		return []op.Script{slices.Concat(pieces...)}
	}
	for i, piece := range pieces {
		// A listing may sweep the dead keys of the scripts beside it, which would hide their faults.
		pieces[i] = r.fairStart(r.server.margin.Start(piece.Where(func(o op.Op) bool { return o.Kind != op.Keys })))
	}
	return pieces
}

// Prefetch tries at once some scripts that may be asked for one by one. Only a server's, which share
// their pauses, are worth runs that may go unused.
func (r *Runner) Prefetch(scripts func() []op.Script) {
	if r.server != nil {
		r.TryAll(scripts())
	}
}

// onTime repeats a run that the passing of real time may have spoilt, and returns the one that counts.
func (r *Runner) onTime(run *Run) *Run {
	if r.server != nil {
		return r.withinMargin(run)
	}
	for tries := 1; tries < 3 && run != nil && run.mayHaveTicked(); tries++ {
		run = r.fresh(run.Script)
	}
	return run
}

// mayHaveTicked reports whether a run is wrong only by what a real clock that counts whole seconds could add.
func (r *Run) mayHaveTicked() bool {
	if !r.Lesson.RealClock || !r.Wrong() {
		return false
	}
	ticked := *r.Transcript
	ticked.Drift += op.Second
	return ticked.Judge(judge.Every(r.Lesson)).Mismatch == nil
}

// withinMargin repeats a run whose margin did not hold, with a wider one. The judge allows for all
// the time that was lost, so such a run can pass a wrong server, but cannot fail a right one.
func (r *Runner) withinMargin(run *Run) *Run {
	for _, margin := range []Margin{Narrow, Wide, Wide, Widest, Widest, 0} {
		if run == nil {
			return nil
		}
		// A crash or a hang is in doubt too: it may have met a key that had died too soon.
		sent := run.Script[:min(run.WrongIndex()+1, len(run.Script))]
		if slack, _ := gaps(sent); run.Drift < slack || run.Wrong() || run.Failed() && margin == 0 {
			return run
		}
		if margin > 0 {
			again := r.fresh(r.pace(max(margin, r.server.margin), run.Script))
			if again == nil && run.Failed() {
				return run
			}
			run = again
		}
	}
	r.fail(errTooBusy)
	return nil
}

// cut is FirstWrong for a run whose replies came in step with its commands.
func (r *Runner) cut(failed *Run) *Run {
	start := *failed
	start.Transcript = failed.Start(failed.WrongIndex() + 1)
	if failed.Wrong() && !failed.Verdict.Mismatch.Ended {
		start.Seen.Ending, start.CutShort = program.Exited, false // whatever ended the run came later
	}
	return &start
}

// Settle runs a server's scored scripts, which all share their pauses. A timer may fire late on a busy
// machine, and a clock may count whole seconds. So failures count only if one comes again under a wider margin.
//
// If the server went down so often that scripts were given up, Settle returns the shortest run that shows
// why: a case stops at a script that was given up, and so may never ask for that run.
func (r *Runner) Settle(scripts func() []op.Script, wider Margin) (fatal *Run) {
	const tried = 3
	for {
		runs := r.scoreAll(scripts())
		gaveUp := slices.Contains(runs, nil)
		failed := slices.DeleteFunc(runs, func(run *Run) bool { return run == nil || !run.Failed() })
		if i := slices.IndexFunc(failed, (*Run).Faulted); i >= 0 && gaveUp {
			return failed[i]
		} else if gaveUp && len(failed) == 0 && !slices.ContainsFunc(r.server.Quirks(), func(q program.Quirk) bool { return q.Check == program.CheckStaysUp }) {
			r.fail(program.ErrAbandoned)
		}
		if len(failed) == 0 || slices.ContainsFunc(failed, (*Run).Faulted) || r.server.margin >= wider {
			return nil
		}
		var starts []op.Script
		for _, run := range failed {
			starts = append(starts, r.cut(run).Script)
		}
		slices.SortStableFunc(starts, func(a, b op.Script) int { return cmp.Compare(a.Duration(), b.Duration()) })
		if slices.ContainsFunc(starts[:min(len(starts), tried)], func(start op.Script) bool { return !r.withinMargin(r.fresh(r.pace(wider, start))).Passed() }) {
			return nil
		}
		r.server.margin = wider
		for _, run := range failed {
			r.forget(r.text(run.Script))
		}
	}
}

// scoreAll runs scripts at once. A server that keeps going down gives some up. The shortest of those are
// run by themselves, in case they show why, and the rest are not asked for again.
func (r *Runner) scoreAll(scripts []op.Script) []*Run {
	slices.SortStableFunc(scripts, func(a, b op.Script) int { return cmp.Compare(len(a), len(b)) })
	runs, tries := inParallel(scripts, r.Score), 2
	if !slices.ContainsFunc(runs, func(run *Run) bool { return run != nil && run.Faulted() }) {
		tries = 4
	}
	for i, script := range scripts {
		if runs[i] == nil && tries > 0 {
			if runs[i], tries = r.Score(script), tries-1; runs[i] != nil && runs[i].Faulted() {
				tries = 0
			}
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, script := range scripts {
		if text := r.text(r.Paced(script)); r.memo[text] == nil {
			r.memo[text] = &entry{}
			r.memo[text].once.Do(func() {})
		}
	}
	return runs
}

// Apart runs a script on a server with each read on a second connection. It returns nil if it could not.
func (r *Runner) Apart(script op.Script, margin Margin) *Run {
	paced := margin.Script(script)
	seen, err := r.server.RunApart(r.ctx, r.text(paced), r.Limit)
	if err != nil {
		return nil
	}
	return r.Judge(paced, seen)
}

// Alone runs a script, as it is, on a server that has just started. It returns nil if it could not, or if
// the margin did not hold.
func (r *Runner) Alone(script op.Script, limit time.Duration) *Run {
	seen, err := r.server.RunAlone(r.ctx, r.text(script), limit)
	if err != nil {
		return nil
	}
	run := r.Judge(script, seen)
	if slack, _ := gaps(script); !run.Failed() && run.Drift >= slack {
		return nil
	}
	return r.cut(run)
}

// sideBySide is Together for a server. A command that it lacks may take it down, so a script joins
// the others in their pause only once it has been answered without one.
func (r *Runner) sideBySide(scripts []op.Script) map[int]program.Observation {
	chosen, texts := []int{0}, map[int]string{}
	texts[0], _ = r.rehearse(scripts[0])
	for i := 1; i < len(scripts) && texts[0] == r.text(scripts[0]) && scripts[0].Duration() > 0; i++ {
		if text, answered := r.rehearse(scripts[i]); answered {
			chosen, texts[i] = append(chosen, i), text
		}
	}
	outcomes := map[int]program.Observation{}
	for i, e := range inParallel(chosen, func(i int) *entry { return r.remembered(texts[i], false) }) {
		if e.made {
			outcomes[chosen[i]] = e.seen
		}
	}
	if _, made := outcomes[0]; !made { // another took the server down
		outcomes[0], _ = r.Raw(texts[0])
	}
	return outcomes
}

// rehearse runs a script that waits without its pauses, and reports whether it was answered. It returns
// the text to run, which has no pauses either if a command was refused or got no reply.
func (r *Runner) rehearse(script op.Script) (text string, answered bool) {
	hurried := r.text(script.Changed(func(o *op.Op) { o.Time = 0 }))
	if script.Duration() == 0 || slices.ContainsFunc(script, func(o op.Op) bool { return r.server.unanswered[r.Lesson.NameOf(o)] }) {
		return hurried, false
	}
	seen, _ := r.Raw(hurried)
	replies := len(judge.Read(r.Lesson, script, seen.Stdout, false).Replies)
	if replies < len(script) {
		r.server.unanswered[r.Lesson.NameOf(script[replies])] = true
	}
	if replies < len(script) || dialect.IsError(seen.Stdout) {
		return hurried, false
	}
	return r.text(script), true
}
