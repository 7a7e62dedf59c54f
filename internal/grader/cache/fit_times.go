package cache

import (
	"regexp"
	"slices"
	"strconv"

	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/op"
)

const (
	minute = 60 * op.Second
	day    = 24 * 60 * minute
)

// mentionsTime errs towards yes. A source without these words is spared the search for a ttl of its own.
var mentionsTime = regexp.MustCompile(`(?i)ttl|expir|\btime|timer|\bdate|clock|\bnow\b`)

// fitTimes settles each ttl that the cache takes or has.
func (f *fitting) fitTimes() error {
	for _, call := range []string{New, SetWithTTL} {
		if f.Plan.Table.unit(call) == 0 || call == New && f.Shape.Lifetime != lesson.Given {
			continue
		}
		if err := f.fitTTL(call); err != nil {
			return err
		}
	}
	switch {
	case f.Shape.Lifetime == lesson.Given:
		f.Shape.Swept = f.lingers(New, f.trialTTL(New, minute))
	case !f.Shape.NeedsTTL && mentionsTime.MatchString(f.Text):
		f.measureOwnTTL()
	}
	if f.Shape.TakesTTL && !f.Shape.Swept {
		f.Shape.Swept = f.lingers(SetWithTTL, f.trialTTL(SetWithTTL, minute))
	}
	return nil
}

// trialTTL returns a ttl near a wanted one that a call can give.
func (f *fitting) trialTTL(call string, wanted int64) int64 {
	return max(wanted, f.Plan.Table.unit(call))
}

// life is one key's trial: it is written after a pause, and read at some age.
type life struct{ pause, age int64 }

// survive gives each of some keys a ttl by one call, and reports which are found. Each is read once, since a read may renew it.
func (f *fitting) survive(call string, ttl int64, lives ...life) (found []bool) {
	var making op.Op
	var script op.Script
	for i, l := range lives {
		write := op.Write(strconv.Itoa(i+1), "71")
		if call == SetWithTTL {
			write.TTL = ttl
		}
		script = script.Then(op.Pause(l.pause), write, op.Pause(l.age), op.Read(write.Key))
	}
	if call == New {
		making.TTL = ttl
	} else if f.Shape.Lifetime == lesson.Given {
		making.TTL = max(lesson.Lasting, 10*ttl)
	}
	for results := range slices.Chunk(f.try(making, script...), 4) {
		found = append(found, results[3] == foundOne)
	}
	return found
}

// fitTTL finds the unit of a call's ttl, or finds that the parameter is none.
func (f *fitting) fitTTL(call string) error {
	table, guessed := f.Plan.Table, f.Plan.Table[call]
	forms := []string{guessed}
	if f.doubts[doubt{call, itsUnit}] {
		for _, unit := range []string{"{seconds}", "{milliseconds}", "{minutes}"} {
			if form := anyUnit.ReplaceAllString(guessed, unit); form != guessed {
				forms = append(forms, form)
			}
		}
	}
	for _, table[call] = range forms {
		// A timer may take one more ttl to remove a key.
		ttl := f.trialTTL(call, 10*minute)
		if slices.Equal(f.survive(call, ttl, life{age: ttl * 3 / 4}, life{age: ttl * 5 / 2}), []bool{true, false}) {
			f.Shape.Unit = max(f.Shape.Unit, table.unit(call))
			return nil
		}
	}
	table[call] = guessed
	switch {
	case !f.doubts[doubt{call, itsTTL}]:
		f.Shape.Unit = max(f.Shape.Unit, table.unit(call))
		return f.checkClock(call)
	case call == New:
		f.Shape.Lifetime = lesson.Lacking
	case f.Shape.NeedsTTL:
		return f.unclear("cannot tell what the time means that "+f.Name(op.Set)+" takes.", "")
	default:
		f.Shape.TakesTTL = false
		delete(table, SetWithTTL)
	}
	return nil
}

// checkClock rules out that it is Mayfly's fault if a cache which promises a ttl keeps its keys for ever.
func (f *fitting) checkClock(call string) error {
	if f.Unfaked != "" {
		return f.unclear(f.Plan.Name+" uses "+f.Unfaked+", whose time Mayfly cannot fake, so its ttl cannot be graded.", "")
	}
	unit := f.Plan.Table.unit(call)
	if !f.survive(call, max(unit, op.Second), life{age: 2 * max(unit, lesson.Lasting)})[0] {
		return nil
	}
	if f.idle != "" {
		return f.unclear("no key of "+f.Plan.Name+" dies. It may need a call of "+f.idle+", which Mayfly does not make.", "")
	}
	making, write := op.Op{TTL: op.Second}, writeOne
	if call == SetWithTTL {
		making, write = op.Op{}, writeOne.Lasting(op.Second)
	}
	if sleep := (op.Op{Words: []string{realSleep}, Time: 2100}); unit <= op.Second && f.isMiss(f.try(making, write, sleep, readOne)[2]) {
		return f.unclear(f.Plan.Name+" reads a clock that Mayfly cannot fake, so its ttl cannot be graded.", "")
	}
	return nil
}

// lingers reports whether it depends on the moment of the write how long a key outlives its ttl, as it does
// where only a timer removes the dead keys. A deadline that is merely late is as late for every key.
func (f *fitting) lingers(call string, ttl int64) bool {
	const moments = 8
	var lives []life
	for _, trial := range []struct{ late, shift int64 }{{2 * op.Second, op.Second}, {7 * op.Second, 7 * op.Second}, {ttl / 2, ttl / moments}} {
		age := ttl + trial.late
		lives = append(lives, slices.Repeat([]life{{pause: 3*max(ttl, minute) + trial.shift - age, age: age}}, moments)...)
	}
	for found := range slices.Chunk(f.survive(call, ttl, lives...), moments) {
		if slices.Contains(found, true) && slices.Contains(found, false) {
			return true
		}
	}
	return false
}

// measureOwnTTL finds the ttl of a write that gives none.
func (f *fitting) measureOwnTTL() {
	// A key is found at the age alive, and not at the age dead.
	alive, dead := int64(0), int64(0)
	for _, ages := range [][]int64{{2 * op.Second, 20 * op.Second, 200 * op.Second, 2000 * op.Second}, {20_000 * op.Second}, {2 * day}} {
		var lives []life
		for _, age := range ages {
			lives = append(lives, life{age: age})
		}
		if i := slices.Index(f.survive(Set, 0, lives...), false); i >= 0 {
			alive, dead = append([]int64{alive}, ages...)[i], ages[i]
			break
		}
		alive = ages[len(ages)-1]
	}
	for dead-alive >= op.Second {
		ttl := roundest(alive, dead)
		found := f.survive(Set, 0, life{age: ttl - op.Second}, life{age: ttl + op.Second})
		switch {
		case !found[0]:
			dead = ttl - op.Second
		case found[1]:
			alive = ttl + op.Second
		case f.isSteady(ttl):
			f.Shape.Lifetime, f.Shape.TTL = lesson.Fixed, ttl
			return
		default:
			alive = dead
		}
	}
	// If its keys die at no one age, only the writes that give a ttl can be judged as time passes.
	if dead > 0 && f.Shape.TakesTTL {
		f.Shape.NeedsTTL = true
		delete(f.Plan.Table, Set)
	}
}

// isSteady reports whether keys die at one age, whenever they are written.
func (f *fitting) isSteady(ttl int64) bool {
	var lives []life
	var expected []bool
	for _, pause := range []int64{7 * op.Second, 13 * op.Second, ttl / 3} {
		lives, expected = append(lives, life{pause, ttl - op.Second}, life{pause, ttl + op.Second}), append(expected, true, false)
	}
	return slices.Equal(f.survive(Set, 0, lives...), expected)
}

// roundest returns a time above one and up to another that a programmer might choose, near their middle.
func roundest(above, upTo int64) int64 {
	for _, step := range []int64{day, 60 * minute, 5 * minute, minute, 5 * op.Second} {
		if middle := (above + upTo + step) / 2 / step * step; above < middle && middle <= upTo {
			return middle
		}
	}
	return (above + upTo + op.Second) / 2 / op.Second * op.Second
}
