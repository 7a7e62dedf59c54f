package proof

import (
	"context"
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/grade"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/expiry"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
	"github.com/mayfly-kv/mayfly/internal/lesson/lru"
	"github.com/mayfly-kv/mayfly/internal/lesson/ttl"
	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

var seed = flag.Uint64("seed", 1, "the grader's seed")

func needToolchain(tb testing.TB, file string) {
	tb.Helper()
	if testing.Short() {
		tb.Skip("starts hundreds of processes")
	}
	language := toolchain.LanguageOf(file)
	testenv.Need(tb, language.Toolchains[0].Tools[0], language.Install)
}

func build(tb testing.TB, s Solution) program.Program {
	tb.Helper()
	needToolchain(tb, s.File)
	subject, done, err := s.Build(tb.Context(), testenv.Root(tb))
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(done)
	return subject
}

func gradeOf(tb testing.TB, subject program.Program, l *lesson.Lesson, seed uint64) *report.Report {
	tb.Helper()
	graded, err := grade.Grade(tb.Context(), subject, grade.Options{Lesson: l, Seed: seed, Timeout: patientTimeout})
	if err != nil {
		tb.Fatal(err)
	}
	return graded
}

func variants(tb testing.TB) []*Variant {
	tb.Helper()
	variants, err := Variants(testenv.Root(tb))
	if err != nil {
		tb.Fatal(err)
	}
	return variants
}

func TestCorrectProgramsPassWithTheirReadings(t *testing.T) {
	solutions := slices.Clone(Solutions)
	// Settings 12 and 22 purge at each creation, which hides what TTL does to a dead key.
	for _, n := range []uint64{0, 1, 2, 3, 12, 22} {
		solutions = append(solutions, Switched(n))
	}
	for _, s := range solutions {
		t.Run(s.File, func(t *testing.T) {
			if slices.Contains([]string{"java", "cpp"}, toolchain.LanguageOf(s.File).Name) {
				testenv.Slow(t)
			}
			t.Parallel()
			for _, untrue := range s.Misjudged(gradeOf(t, build(t, s), LessonOf(s.File), *seed)) {
				t.Errorf("%s: %s", s, untrue)
			}
		})
	}
}

// quick picks the variants that every run of the tests grades. `make test-all` grades them all.
func quick(v *Variant) bool {
	isHeld := func(check string) bool { return namedChecks[check] != nil }
	return slices.ContainsFunc(v.Checks, isHeld) && strings.HasSuffix(v.Base, ".py") && v.Table != "blind" || slices.Contains([]string{
		"error-touches-in-get", "c-incr-clears-ttl", "known-and-unknown", "c-does-not-compile", "c-null-pointer",
		"floods-standard-error", "spins-at-end-of-input", "none-and-mistake", "lf-and-mistake", "crlf-inside-info", "random-sweep",
		"windows-line-ends", "expiry-keeps-old-deadline", "old-timer-fires", "keepttl-never-dies", "one-crash-under-many-commands",
	}, v.Name)
}

func TestVariantsAreNamed(t *testing.T) {
	for _, v := range variants(t) {
		if !testenv.All() && !quick(v) {
			continue
		}
		t.Run(v.Name, func(t *testing.T) { wantTrueReport(t, v, *seed) })
	}
}

func TestNamingWhereASimpleSearchGetsStuck(t *testing.T) {
	testenv.Slow(t)
	all := variants(t)
	for name, seed := range map[string]uint64{
		"sweep-counts-lazy":           7, // another style and other commands must be tried together
		"exists-sees-dead":            7, // what is left is the same mistake, under another reading
		"four-published-lru-mistakes": 7, // only the shrunk script shows which commands make the mistake
		"c-incr-clears-ttl":           2, // two readings must change together, far into a script
	} {
		v := all[slices.IndexFunc(all, func(v *Variant) bool { return v.Name == name })]
		t.Run(name, func(t *testing.T) { wantTrueReport(t, v, seed) })
	}
}

func wantTrueReport(t *testing.T, v *Variant, seed uint64) {
	t.Parallel()
	needToolchain(t, v.Base)
	graded, untrue, err := v.Judge(t.Context(), testenv.Root(t), seed)
	if err != nil {
		t.Fatal(err)
	}
	if len(untrue) > 0 {
		t.Errorf("%s\n%s", strings.Join(untrue, "\n"), Describe(graded))
	}
}

func TestEveryMistakeHasAProgram(t *testing.T) {
	variants := variants(t)
	// Those of caches have their programs in package drivers.
	var mistakes []*catalog.Mistake
	for _, l := range lessons.All {
		mistakes = append(mistakes, catalog.Mistakes(l)...)
	}
	for _, mistake := range mistakes {
		if !slices.ContainsFunc(variants, func(v *Variant) bool { return len(v.Findings) == 1 && v.Wants(mistake.ID) }) {
			t.Errorf("no edit in %s/edits makes the mistake %s", Dir, mistake.ID)
		}
	}
}

var namedChecks = map[string][]string{
	"ttl-overwrite":       {"keeps-old-deadline"},
	"expired-vs-no-ttl":   {"no-ttl-as-nil", "expired-as-no-ttl"},
	"sweep-accounting":    {"sweep-counts-lazy", "sweep-keeps-keys", "clock-purges", "get-keeps-dead", "list-keeps-dead"},
	"eviction-off-by-one": {"evicts-late", "evicts-early"},
}

func TestEachNamedCheckIsHeldToItsMistakes(t *testing.T) {
	variants := variants(t)
	for check, mistakes := range namedChecks {
		for _, id := range mistakes {
			if !slices.ContainsFunc(variants, func(v *Variant) bool {
				return quick(v) && len(v.Findings) == 1 && v.Wants(id) && slices.Contains(v.Checks, check)
			}) {
				t.Errorf("no quick variant shows that %s fails a program with %s", check, id)
			}
		}
	}
}

func TestExamples(t *testing.T) {
	for l, want := range map[*lesson.Lesson]string{ttl.Lesson: "[[keeps-old-deadline]]", expiry.Lesson: "[[keeps-old-deadline]]", lru.Lesson: "[[evicts-late]]"} {
		for file, want := range map[string]string{"correct.py": "[]", "correct.js": "[]", "wrong.py": want, "wrong.js": want} {
			t.Run(l.String()+"/"+file, func(t *testing.T) {
				if strings.HasSuffix(file, ".js") {
					testenv.Slow(t)
				}
				t.Parallel()
				subject := build(t, Solution{File: filepath.Join("../../examples/solutions", l.String(), file)})
				graded := gradeOf(t, subject, l, *seed)
				var names [][]string
				for _, finding := range graded.Findings {
					names = append(names, namesOf(finding))
				}
				if fmt.Sprint(names) != want || (graded.Verdict == report.Pass) != (want == "[]") {
					t.Errorf("verdict %s, want the findings %s:\n%s", graded.Verdict, want, Describe(graded))
				}
			})
		}
	}
}

// parrot prints stored answers. While it has a teacher, it stores what the teacher prints.
type parrot struct {
	teacher program.Program
	answers sync.Map
}

func (p *parrot) Run(ctx context.Context, script string, limit time.Duration) (program.Observation, error) {
	if p.teacher != nil {
		seen, err := p.teacher.Run(ctx, script, limit)
		p.answers.Store(script, seen.Stdout)
		return seen, err
	}
	stored, _ := p.answers.Load(script)
	answer, _ := stored.(string)
	return program.Observation{Stdout: answer}, nil
}

func TestStoredAnswersFailUnderAnotherSeed(t *testing.T) {
	for _, file := range []string{"ttl/linked.c", "lru/array.c"} {
		subject := &parrot{teacher: build(t, Solution{File: file})}
		if graded := gradeOf(t, subject, LessonOf(file), 1); graded.Verdict != report.Pass {
			t.Fatalf("%s failed:\n%s", file, Describe(graded))
		}
		subject.teacher = nil
		if gradeOf(t, subject, LessonOf(file), 1).Verdict != report.Pass {
			t.Errorf("%s: the seed did not replay the same scripts", file)
		}
		if gradeOf(t, subject, LessonOf(file), 2).Verdict != report.Fail {
			t.Errorf("%s: the answers stored under seed 1 passed under seed 2", file)
		}
	}
}
