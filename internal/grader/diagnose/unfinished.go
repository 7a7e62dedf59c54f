package diagnose

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/explain"
	"github.com/mayfly-kv/mayfly/internal/grader/probe"
	"github.com/mayfly-kv/mayfly/internal/grader/replay"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/run"
	"github.com/mayfly-kv/mayfly/internal/op"
	"github.com/mayfly-kv/mayfly/internal/script"
)

// unfinished returns a cause for the required commands that are missing, and one for each that prints nothing.
func (g Graded) unfinished() (causes []*Cause) {
	if g.Lesson.Cache != nil {
		return nil // its calls are known to be there
	}
	var missing []string
	var first *run.Run
	tried := map[string]bool{}
	// The write and the read come first, since the others build on them.
	for _, command := range slices.Concat([]string{g.Lesson.Write, g.Lesson.Dialect.Word(op.Get)}, g.Lesson.Required) {
		if tried[command] || g.wasAnswered(command) || !slices.Contains(g.Lesson.Sent(), command) {
			continue
		}
		tried[command] = true
		example := g.Lesson.ProbeOf(command).Real
		at := slices.IndexFunc(example, func(o op.Op) bool { return g.Lesson.NameOf(o) == command })
		r, alone := g.Runner.Score(example[:at+1]), g.Runner.Score(example[at:at+1])
		if r == nil || alone == nil || isRight(r) {
			continue
		}
		switch isUnknown := probe.IsUnknown(g.Runner, g.Lesson, command); {
		case isUnknown && (!isRight(alone) || r.WrongIndex() == len(r.Script)-1):
			missing = append(missing, command)
			if first == nil && alone.Passed() && !r.Passed() {
				first = r
			}
			first = cmp.Or(first, alone)
		case !isUnknown && !alone.Faulted() && !alone.Legal() && alone.Seen.Stdout == "":
			causes = append(causes, g.silent(command, alone))
		}
	}
	if len(missing) > 0 {
		causes = slices.Insert(causes, 0, g.missing(missing, first))
	}
	if g.NoneOf && len(missing) == 0 {
		causes = append(causes, g.noDeadlines()...)
	}
	return causes
}

// isRight also counts stray text, which may be an error where the right reply is nothing.
func isRight(r *run.Run) bool { return r.Passed() && !r.HasStrayText() }

// wasAnswered reports whether a command got a right reply that no missing command would give.
func (g Graded) wasAnswered(command string) bool {
	return slices.ContainsFunc(g.Checks.Runs(), func(r *run.Run) bool { return r.Legal() && !r.HasStrayText() && g.Lesson.Uses(r.Script)[command] })
}

func (g Graded) isCommand(commands ...string) func(replay.Situation) bool {
	return func(s replay.Situation) bool {
		return s.Kind != op.Other && slices.Contains(commands, g.Lesson.Dialect.Word(s.Kind))
	}
}

func (g Graded) missing(commands []string, shown *run.Run) *Cause {
	var rules []string
	for _, name := range commands {
		command, _ := engine.FindCommand(name)
		summary, _, _ := strings.Cut(command.Summary, ". ")
		rules = append(rules, name+": "+strings.TrimSuffix(summary, ".")+".")
	}
	message, them := commands[0]+" is missing.", "it"
	if len(commands) > 1 {
		message, them = script.List(commands, "and")+" are missing.", "them"
	}
	finding := g.on(shown, report.KindMissing, message, strings.Join(rules, "\n"),
		"Your program treats "+them+" just as it treats a made-up command. If you have written "+them+", check the spelling of the name, and that the reply is printed.")
	return &Cause{Finding: finding, rank: rankMissing, Missing: commands, meets: g.isCommand(commands...)}
}

func (g Graded) silent(command string, shown *run.Run) *Cause {
	finding := g.on(shown, report.KindUnexplained, command+" prints nothing.", "Every command gets a reply, even one that only changes the store.",
		"With one reply missing, each later one is read as the answer to the command before it.")
	c := &Cause{Finding: finding, Script: shown.Script, rank: rankMissing, Wrong: []string{command}, meets: g.isCommand(command)}
	if mistake := catalog.FindMistake("silent-" + strings.ToLower(command)); mistake != nil {
		c.names = []*catalog.Mistake{mistake}
	}
	return c
}

func (g Graded) noDeadlines() []*Cause {
	r := g.Runner.Try(op.Script{write.Lasting(5 * op.Second), op.Pause(9 * op.Second), read})
	if r == nil || r.Passed() {
		return nil
	}
	finding := g.on(g.Runner.FirstWrong(r), report.KindMissing, "No key dies: none of "+dialect.Titles(g.Lesson.OneOf, "and")+" has an effect.",
		"A store needs one of them. Each gives a key a deadline, which is the clock plus the time given.",
		"Store the deadline beside the value, and compare it with the clock when the key is read.")
	return []*Cause{{Finding: finding, rank: rankMissing, Missing: g.Lesson.OneOf, meets: replay.Situation.GivesDeadline}}
}

// readsRealTime matches the usual calls for the time of day.
var readsRealTime = regexp.MustCompile(`\btime\.(time|monotonic|perf_counter)(_ns)?\(\)|\bdatetime\.(utc)?now\(|\b(Date|performance)\.now\(\)|\bnew Date\(\)|\b[tT]ime\.[nN]ow\b|` +
	`\btime\((NULL|nullptr|0)?\)|\b(clock_gettime|gettimeofday|currentTimeMillis|nanoTime)\b|\b(Instant|SystemTime|\w+_clock)(::|\.)now\b|\bDateTime\.(Utc)?Now\b`)

// realClock explains a program whose deadlines pay no heed to the lesson's clock, and whose source reads the real one.
func (g Graded) realClock(failing []*run.Run) *Cause {
	call := readsRealTime.FindString(g.Source.Text)
	still := catalog.FindMistake("clock-stands-still")
	scripts := still.Scripts(g.Lesson)
	i := slices.IndexFunc(scripts, g.runnable)
	if call == "" || i < 0 || g.NoneOf || !slices.ContainsFunc(failing, (*run.Run).Wrong) {
		return nil
	}
	r := g.Runner.Try(scripts[i])
	if r == nil || !r.Wrong() || r.Against(still.Model()) != nil {
		return nil
	}
	// The deadline must be there, and the clock must fail to reach it however far it goes.
	if first := scripts[i][0]; first.IsTimedSet() {
		far := g.Runner.Try(op.Script{first, g.Lesson.MoveClock(0, 1_000_000), {Kind: op.TTL, Key: first.Key}})
		if far == nil || far.Legal() || g.runnable(far.Script) && !countsLeft(far) {
			return nil
		}
	}
	c, clock := g.causeOf(r, r.Verdict.Mismatch, nil), g.Lesson.Clock
	c.rank, c.Wrong, c.meets = rankMissing, []string{clock}, g.isCommand(clock)
	c.describe = func() *explain.Finding {
		return c.shown.Finding(c.divergence).Saying(report.KindUnexplained,
			"Keys do not go by the clock that "+clock+" moves, and the program reads the real clock.", still.Rule,
			"Your source has "+strings.TrimSuffix(call, "(")+". Keep the time in a variable that "+clock+" changes, and use that wherever you need the time.")
	}
	return c
}

// countsLeft reports whether the last reply of a run is a time that is left.
func countsLeft(r *run.Run) bool {
	got := r.Outcomes(catalog.Model{})[len(r.Script)-1].Got
	return got != nil && got.Kind == engine.Integer && got.Int > 0 && got.Int <= 5
}
