package playground

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
	"github.com/mayfly-kv/mayfly/internal/lesson/play"
	"github.com/mayfly-kv/mayfly/internal/script"
)

// In a form, K and L are two different keys, N is a small number and V is a value of any size.
var forms = strings.Split("SET K V; SET K V; SET K V EX N; SET K V NX; SET K V XX; SET K V KEEPTTL; SET K V PXAT 1500; SET K V GET; "+
	"SET K V NX GET; SET K V XX GET; SETNX K V; EXPIRE K N NX; EXPIRE K N XX LT; "+
	"PUT K V N; PUT K V 0; GET K; GET K; GET K; MGET K L; MSET K V L V; APPEND K V; INCR K; RPUSH K V; LPOP K; HGET K f; GETDEL K; "+
	"GETEX K PERSIST; GETEX K EX N; EXPIRE K N; EXPIRE K 0; EXPIRE K N GT; PERSIST K; TTL K; EXISTS K L; OBJECT IDLETIME K; DEL K L; "+
	"RENAME K L; WAIT N000; WAIT 500; NOW N; MAXKEYS N; MAXKEYS 0; DBSIZE; LIST; EXPIRE-COUNT; FLUSHALL; GET; FOO", "; ")

var settings = []string{
	"", "", "MAXKEYS 2", "CONFIG SET maxmemory 260", "CONFIG SET maxmemory 260", "CONFIG SET maxmemory 100", "CONFIG SET active-expire yes",
	"CONFIG SET maxmemory-policy allkeys-lfu", "CONFIG SET maxmemory-policy volatile-ttl", "CONFIG SET maxmemory-policy allkeys-random",
}

func randomScript(random *rand.Rand) string {
	var text strings.Builder
	for i := range 40 {
		form := forms[random.IntN(len(forms))]
		if i%15 < 2 {
			form = settings[random.IntN(len(settings))]
		}
		keys := random.Perm(4)
		for word := range strings.FieldsSeq(form) {
			switch word {
			case "K", "L":
				word = "k" + strconv.Itoa(keys[word[0]-'K'])
			case "N", "N000":
				word = strconv.Itoa(1+random.IntN(3)) + word[1:]
			case "V":
				word = strings.Repeat("1", 1+random.IntN(3)*30)
			}
			text.WriteString(word + " ")
		}
		text.WriteString("\n")
	}
	return text.String()
}

// snapshot is the store after a step, as the engine shows it apart from its events.
type snapshot struct {
	command string
	args    []string
	reply   engine.Reply
	now     int64
	keys    map[string]engine.Key
	engine.Mechanisms
	limit, evictions int
}

func snapshotOf(machine *catalog.Machine, step *play.Step) snapshot {
	s := snapshot{command: step.Args[0], args: step.Args, reply: step.Reply, now: step.Now, keys: map[string]engine.Key{}}
	s.Mechanisms, s.limit = machine.Mechanisms(), machine.Limit()
	for _, key := range machine.Keys() {
		s.keys[key.Name] = key
	}
	stats := string(machine.Clone().Do("INFO", "stats").Append(nil, engine.LRU))
	s.evictions, _ = strconv.Atoi(evictedKeys.FindStringSubmatch(stats)[1])
	return s
}

var evictedKeys = regexp.MustCompile(`evicted_keys:(\d+)`)

func (s snapshot) has(name string) bool { return s.keys[name].Name != "" }

// deadline is spelled as in a sentence, and empty if there is none.
func (s snapshot) deadline(name string) string {
	if key := s.keys[name]; key.Expires {
		return play.Seconds(key.Deadline)
	}
	return ""
}

// story is a run up to the step whose sentence is checked, with the key that a clause is about.
type story struct {
	steps       []snapshot
	before, now snapshot
	key         string
}

// latest returns the two sides of the latest step in which something about the key changed.
func (s story) latest(aspect func(snapshot, string) string) (before, after snapshot) {
	for i := len(s.steps) - 1; i > 0; i-- {
		if aspect(s.steps[i-1], s.key) != aspect(s.steps[i], s.key) {
			return s.steps[i-1], s.steps[i]
		}
	}
	return before, after
}

func (s story) cameOrWent() (before, after snapshot) {
	return s.latest(func(at snapshot, name string) string { return fmt.Sprint(at.has(name)) })
}

func (s story) hadDeadline(command, deadline string) bool {
	before, after := s.latest(snapshot.deadline)
	return after.command == command && before.deadline(s.key) == deadline
}

// went checks the command and the time that a sentence gives for the end of a key.
func (s story) went(command, at string) bool {
	_, after := s.cameOrWent()
	return !s.now.has(s.key) && after.command == command && play.Seconds(after.now) == at
}

func (s story) evicts() bool { return s.now.evictions > s.before.evictions }

type claim struct {
	pattern *regexp.Regexp
	holds   func(s story, said []string) bool
	// ofAnyMachine is set if it must hold under a mistake too, where one command may do and undo several things.
	ofAnyMachine bool
}

func says(pattern string, holds func(story, []string) bool) claim {
	words := strings.NewReplacer("<key>", `(k\d)`, "<time>", `([\d.]+ s)`, "<command>", `([A-Z-]+)`)
	return claim{pattern: regexp.MustCompile(words.Replace(pattern)), holds: holds}
}

func always(c claim) claim {
	c.ofAnyMachine = true
	return c
}

func millis(seconds string) int64 {
	n, _ := thousandths(strings.TrimSuffix(seconds, " s"))
	return n
}

var claims = []claim{
	always(says(`was (?:read|written|created) at <time>`, func(s story, said []string) bool { return millis(said[0]) == s.now.now })),
	always(says(`read at <time>.*, before its deadline at <time>`, func(_ story, said []string) bool { return millis(said[0]) < millis(said[1]) })),
	always(says(`died at <time>, (?:and [A-Z-]+ found|and the sweep|so|but)`, func(s story, said []string) bool { return millis(said[0]) <= s.now.now })),
	always(says(`is gone|o key named|was not stored`, func(s story, _ []string) bool { return !s.now.has(s.key) })),
	always(says(`nothing was evicted`, func(s story, _ []string) bool { return !s.evicts() })),
	says(`[XT] refused the`, func(s story, _ []string) bool {
		before, now := s.before.keys[s.now.args[1]], s.now.keys[s.now.args[1]]
		return now.Name == "" || before.Value == now.Value && before.Deadline == now.Deadline
	}),
	says(`needs a missing key`, func(s story, _ []string) bool { return s.now.has(s.now.args[1]) }),
	says(`was read at`, func(s story, _ []string) bool { return s.before.has(s.key) }),
	says(`was created at`, func(s story, _ []string) bool { return s.now.has(s.key) || s.evicts() }),
	says(`(?:has|with) no deadline`, func(s story, _ []string) bool { return s.now.has(s.key) && s.now.deadline(s.key) == "" }),
	says(`(?:(?:before|until) its deadline|will die) at <time>`, func(s story, said []string) bool { return s.now.deadline(s.key) == said[0] }),
	says(`the very instant`, func(s story, _ []string) bool { return s.now.keys[s.key].Deadline == s.now.now }),
	says(`its deadline at <time> has come`, func(s story, said []string) bool {
		return s.now.deadline(s.key) == said[0] && millis(said[0]) <= s.now.now
	}),
	says(`old deadline was cleared`, func(s story, _ []string) bool { return s.before.deadline(s.key) != "" && s.now.deadline(s.key) == "" }),
	says(`since the <command> at <time> cleared the one that was due at <time>`, func(s story, said []string) bool {
		_, after := s.latest(snapshot.deadline)
		return s.hadDeadline(said[0], said[2]) && after.now == millis(said[1])
	}),
	says(`which <command> moved from <time>`, func(s story, said []string) bool { return s.hadDeadline(said[0], said[1]) }),
	says(`^<key> died at <time>`, func(s story, said []string) bool { return s.before.deadline(s.key) == said[1] }),
	says(`leaves it stored`, func(s story, _ []string) bool { return s.now.has(s.key) }),
	says(`still counts as last used at <time>`, func(s story, said []string) bool { return s.before.keys[s.key].Access == millis(said[0]) }),
	says(`is no access`, func(s story, _ []string) bool { return s.before.keys[s.key].Access == s.now.keys[s.key].Access }),
	says(`was ever stored`, func(s story, _ []string) bool {
		return !slices.ContainsFunc(s.steps, func(at snapshot) bool { return at.has(s.key) })
	}),
	says(`gone: it died at <time>`, func(s story, said []string) bool {
		before, _ := s.cameOrWent()
		return before.deadline(s.key) == said[0]
	}),
	says(`gone: .*?<command> (?:removed it|deleted it|took its last item) at <time>`, func(s story, said []string) bool { return s.went(said[0], said[1]) }),
	says(`gone: it was renamed at <time>`, func(s story, said []string) bool { return s.went("RENAME", said[0]) }),
	says(`gone: <command> evicted it at <time>`, func(s story, said []string) bool {
		// One MSET can create a key and evict it again, which no snapshot shows.
		before, after := s.cameOrWent()
		return said[0] == "MSET" || s.went(said[0], said[1]) && after.evictions > before.evictions
	}),
	says(`latest eviction took <key> instead`, func(s story, said []string) bool {
		i := slices.IndexFunc(s.steps, func(at snapshot) bool { return at.evictions == s.now.evictions })
		wasThere := !slices.ContainsFunc(s.steps[i:], func(at snapshot) bool { return !at.has(s.key) })
		return i > 0 && wasThere && said[0] != s.key && (!s.steps[i].has(said[0]) || s.steps[i].command == "MSET")
	}),
	says(`no key has been evicted since`, func(s story, _ []string) bool {
		// A key that is replaced within one step is new too, and that step's command names it.
		for _, at := range slices.Backward(s.steps) {
			if at.evictions != s.now.evictions || !at.has(s.key) {
				return false
			} else if slices.Contains(at.args, s.key) && !strings.Contains("GET MGET TTL EXISTS", at.command) {
				return true
			}
		}
		return false
	}),
	says(`^<key> was evicted`, func(s story, _ []string) bool { return s.evicts() && (!s.now.has(s.key) || s.now.command == "MSET") }),
	says(`last used at <time>, (?:before|like) <key>`, func(s story, said []string) bool {
		return s.now.command == "MSET" || s.before.keys[s.key].Access == millis(said[0]) && millis(said[0]) <= s.before.keys[said[1]].Access
	}),
	says(`(?:was|were) spared`, func(s story, _ []string) bool {
		return s.evicts() && s.before.has(s.key) && slices.Contains(s.now.args, s.key)
	}),
	says(`added no bytes`, func(s story, _ []string) bool { return s.now.Bytes <= s.before.Bytes }),
	says(`with (\d+) of (\d+) bytes`, func(s story, said []string) bool {
		return fmt.Sprint(said) == fmt.Sprint([]int{s.now.Bytes, s.now.MaxBytes})
	}),
	says(`^<key> (?:was deleted|gave up its name|lost its last item)`, func(s story, _ []string) bool { return s.before.has(s.key) && !s.now.has(s.key) }),
	says(`[nN]othing changed|No key changed|visits no key|no dead key`, func(s story, _ []string) bool {
		return fmt.Sprint(s.before.Bytes, len(s.before.keys)) == fmt.Sprint(s.now.Bytes, len(s.now.keys))
	}),
}

var firstKey = regexp.MustCompile(`k\d`)

// TestSentencesAreTrue holds what each sentence claims against snapshots of the store, which owe nothing to the events.
func TestSentencesAreTrue(t *testing.T) {
	random, met := rand.New(rand.NewPCG(1, 0)), map[string]bool{}
	for i := range 600 {
		l, text := lessons.All[i%len(lessons.All)], randomScript(random)
		var model catalog.Model
		if mistakes := catalog.Mistakes(l); i%4 == 0 {
			model = mistakes[i/12%len(mistakes)].Model()
		} else if points := l.StatedPoints(); i%4 == 1 {
			model.Readings[points[random.IntN(len(points))]] = 1
		}
		player, machine := (&run{lesson: l, model: model}).start()
		steps := []snapshot{{}}
		for _, command := range script.Parse(text) {
			step := player.Play(&command)
			steps = append(steps, snapshotOf(machine, step))
			for clause := range strings.SplitSeq(step.Sentence(), "; ") {
				s := story{steps, steps[len(steps)-2], steps[len(steps)-1], firstKey.FindString(clause)}
				for _, c := range claims {
					said := c.pattern.FindStringSubmatch(clause)
					if said == nil || model.Mistakes != nil && !c.ofAnyMachine {
						continue
					}
					if met[c.pattern.String()] = true; !c.holds(s, said[1:]) {
						t.Fatalf("%s, %+v: %q is false at line %d of\n%s", l, model, step.Sentence(), step.Line, text)
					}
				}
			}
		}
	}
	for _, c := range claims {
		if !met[c.pattern.String()] {
			t.Errorf("no sentence said %s", c.pattern)
		}
	}
}

func TestAKeyMarkedNextThatOutlivesAnotherIsExplained(t *testing.T) {
	random, spared := rand.New(rand.NewPCG(2, 0)), 0
	for range 150 {
		text := "CONFIG SET maxmemory 300\n" + strings.ReplaceAll(randomScript(random), "CONFIG", "#")
		r := Load(Source{Script: text, Lesson: "lru"}).correct
		for step := 1; step <= len(r.steps); step++ {
			before, after := r.momentAt(step-1), r.momentAt(step)
			if !before.hasVictim || !strings.Contains(after.sentence, " was evicted:") {
				continue
			}
			next := before.keys[0].Name
			if slices.ContainsFunc(after.keys, func(key engine.Key) bool { return key.Name == next }) && !before.keys[0].Dead {
				if spared++; !regexp.MustCompile(next + `[^;]* spared: `).MatchString(after.sentence) {
					t.Fatalf("%s was next, but step %d says %q in\n%s", next, step, after.sentence, text)
				}
			}
		}
	}
	if spared == 0 {
		t.Error("no script spared the key marked next")
	}
}
