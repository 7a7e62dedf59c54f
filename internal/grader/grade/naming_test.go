package grade

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/expiry"
	"github.com/mayfly-kv/mayfly/internal/lesson/lru"
	"github.com/mayfly-kv/mayfly/internal/lesson/ttl"
	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

func modelOf(ids ...string) (model catalog.Model) {
	for _, id := range ids {
		model.Mistakes = append(model.Mistakes, catalog.FindMistake(id).Typical())
	}
	return model
}

func TestSeveralMistakesAreEachNamedUnderAnyReading(t *testing.T) {
	t.Parallel()
	for i, test := range []struct {
		l   *lesson.Lesson
		ids string
	}{
		{ttl.Lesson, "keeps-old-deadline late-deadline get-keeps-dead"},
		{ttl.Lesson, "silent-now ttl-as-deadline expired-as-no-ttl"},
		{ttl.Lesson, "ttl-as-deadline ttl-prints-deadline list-shows-dead missing-as-minus-two"},
		{lru.Lesson, "noop-write-evicts only-set-evicts incr-clears-ttl"},
		{lru.Lesson, "evicts-late read-no-touch info-not-bulk"},
		{lru.Lesson, "victim-stamp-left overwrite-evicts"},
	} {
		model := modelOf(strings.Fields(test.ids)...)
		model.Readings = randomReadings(rand.New(rand.NewPCG(uint64(i), 3)), false)
		t.Run(test.ids, func(t *testing.T) {
			subject := acting(test.l, model)
			wantNamed(t, subject, mustGrade(t, subject, Options{Lesson: test.l}), strings.Fields(test.ids)...)
		})
	}
}

func TestAMistakeInOneCommandIsStillThatMistake(t *testing.T) {
	t.Parallel()
	for _, id := range []string{"error-touches", "read-no-touch"} {
		mistake := catalog.FindMistake(id)
		for _, variant := range mistake.Variants()[len(mistake.Styles()):][:3] {
			subject := acting(lru.Lesson, catalog.Model{Mistakes: []catalog.Variant{variant}})
			wantNamed(t, subject, mustGrade(t, subject, Options{Lesson: lru.Lesson}), id)
		}
	}
}

// altered is a model whose commands are changed first, in a way that is in no catalogue.
func altered(l *lesson.Lesson, model catalog.Model, alter func(m *catalog.Machine, args []string) []string) *fake {
	return &fake{answer: func(script commands) program.Observation {
		m := catalog.Start(l, model)
		var out []byte
		for _, args := range script {
			out = m.Do(alter(m, args)...).Append(out, l.Dialect.Spelling)
		}
		return program.Observation{Stdout: string(out)}
	}}
}

func clipsLongTTLs(_ *catalog.Machine, args []string) []string {
	if args[0] == "PUT" && len(args) == 4 && len(args[3]) > 2 {
		return []string{"PUT", args[1], args[2], "99"}
	}
	return args
}

func evictsSecondOldest(m *catalog.Machine, args []string) []string {
	if _, stored := m.Key(args[len(args)/3]); args[0] == "SET" && !stored && m.Len() == m.Limit() && m.Len() > 1 {
		m.Do("DEL", m.Keys()[1].Name)
	}
	return args
}

func TestAnUnknownMistakeIsShrunkAndNotGuessed(t *testing.T) {
	t.Parallel()
	for l, subject := range map[*lesson.Lesson]*fake{
		ttl.Lesson: altered(ttl.Lesson, catalog.Model{}, clipsLongTTLs),
		lru.Lesson: altered(lru.Lesson, catalog.Model{}, evictsSecondOldest),
	} {
		graded := mustGrade(t, subject, Options{Lesson: l})
		if len(graded.Findings) != 1 || graded.Findings[0].Kind != report.KindUnexplained || strings.Count(graded.Findings[0].Script, "\n") > 8 {
			t.Errorf("%s:\n%s", l, describe(graded))
		}
	}
}

func TestAKnownMistakeIsNamedBesideAnUnknownOne(t *testing.T) {
	t.Parallel()
	graded := mustGrade(t, altered(ttl.Lesson, modelOf("get-keeps-dead"), clipsLongTTLs), Options{Lesson: ttl.Lesson})
	if kinds(graded) != "unexplained mistake:get-keeps-dead:get-leaves-deadline" {
		t.Error(describe(graded))
	}
}

func TestAKnownMistakeIsNamedThoughAnUnknownOneSpoilsTheSameCommands(t *testing.T) {
	t.Parallel()
	cutsValues := func(_ *catalog.Machine, args []string) []string {
		if args[0] == "PUT" {
			args[2] = args[2][:1]
		}
		return args
	}
	graded := mustGrade(t, altered(ttl.Lesson, modelOf("keeps-old-deadline"), cutsValues), Options{Lesson: ttl.Lesson})
	if kinds(graded) != "unexplained mistake:keeps-old-deadline" {
		t.Error(describe(graded))
	}
}

func TestStoredAnswersFailUnderAnotherSeed(t *testing.T) {
	t.Parallel()
	known := map[string]string{}
	honest := &fake{answer: func(script commands) program.Observation {
		known[text(script)] = outputOf(catalog.Model{}, ttl.Lesson, script)
		return program.Observation{Stdout: known[text(script)]}
	}}
	mustGrade(t, honest, Options{Lesson: ttl.Lesson, Parallel: 1})
	parrot := &fake{answer: func(script commands) program.Observation {
		return program.Observation{Stdout: known[text(script)]}
	}}
	if graded := mustGrade(t, parrot, Options{Lesson: ttl.Lesson, Seed: 2}); graded.Score > 0 {
		t.Errorf("a program that only recites scores %v", graded.Score)
	}
}

func TestALaterSymptomOfAnUnknownMistakeGetsNoName(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	for _, seed := range []uint64{3, 5} {
		graded := mustGrade(t, altered(lru.Lesson, catalog.Model{}, evictsSecondOldest), Options{Lesson: lru.Lesson, Seed: seed})
		if len(graded.Findings) != 1 || graded.Findings[0].Kind != report.KindUnexplained {
			t.Errorf("seed %d:\n%s", seed, describe(graded))
		}
	}
}

func TestASeedReplaysTheReportOnAnyMachine(t *testing.T) {
	t.Parallel()
	subject := altered(lru.Lesson, catalog.Model{}, evictsSecondOldest)
	one := mustGrade(t, subject, Options{Lesson: lru.Lesson, Seed: 9, Parallel: 1})
	many := mustGrade(t, subject, Options{Lesson: lru.Lesson, Seed: 9, Parallel: 8})
	if !reflect.DeepEqual(one, many) {
		t.Errorf("%s\n%s", describe(one), describe(many))
	}
}

func TestFirstInFirstOutIsNotBlamedOnTheClock(t *testing.T) {
	t.Parallel()
	subject := without(lru.Lesson, modelOf("fifo"), "EXPIRE")
	inner := subject.answer
	subject.answer = func(script commands) program.Observation {
		return inner(slices.DeleteFunc(script, func(args []string) bool { return len(args) > 3 && args[0] == "SET" }))
	}
	if graded := mustGrade(t, subject, Options{Lesson: lru.Lesson}); len(graded.Findings) != 1 || !strings.HasPrefix(kinds(graded), "mistake:fifo") {
		t.Error(describe(graded))
	}
}

func TestOneSlipHidesNoOtherAndTheSubjectComesFirst(t *testing.T) {
	t.Parallel()
	graded := mustGrade(t, acting(lru.Lesson, modelOf("info-not-bulk", "evicts-late", "read-no-touch")), Options{Lesson: lru.Lesson})
	if kinds(graded) != "mistake:evicts-late mistake:read-no-touch mistake:info-not-bulk" {
		t.Error(describe(graded))
	}
}

func TestAFaultOnAMissingKeyIsNotAlsoOneOnADeadKey(t *testing.T) {
	t.Parallel()
	writesAnyway := altered(expiry.Lesson, catalog.Model{}, func(m *catalog.Machine, args []string) []string {
		if key, stored := m.Key(args[min(1, len(args)-1)]); slices.Contains(args, "XX") && (!stored || key.Dead) {
			return []string{"SET", args[1], "other"}
		}
		return args
	})
	graded := mustGrade(t, writesAnyway, Options{Lesson: expiry.Lesson})
	if len(graded.Findings) != 1 || !strings.Contains(graded.Findings[0].Message, "missing key") {
		t.Error(describe(graded))
	}
}

func TestRepliesThatComeOutOfOrderAreOneFinding(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	twoBuffers := &fake{answer: func(script commands) program.Observation {
		var early, late string
		for i, args := range script {
			reply := catalog.Model{}.LastReply(ttl.Lesson, ttl.Lesson.Dialect.Ops(script[:i+1]))
			if args[0] == "EXPIRE-COUNT" {
				late += reply
			} else {
				early += reply
			}
		}
		return program.Observation{Stdout: early + late}
	}}
	graded := mustGrade(t, twoBuffers, Options{Lesson: ttl.Lesson})
	if len(graded.Findings) != 1 || !strings.Contains(graded.Findings[0].Message, "wrong order") {
		t.Error(describe(graded))
	}
}
