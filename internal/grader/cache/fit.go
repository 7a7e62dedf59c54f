package cache

import (
	"cmp"
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// fitting is a cache whose plan is being tried.
type fitting struct {
	*Cache
	ctx context.Context
	// limit is that of a trial, and slowest the time of the longest that has ended.
	limit, slowest time.Duration
	// err is the first failure that is not the cache's. No run is made after it.
	err error
}

// Fit confirms a plan by experiments on its driver, and measures what the plan does not say.
// A guess that is not confirmed is dropped, or else is an *UnclearError: it never fails a cache.
func Fit(ctx context.Context, driver program.Program, plan Plan, limit time.Duration) (*Cache, error) {
	plan.Table = maps.Clone(plan.Table)
	f := &fitting{Cache: &Cache{Plan: plan, driver: driver}, ctx: ctx, limit: limit}
	f.Shape = lesson.Cache{IsLRU: plan.isLRU(), TakesTTL: plan.Table[SetWithTTL] != "", NeedsTTL: plan.Table[Set] == ""}
	if strings.Contains(plan.Table[New], "{capacity}") {
		f.Shape.Capacity = lesson.Given
	}
	if plan.Table.unit(New) != 0 && !f.Shape.NeedsTTL {
		f.Shape.Lifetime = lesson.Given
	}
	for _, step := range []func() error{f.fitReads, f.fitOthers, f.fitTimes, f.fitCapacity, f.hasSubject} {
		if err := step(); err != nil || f.err != nil {
			return nil, cmp.Or(f.err, err)
		}
	}
	return f.Cache, nil
}

func (f *fitting) unclear(reason, output string) error {
	return &UnclearError{Reason: reason, Table: f.Plan.Table, Output: output}
}

// try makes a cache and some calls, and returns the result of each of those. One that was not reached has "!".
func (f *fitting) try(making op.Op, calls ...op.Op) (results []string) {
	making.Kind = op.Limit
	if f.err == nil {
		var seen program.Observation
		seen, f.err = f.quickly(f.ctx, f.input(op.Script{making}.Then(calls...), []string{"*"}), f.limit)
		results = resultsIn(seen.Stdout)
		// A cache that has hung once is likely to again, and the checks will give it the whole limit.
		if seen.Ending == program.TimedOut {
			f.limit = min(f.limit, max(time.Second, 8*f.slowest))
		} else {
			f.slowest = max(f.slowest, seen.Elapsed)
		}
	}
	if len(results) == 0 || results[0][0] == '!' {
		results = []string{"!"}
	}
	return append(results, slices.Repeat([]string{"!"}, len(calls))...)[1 : 1+len(calls)]
}

func call(kind op.Kind, key string) op.Op { return op.Op{Kind: kind, Key: key} }

// The keys and values of the first experiments are numbers, which any cache can take, and all differ.
var (
	writeOne, readOne = op.Write("1", "71"), op.Read("1")
	readMissing       = op.Read("2")
)

const foundOne = "=71"

// accidents are the exceptions that no cache throws on purpose to show a miss.
var accidents = regexp.MustCompile(`^!($|(Type|Attribute|Name|UnboundLocal|Index|Reference|Range|ZeroDivision|Recursion|Internal|NotImplemented|Assertion)Error|NullPointer|` +
	`ArrayIndex|IndexOutOf|ClassCast|Unsupported|StackOverflow|ConcurrentMod|panic)`)

var (
	// entryField matches the field for the value, where get returns a whole entry.
	entryField = regexp.MustCompile(`^\?.*\b(val|value|data): 71\b`)
	awaited    = regexp.MustCompile(`^await .*`)
)

// fitReads confirms that what is written is read back, and sees how a miss is shown.
func (f *fitting) fitReads() error {
	table := f.Plan.Table
	forms := [][2]string{{table[Keys], table[Values]}}
	if f.typesOpen {
		forms = append(forms, [2]string{Int, table[Values]}, [2]string{Text, Text})
	}
	results, confirmed := []string(nil), false
	for _, form := range forms {
		table[Keys], table[Values] = form[0], form[1]
		trial := op.Script{writeOne, readOne, readMissing, op.Write("1", "72"), readOne}
		results = f.try(op.Op{}, trial...)
		if field := entryField.FindStringSubmatch(results[1]); field != nil && f.Language == JavaScript && !f.Given && !strings.Contains(table[Get], "?.") {
			table[Get] = awaited.ReplaceAllString(table[Get], "($0)") + "?." + field[1]
			results = f.try(op.Op{}, trial...)
		}
		if confirmed = results[1] == foundOne; confirmed {
			break
		}
	}
	if !confirmed {
		table[Keys], table[Values] = forms[0][0], forms[0][1]
		results = f.try(op.Op{}, writeOne, readOne, readMissing)
	}
	maps.DeleteFunc(table, func(_, text string) bool { return text == "" })
	switch {
	case f.Given:
	case !confirmed && !f.readsBackSomehow():
		return f.unconfirmed()
	case confirmed && results[4] == foundOne && f.doubts[doubt{f.callFor(writeOne), itsPurpose}]:
		return f.unclear(f.Name(op.Set)+" keeps the old value of a key, perhaps on purpose. Mayfly needs a write that replaces it.", "")
	}
	f.learnMiss(results[2])
	if f.miss == "=-1" && f.typesOpen && f.try(op.Op{}, writeOne, readOne)[1] == foundOne {
		table[Keys] = Int // as in the exercise that shows a miss so
	}
	f.Shape.NumberKeys, f.Shape.TextValues = table.NumberKeys(), table.TextValues()
	if f.avoidsZero {
		f.Shape.Miss = new("0")
	}
	return nil
}

func (f *fitting) learnMiss(result string) {
	switch {
	case accidents.MatchString(result) || result == foundOne:
		return
	case result[0] == '!':
		f.caught = append(f.caught, result[1:])
	case result[0] == '=':
		f.Shape.Miss = new(result[1:])
	}
	f.miss = result
}

// readsBackSomehow confirms the calls of a cache that is too wrong for the plainest trial.
func (f *fitting) readsBackSomehow() bool {
	second, wait := op.Write("2", "72"), op.Pause(2*lesson.Lasting)
	scripts := []op.Script{{{MaxKeys: 1}, writeOne, readOne}, {{}, writeOne, writeOne, readOne}, {{}, second, writeOne, readOne}, {{}, writeOne, wait, readOne}}
	// A constructor that takes something may have been denied the ttl that a plain write gets.
	if strings.HasSuffix(f.Plan.Table[New], "()") {
		scripts = append(scripts, op.Script{{}, writeOne.Lasting(lesson.Lasting), readOne})
	}
	return slices.ContainsFunc(scripts, func(script op.Script) bool { return slices.Contains(f.try(script[0], script[1:]...), foundOne) })
}

func (f *fitting) unconfirmed() error {
	script := op.Script{{Kind: op.Limit}, writeOne, readOne}
	seen, err := f.driver.Run(f.ctx, f.input(script, nil), f.limit)
	reason := "these calls should read back what they wrote, and "
	switch results := resultsIn(seen.Stdout); {
	case len(results) == len(script):
		reason += "the last gave " + cmp.Or(results[2][1:], `""`)
	case seen.Stopped():
		reason += "they did not end"
	default:
		reason += "they failed"
	}
	lines := []string{reason + ":\n"}
	for _, o := range script {
		lines = append(lines, f.Code(o))
	}
	return cmp.Or(err, f.unclear(strings.Join(lines, "\n    "), seen.StderrTail()))
}

// fitOthers keeps each further call that does what its name says.
func (f *fitting) fitOthers() error {
	trials := []struct {
		kind  op.Kind
		calls op.Script
		works func(results []string) bool
	}{
		{op.Exists, op.Script{call(op.Exists, "1"), call(op.Exists, "2")}, func(r []string) bool {
			return (r[0] == "=true" || r[0] == "=1") && (r[1] == "=false" || r[1] == "=0")
		}},
		{op.Peek, op.Script{call(op.Peek, "1"), call(op.Peek, "2")}, func(r []string) bool { return r[0] == foundOne && f.isMiss(r[1]) }},
		{op.Count, op.Script{{Kind: op.Count}, op.Write("3", "73"), {Kind: op.Count}}, func(r []string) bool { return r[0] == "=1" && r[2] == "=2" }},
		{op.Delete, op.Script{call(op.Delete, "1"), readOne, call(op.Delete, "2")}, func(r []string) bool {
			if thrown := r[2]; thrown[0] == '!' && !accidents.MatchString(thrown) && !slices.Contains(f.caught, thrown[1:]) {
				f.caught = append(f.caught, thrown[1:])
			}
			// A method of this name that the cache does not use itself is there for its users.
			return r[1] != foundOne && r[0] == "." || !slices.Contains(f.ownCalls, Delete) && r[0] == "."
		}},
	}
	// The exercise in which a miss is -1 asks for no other call, so any that the cache makes itself is a helper.
	for _, name := range f.ownCalls {
		if f.miss == "=-1" && name != Get {
			delete(f.Plan.Table, name)
		}
	}
	all := op.Script{writeOne}
	for _, trial := range trials {
		if f.Plan.Table[callOf[trial.kind]] != "" {
			all = all.Then(trial.calls...)
		}
	}
	if len(all) == 1 {
		return nil
	}
	results := f.try(op.Op{}, all...)[1:]
	for _, trial := range trials {
		if name := callOf[trial.kind]; f.Plan.Table[name] != "" {
			if works := trial.works(results); works || f.Given {
				f.Shape.Calls = append(f.Shape.Calls, trial.kind)
			} else {
				f.dropped = append(f.dropped, f.Name(trial.kind))
				delete(f.Plan.Table, name)
			}
			results = results[len(trial.calls):]
		}
	}
	return nil
}

func (f *fitting) hasSubject() error {
	if f.Shape.Capacity != lesson.Lacking || f.Shape.Expires() {
		return nil
	}
	return f.unclear("found neither a capacity nor a ttl that Mayfly can grade in "+f.Plan.Name+".", "")
}
