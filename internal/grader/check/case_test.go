package check

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/replay"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
	"github.com/mayfly-kv/mayfly/internal/op"
)

const cleanCase = "# A rule\n# on two lines.\nlesson lru\ncheck it\n-- it --\nSET a \"x -> y\" -> +OK\nINCR a -> -ERR\nDBSIZE\n"

func TestACaseAsPeopleSaveIt(t *testing.T) {
	want, err := ParseCase("dir/rule.txtar", []byte(cleanCase))
	if err != nil || want.Verify() != nil || want.Name != "rule" || want.Rule != "A rule on two lines." || want.Scripts[0].Script[0].Value != "x -> y" {
		t.Fatalf("%+v, %v", want, err)
	}
	for _, text := range []string{
		"\ufeff" + strings.ReplaceAll(cleanCase, "\n", "\r\n"),
		strings.ReplaceAll(cleanCase, "\n", " \t\n\n"),
		strings.NewReplacer("lesson lru", "Lesson\tlru", "INCR a ", "  incr\ta\t").Replace(strings.TrimSpace(cleanCase)),
	} {
		if got, err := ParseCase("rule.TXTAR", []byte(text)); err != nil || got.Rule != want.Rule || got.Lesson != want.Lesson || !reflect.DeepEqual(got.Scripts, want.Scripts) {
			t.Errorf("%q: %+v, %v", text, got, err)
		}
	}
}

func TestABadCaseNamesItsCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                         `needs a "lesson" line`,
		"check a\n-- a --\nGET a":                  "line 1: a case names its lesson",
		"lesson ttl\ncompare a":                    "line 2: unknown verb compare",
		"lesson ttl\n[short] check a":              "[short] has no meaning",
		"lesson ttl\ncheck a":                      "no script named a",
		"lesson ttl\nrerun":                        "must follow",
		"lesson ttl\ngenerate crowd 99999":         "limit of 10000",
		"lesson ttl\ngenerate ties 5":              "unknown profile ties",
		"lesson ttl\n-- --\n":                      "needs a name",
		"lesson ttl\n-- ../a --\nGET a":            "may hold only",
		"lesson ttl\n-- a --\nGET a":               "never run",
		"lesson ttl\ncheck a\n-- a --\n\nGET \"a":  "script a: line 2: unclosed quote",
		"lesson ttl\ncheck a\n-- a --\nGET a -> 1": `answers GET a with "<nil>", but the case says "1"`,
	} {
		c, err := ParseCase("x.txtar", []byte(text))
		if err == nil {
			err = c.Verify()
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: want %q, got %v", text, want, err)
		}
	}
}

func TestEveryScoredScriptIsFair(t *testing.T) {
	for _, l := range lessons.All {
		cases, err := Cases(l)
		if err != nil {
			t.Fatal(err)
		}
		var scripts []op.Script
		for _, c := range cases {
			if err := c.Verify(); err != nil {
				t.Error(err)
			}
			for _, s := range c.Scripts {
				if scripts = append(scripts, s.Script); slices.Contains(s.Written, nil) {
					t.Errorf("%s has a command with no written reply", c.Name)
				}
			}
		}
		for _, mistake := range catalog.Mistakes(l) {
			scripts = append(scripts, mistake.Scripts(l)...)
		}
		for _, profile := range l.Profiles() {
			for seed := range uint64(10) {
				scripts = append(scripts, slices.Concat(l.Generate(profile.Name, seed, "", 800, l.Optional)...))
			}
		}
		for _, script := range scripts {
			if at, reason := l.FairPrefixLen(script); at < len(script) {
				t.Errorf("%q: %s", l.Dialect.Command(script[at]), reason)
			}
		}
	}
}

func TestACaseThatReachesOutsideIsKnown(t *testing.T) {
	for line, want := range map[string]bool{
		"exec rm x": true, "[unix] ! EXEC true": true, "symlink a -> b": true, "cd ..": true, "rm /etc": true, "rm $HOME": true,
		"cp stdout 'a#/../../b'": true, "[!exec:' stdout '] exec true": true, "[!exec:x]\u00a0stdout\u00a0] exec true": true,
		"unix2dos it": false, "cp stdout out/copy.txt # exec": false, "stdout 'exec ../x'": false, "[exec:sh] cmp stdout it": false,
	} {
		c, err := ParseCase("own.txtar", []byte("lesson ttl\ncheck it\n"+line+"\n-- it --\nGET a\n"))
		if err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		if got := c.ReachesOutside(); (got == 3) != want {
			t.Errorf("%s: line %d", line, got)
		}
	}
}

func TestTheSeedVariesEveryWrittenScriptAndKeepsWhatItShows(t *testing.T) {
	for _, l := range lessons.All {
		cases, err := Cases(l)
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range cases {
			for _, written := range c.Scripts {
				distinct := map[string]bool{}
				for seed := range uint64(20) {
					script := varied(l, written.Script, seed+1)
					distinct[l.Dialect.Text(script)] = true
					fair, _ := l.FairPrefixLen(script)
					wantFair, _ := l.FairPrefixLen(written.Script)
					steps := replay.Script(l, catalog.Model{}, script)
					wantSteps := replay.Script(l, catalog.Model{}, written.Script)
					alike := func(a, b replay.Step) bool {
						return a.Situation == b.Situation && a.Reply.Kind == b.Reply.Kind && a.Tied == b.Tied
					}
					if fair != wantFair || !slices.EqualFunc(steps, wantSteps, alike) {
						t.Errorf("%s/%s, seed %d, tests something else:\n%s", l, c.Name, seed+1, l.Dialect.Text(script))
					}
				}
				if len(distinct) < 19 {
					t.Errorf("%s/%s: 20 seeds gave %d scripts", l, c.Name, len(distinct))
				}
			}
		}
	}
}
