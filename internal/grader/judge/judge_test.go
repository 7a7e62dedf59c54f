package judge

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
	"github.com/mayfly-kv/mayfly/internal/lesson/lru"
	"github.com/mayfly-kv/mayfly/internal/lesson/ttl"
	"github.com/mayfly-kv/mayfly/internal/op"
)

func TestASetHoldsEveryCombination(t *testing.T) {
	for _, l := range lessons.All {
		combinations := 1
		for _, p := range l.StatedPoints() {
			if p != lesson.Ties {
				combinations *= len(p.Options())
			}
		}
		if setWords*64%combinations != 0 {
			t.Errorf("%s has %d combinations of readings, which %d words do not hold evenly", l, combinations, setWords)
		}
	}
}

func TestTheFirstWrongReplyIsBlamed(t *testing.T) {
	const tie = "MAXKEYS 2; SET a 1; SET b 2; SET c 3; GET a; GET b"
	const oks = "+OK\r\n+OK\r\n+OK\r\n+OK\r\n"
	for _, test := range []struct {
		l              *lesson.Lesson
		script, output string
		want           *Mismatch
	}{
		{lru.Lesson, tie, oks + "$-1\r\n$1\r\n2", nil},
		{lru.Lesson, tie, oks + "$1\r\n1\r\n$-1\r\n\r\n", nil},
		{lru.Lesson, tie, oks + "$-1\r\n$-1\r\n", &Mismatch{5, "$1\r\n2\r\n", "$-1\r\n", false}},
		{lru.Lesson, "SET a x; INCR a", "+OK\r\n-ERR in other words\r\n", nil},
		{lru.Lesson, "LPUSH a x; GET a", ":1\r\n-ERR x\r\n", &Mismatch{1, "-WRONGTYPE Operation against a key holding the wrong kind of value\r\n", "-ERR x\r\n", false}},
		{ttl.Lesson, "PUT b 1; PUT a 2; LIST; LIST", "OK\nOK\nb=1\na=2\na=2\nb=1\n", nil},
		{ttl.Lesson, "PUT a 1; LIST; GET a", "OK\na=1\na=1\n1\n", &Mismatch{1, "a=1\n", "a=1\na=1\n", false}},
		{ttl.Lesson, "PUT a 1; PUT b 2; LIST; GET a", "OK\nOK\na=1\n1\n", &Mismatch{2, "a=1\nb=2\n", "a=1\n", false}},
		{ttl.Lesson, "LIST; GET a; LIST; GET a", "\n<nil>\n<nil>\n", &Mismatch{2, "", "", false}},
		{ttl.Lesson, "PUT a 1; GET a", "OK\n", &Mismatch{1, "1\n", "", true}},
		{ttl.Lesson, "GET a", "OK\n", &Mismatch{0, "<nil>\n", "OK\n", false}},
		{lru.Lesson, "GET a", "debug\n:1\r\n", &Mismatch{0, "$-1\r\n", "debug\n:1\r\n", false}},
		{lru.Lesson, "GET a", "$-1\r\n+OK\r\n", &Mismatch{0, "$-1\r\n", "$-1\r\n+OK\r\n", false}},
	} {
		got := Read(test.l, test.l.Dialect.Script(test.script), test.output, false).Judge(Every(test.l)).Mismatch
		if (got == nil) != (test.want == nil) || got != nil && *got != *test.want {
			t.Errorf("%s gave %q: got %+v, want %+v", test.script, test.output, got, test.want)
		}
	}
}

func each(command string) (script op.Script) {
	const count = 20
	for i := range count {
		script = append(script, dialect.RESP.Op(strings.Fields(strings.ReplaceAll(command, "#", strconv.Itoa(i)))))
	}
	return script
}

func TestAReplyThatNoTieBreakGivesIsWrong(t *testing.T) {
	filled := slices.Concat(dialect.RESP.Script("MAXKEYS 10"), each("SET k# v"))
	oks, hit, miss := strings.Repeat("+OK\r\n", 21), "$1\r\nv\r\n", "$-1\r\n"
	refilled := slices.Concat(filled, each("SET k# v"))
	for _, test := range []struct {
		script op.Script
		output string
		wrong  int
	}{
		{slices.Concat(filled, dialect.RESP.Script("DBSIZE")), oks + ":10\r\n", -1},
		{slices.Concat(filled, dialect.RESP.Script("DBSIZE")), oks + ":20\r\n", 21},
		{slices.Concat(filled, dialect.RESP.Script("DBSIZE")), oks + "banana\r\n", 21},
		{slices.Concat(filled, each("GET k#")), oks + strings.Repeat(miss+hit, 10), -1},
		{slices.Concat(filled, each("GET k#")), oks + strings.Repeat(hit, 20), 30}, // the last one set is one of the ten
		{slices.Concat(filled, each("GET k#")), oks + strings.Repeat(miss, 20), 31},
		{slices.Concat(refilled, dialect.RESP.Script("DBSIZE")), oks + oks[5:] + ":10\r\n", -1},
		{slices.Concat(refilled, dialect.RESP.Script("DBSIZE")), oks + oks[5:] + ":11\r\n", 41},
		{slices.Concat(refilled, dialect.RESP.Script("GET k3")), oks + oks[5:] + "$1\r\nw\r\n", 41},
	} {
		verdict, wrong := Read(lru.Lesson, test.script, test.output, false).Judge(Every(lru.Lesson)), -1
		if verdict.Mismatch != nil {
			wrong = verdict.Mismatch.Index
		}
		if wrong != test.wrong || verdict.Inconclusive {
			t.Errorf("%q: want %d to be wrong, got %d, inconclusive %v", test.output[len(oks):], test.wrong, wrong, verdict.Inconclusive)
		}
	}
}

// randomTies breaks each tie at random, and takes the engine's reading of every other point.
type randomTies struct{ *rand.Rand }

func (randomTies) Reading(lesson.Point) uint8            { return 0 }
func (randomTies) Pick(int) int                          { return 0 }
func (r randomTies) Victim(tied []engine.Key) engine.Key { return tied[r.IntN(len(tied))] }

func TestForesightAndBoundsAgreeWithTheWholeSearch(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 1))
		script, m := dialect.RESP.Script("MAXKEYS 3"), catalog.Explore(lru.Lesson, randomTies{random})
		for range 14 {
			commands := []string{"SET # 1", "SET # 2", "SET # 1", "GET #", "GET #", "INCR #", "DBSIZE", "DEL #", "SET # 3 EX 1", "WAIT 1000"}
			script = append(script, dialect.RESP.Op(strings.Fields(strings.ReplaceAll(commands[random.IntN(7+int(seed%4))], "#", string(rune('a'+random.IntN(6)))))))
		}
		var replies []string
		for _, args := range dialect.RESP.Commands(script) {
			replies = append(replies, lru.Lesson.Dialect.Spell(m.Do(args...)))
		}
		if at := random.IntN(len(script)); script[at].Kind == op.Get {
			replies[at] = []string{"$-1\r\n", "$1\r\n1\r\n"}[random.IntN(2)]
		}
		transcript := Read(lru.Lesson, script, strings.Join(replies, ""), false)
		want, got := transcript.explore(Every(lru.Lesson), nil).Mismatch, transcript.judgeManyTies(Every(lru.Lesson)).Mismatch
		if (want == nil) != (got == nil) || want != nil && want.Index != got.Index || want == nil && transcript.outOfBounds() != nil {
			t.Errorf("%s%q: want %+v, got %+v, out of bounds %+v", lru.Lesson.Dialect.Text(script), replies, want, got, transcript.outOfBounds())
		}
	}
}

func TestEachStoredScriptTellsItsMistakeFromEveryReading(t *testing.T) {
	for _, l := range lessons.All {
		for _, mistake := range catalog.Mistakes(l) {
			script := mistake.Scripts(l)[0]
			verdict := Read(l, script, mistake.Model().Output(l, script), false).Judge(Every(l))
			if verdict.Mismatch == nil || verdict.Mismatch.Index != len(script)-1 || len(script) > 12 {
				t.Errorf("%s in %s: %+v", mistake.ID, l, verdict.Mismatch)
			}
		}
	}
}
