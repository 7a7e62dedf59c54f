package shrink

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/op"
	"github.com/mayfly-kv/mayfly/internal/script"
)

// Oddity is a part of a script that could not be made plain, because the fault went with it.
type Oddity struct {
	// What says which part, as in "the value is 0", and Instead what stood in its place: "the value 1".
	What, Instead string
	// Line is the index of the first line that holds it.
	Line int
	// Without is the script with the plain part.
	Without op.Script
	// OfValue is set if the part is a value, and not the name of a key.
	OfValue bool
}

// Plain drops options, and gives keys, values and times the plainest form under which the fault still shows.
func Plain(ops op.Script, test Test) (op.Script, []Oddity) {
	if test.Names == nil {
		test.Names = new(lesson.Lesson).PlainNames()
	}
	p := &simplifier{script: ops, test: test}
	for i := range p.script {
		// A command that has become plainer may have a plainer form still.
		for slices.ContainsFunc(plainer(p.script[i]), func(o op.Op) bool { return p.accept(p.script.With(i, o)) }) {
		}
	}
	// Most often nothing odd matters, and one test shows that.
	if !p.accept(withPlainTimes(withPlainValues(p.withPlainNames(), -1))) {
		p.plainTimes()
		p.plainNames()
		p.plainValues()
	}
	return p.script, p.oddities
}

type simplifier struct {
	script   op.Script
	test     Test
	oddities []Oddity
}

// accept goes on with a script if the fault shows in it, and on its last line still.
func (p *simplifier) accept(ops op.Script) bool {
	if !ops.Equal(p.script) && len(p.test.Shows(ops)) != len(ops) {
		return false
	}
	p.script = ops
	return true
}

// plainer returns the operations that could do the job of one, the plainest first.
func plainer(o op.Op) (others []op.Op) {
	if o.IsTimedSet() {
		others = append(others, o.Lasting(0))
	}
	if without := o; o.Option != op.NoOption {
		without.Option = op.NoOption
		others = append(others, without)
	}
	if inSeconds := o; o.InMillis && o.TTL > 0 && o.TTL%op.Second == 0 {
		inSeconds.InMillis = false
		others = append(others, inSeconds)
	}
	if o.Kind.Creates() && o.Kind != op.Set {
		others = append(others, op.Write(o.Key, "1"))
	}
	return others
}

func (p *simplifier) noteOddity(oddity Oddity) {
	for oddity.Line < len(p.script)-1 && oddity.Without[oddity.Line].Equal(p.script[oddity.Line]) {
		oddity.Line++
	}
	p.oddities = append(p.oddities, oddity)
}

func (p *simplifier) isPlain(name string) bool { return slices.Contains(p.test.Names, name) }

func (p *simplifier) withPlainNames() op.Script { return p.renamedInOrder(p.script.Keys()) }

// renamedInOrder gives some names the plain ones, from the first on.
func (p *simplifier) renamedInOrder(names []string) op.Script {
	if len(names) > len(p.test.Names) {
		return p.script
	}
	return p.script.Renamed(func(name string) string { return p.test.Names[slices.Index(names, name)] })
}

func (p *simplifier) plainNames() {
	if p.accept(p.withPlainNames()) {
		return
	}
	// Perhaps only their order matters, or only some of them.
	if !p.accept(p.renamedInOrder(slices.Sorted(slices.Values(p.script.Keys())))) {
		p.plainEachName()
	}
	plain := p.withPlainNames()
	if p.accept(plain) {
		return
	}
	what := "the keys come in the order " + strings.Join(p.script.Keys(), ", ")
	if odd := slices.DeleteFunc(p.script.Keys(), p.isPlain); len(odd) > 0 {
		what = "a key is named " + script.List(odd, "and another")
	}
	p.noteOddity(Oddity{What: what, Instead: script.List(plain.Keys(), "and") + " for names", Without: plain})
}

func (p *simplifier) plainEachName() {
	for _, odd := range slices.DeleteFunc(p.script.Keys(), p.isPlain) {
		free := slices.IndexFunc(p.test.Names, func(name string) bool { return !slices.Contains(p.script.Keys(), name) })
		p.accept(p.script.Renamed(func(name string) string {
			if name == odd && free >= 0 {
				return p.test.Names[free]
			}
			return name
		}))
	}
}

// withPlainValues numbers the values from 1: all of them, or only that of one line.
func withPlainValues(ops op.Script, only int) op.Script {
	changed, count := slices.Clone(ops), 0
	for i, o := range ops {
		if o.Kind.Stores() {
			if count++; only < 0 || only == i {
				changed[i].Value = strconv.Itoa(count)
			}
		}
	}
	return changed
}

func (p *simplifier) plainValues() {
	if p.accept(withPlainValues(p.script, -1)) {
		return
	}
	var odd []int
	for i := range p.script {
		if !p.accept(withPlainValues(p.script, i)) {
			odd = append(odd, i)
		}
	}
	if len(odd) > 0 {
		i, plain := odd[0], withPlainValues(p.script, odd[0])
		p.noteOddity(Oddity{What: "the value is " + script.Quote(p.script[i].Value), Instead: "the value " + plain[i].Value, Without: plain, OfValue: true})
	}
}

// withPlainTimes puts the instants at which the clock stands and keys die five seconds apart.
// A script with no deadline needs only one second between them.
func withPlainTimes(ops op.Script) op.Script {
	gap := int64(op.Second)
	if ops.HasDeadlines() {
		gap *= 5
	}
	return ops.Retimed(func(int64) int64 { return gap })
}

// plainTimes lowers each number by itself, where all of them cannot be put on one small scale.
func (p *simplifier) plainTimes() {
	if p.accept(withPlainTimes(p.script)) {
		return
	}
	for i, o := range p.script {
		for _, seconds := range []int64{1, 5, 10, 100, 1000} {
			lower := o
			lower.TTL, lower.Time = min(o.TTL, seconds*op.Second), min(o.Time, seconds*op.Second)
			if p.accept(p.script.With(i, lower)) {
				break
			}
		}
	}
}
