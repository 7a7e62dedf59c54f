package grade

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/expiry"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
	"github.com/mayfly-kv/mayfly/internal/lesson/lru"
	"github.com/mayfly-kv/mayfly/internal/lesson/ttl"
)

func scoreOf(t *testing.T, subject *fake, options Options) float64 {
	t.Helper()
	return mustGrade(t, subject, options).Score
}

func TestAProgramWithoutTheSubjectScoresNothing(t *testing.T) {
	t.Parallel()
	saysOK := func(l *lesson.Lesson) *fake {
		return &fake{answer: func(script commands) program.Observation {
			return program.Observation{Stdout: strings.Repeat(outputOf(catalog.Model{}, l, commands{{l.Write, "a", "1"}}), len(script))}
		}}
	}
	for _, test := range []struct {
		l       *lesson.Lesson
		subject *fake
	}{
		{ttl.Lesson, without(ttl.Lesson, modelOf("ignores-ttl"), "TTL", "LIST", "EXPIRE-COUNT")},
		{lru.Lesson, acting(lru.Lesson, modelOf("never-evicts"))},
		{expiry.Lesson, lacking([]string{"SET-EX", "EXPIRE"}, "-ERR\r\n")},
		{ttl.Lesson, saysOK(ttl.Lesson)}, {expiry.Lesson, saysOK(expiry.Lesson)}, {lru.Lesson, saysOK(lru.Lesson)},
	} {
		if score := scoreOf(t, test.subject, Options{Lesson: test.l}); score != 0 {
			t.Errorf("%s: %v", test.l, score)
		}
	}
}

func TestLackingARequiredCommandCostsMoreThanASlipInIt(t *testing.T) {
	t.Parallel()
	options := Options{Lesson: expiry.Lesson, Require: []string{"TTL,PTTL,EXPIRE,PERSIST"}}
	slip := scoreOf(t, acting(expiry.Lesson, modelOf("persist-keeps-deadline")), options)
	lacksOne := scoreOf(t, without(expiry.Lesson, catalog.Model{}, "PERSIST"), options)
	lacksAll := scoreOf(t, without(expiry.Lesson, catalog.Model{}, "TTL", "PTTL", "EXPIRE", "PERSIST"), options)
	if !(lacksAll < 0.6 && lacksAll < lacksOne && lacksOne < slip && slip <= 0.95) {
		t.Errorf("lacking all four scores %v, lacking one %v, and a slip %v", lacksAll, lacksOne, slip)
	}
}

func TestACheckWithItsOwnWeightPassesOrFails(t *testing.T) {
	t.Parallel()
	subject := acting(ttl.Lesson, modelOf("keeps-old-deadline"))
	plain := scoreOf(t, subject, Options{Lesson: ttl.Lesson})
	failing := scoreOf(t, subject, Options{Lesson: ttl.Lesson, Weights: report.Weights{"ttl-overwrite": 16}})
	passing := scoreOf(t, subject, Options{Lesson: ttl.Lesson, Weights: report.Weights{"clock": 16}})
	// The lesson has 16 other checks.
	if math.Abs(failing-plain/2) > 1e-6 || math.Abs(passing-(1+plain)/2) > 1e-6 {
		t.Errorf("the scores are %v, %v and %v", plain, failing, passing)
	}
}

// A random program is mended one mistake at a time, and at each step also loses a command.
func TestMendingNeverLowersTheScoreAndDeletingNeverRaisesIt(t *testing.T) {
	t.Parallel()
	for seed := range rounds(30) {
		l, random := lessons.All[seed%3], rand.New(rand.NewPCG(seed, 21))
		t.Run(fmt.Sprint(l, seed), func(t *testing.T) {
			t.Parallel()
			options, mistakes := Options{Lesson: l, Require: []string{"all"}}, catalog.Mistakes(l)
			var ids []string
			for _, i := range random.Perm(len(mistakes))[:2] {
				ids = append(ids, mistakes[i].ID)
			}
			deleted := slices.Concat(l.Required, l.Optional)[random.IntN(len(l.Required)+len(l.Optional))]
			both, one := scoreOf(t, acting(l, modelOf(ids...)), options), scoreOf(t, acting(l, modelOf(ids[0])), options)
			if one < both {
				t.Errorf("%v score %v, and the first alone %v", ids, both, one)
			}
			if less := scoreOf(t, without(l, modelOf(ids...), deleted), options); less > both {
				t.Errorf("%v score %v, and without %s %v", ids, both, deleted, less)
			}
			if again := scoreOf(t, acting(l, modelOf(ids...)), options); again != both {
				t.Errorf("%v score %v, and then %v", ids, both, again)
			}
		})
	}
}
