package engine_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/engine"
)

// model is both lessons with no thought for speed: a slice of keys in order of creation, scanned for everything.
type model struct {
	lesson     engine.Lesson
	keys       []*modelKey
	now, limit int
}

type modelKey struct {
	name     string
	items    []string // one item, unless this is a list
	isList   bool
	access   int
	deadline *int
}

func (m *model) isDead(key *modelKey) bool { return key.deadline != nil && m.now >= *key.deadline }

func (m *model) removeIf(doomed func(*modelKey) bool) int {
	before := len(m.keys)
	m.keys = slices.DeleteFunc(m.keys, doomed)
	return before - len(m.keys)
}

func (m *model) remove(key *modelKey) int {
	return m.removeIf(func(other *modelKey) bool { return other == key })
}

func (m *model) stored(name string) *modelKey {
	for _, key := range m.keys {
		if key.name == name {
			return key
		}
	}
	return nil
}

func (m *model) create(name string) *modelKey {
	if m.limit > 0 && len(m.keys) >= m.limit {
		m.removeIf(m.isDead)
	}
	for m.limit > 0 && len(m.keys) >= m.limit {
		m.remove(slices.MinFunc(m.keys, byAccess))
	}
	m.keys = append(m.keys, &modelKey{name: name})
	return m.keys[len(m.keys)-1]
}

func byAccess(a, b *modelKey) int { return cmp.Compare(a.access, b.access) }

func number(word string) int {
	n, _ := strconv.Atoi(word)
	return n
}

func (m *model) do(args []string) any {
	switch args[0] {
	case "NOW":
		m.now = 1000 * number(args[1])
	case "WAIT":
		m.now += number(args[1])
	case "MAXKEYS":
		m.limit = number(args[1])
	case "EXPIRE-COUNT":
		return m.removeIf(m.isDead)
	case "COUNT", "DBSIZE":
		m.removeIf(m.isDead)
		return len(m.keys)
	case "INFO":
		m.removeIf(m.isDead)
		return fmt.Sprintf("keys:%d,maxkeys:%d", len(m.keys), m.limit)
	case "LIST":
		return m.list()
	case "TTL":
		return m.ttl(m.stored(args[1]))
	default:
		key := m.stored(args[1])
		if key != nil && m.isDead(key) {
			m.remove(key)
			key = nil
		}
		return m.doOnKey(args, key)
	}
	return "OK"
}

func (m *model) list() []string {
	m.removeIf(m.isDead)
	var lines []string
	for _, key := range slices.SortedFunc(slices.Values(m.keys), func(a, b *modelKey) int { return cmp.Compare(a.name, b.name) }) {
		value := key.items[0]
		if key.isList {
			value = fmt.Sprint(key.items)
		}
		lines = append(lines, key.name+"="+value)
	}
	return lines
}

func (m *model) ttl(key *modelKey) any {
	switch {
	case key == nil || m.isDead(key):
		return map[engine.Lesson]any{engine.TTL: "nil", engine.LRU: -2}[m.lesson]
	case key.deadline == nil:
		return -1
	}
	return (*key.deadline - m.now + 500) / 1000
}

func (m *model) doOnKey(args []string, key *modelKey) (reply any) {
	onList, onString := args[0] == "RPUSH" || args[0] == "LPOP", args[0] == "GET" || args[0] == "INCR"
	switch {
	case args[0] == "DEL":
		return m.remove(key)
	case args[0] == "EXISTS":
		return slices.Index([]bool{true, false}, key == nil)
	case key == nil && args[0] == "EXPIRE":
		return 0
	case key == nil && (args[0] == "GET" || args[0] == "LPOP"):
		return "nil"
	case key == nil:
		key = m.create(args[1])
		if key.isList = onList; onString {
			key.items = []string{"0"}
		}
	case onList && !key.isList || onString && key.isList:
		return "WRONGTYPE"
	}
	key.access = m.now
	return m.change(args, key)
}

func (m *model) change(args []string, key *modelKey) (reply any) {
	deadline := m.now + 1000*number(args[len(args)-1])
	switch args[0] {
	case "GET":
		return key.items[0]
	case "INCR":
		key.items[0] = strconv.Itoa(number(key.items[0]) + 1)
		return key.items[0]
	case "RPUSH":
		key.items = append(key.items, args[2])
		return len(key.items)
	case "LPOP":
		if reply, key.items = key.items[0], key.items[1:]; len(key.items) == 0 {
			m.remove(key)
		}
		return reply
	case "EXPIRE":
		if key.deadline = &deadline; m.isDead(key) {
			m.remove(key)
		}
		return 1
	}
	if key.items, key.isList, key.deadline = []string{args[2]}, false, nil; len(args) > 3 {
		key.deadline = &deadline
	}
	return "OK"
}

// draw picks a form, and fills in k with one of that many keys and A..B with a number.
func draw(random *rand.Rand, forms []string, keys int) []string {
	args := strings.Fields(forms[random.IntN(len(forms))])
	for i, word := range args {
		if low, high, isRange := strings.Cut(word, ".."); isRange {
			args[i] = strconv.Itoa(number(low) + random.IntN(number(high)-number(low)+1))
		} else if word == "k" {
			args[i] = "k" + strconv.Itoa(random.IntN(keys))
		}
	}
	return args
}

func TestTheEngineAgreesWithANaiveModel(t *testing.T) {
	onKeys := []string{
		"PUT k 1..9", "PUT k 1..9 -1..12", "SET k 1..9", "SET k 1..9 EX 1..9", "GET k", "GET k", "GET k", "TTL k",
		"EXISTS k", "INCR k", "RPUSH k 1..9", "LPOP k", "DEL k", "EXPIRE k -1..9", "WAIT 0..2",
	}
	for seed := range uint64(300) {
		random, keys := rand.New(rand.NewPCG(seed, 0)), []int{3, 8, 80}[seed%3]
		forms := append(slices.Repeat(onKeys, 1+keys/20), "NOW -3..12", "WAIT 0..1500", "LIST", "COUNT", "DBSIZE", "INFO memory",
			"EXPIRE-COUNT", "MAXKEYS 0.."+strconv.Itoa(keys*2/3))
		m := &model{lesson: []engine.Lesson{engine.TTL, engine.LRU}[seed%2]}
		e := engine.New(engine.Options{Lesson: m.lesson})
		for step := range 600 {
			args := draw(random, forms, keys)
			got, _, _ := strings.Cut(short(e.Do(args...)), " Operation")
			if want := fmt.Sprint(m.do(args)); got != want {
				t.Fatalf("seed %d, step %d, %q: got %s, want %s", seed, step, args, got, want)
			}
			order := slices.SortedStableFunc(slices.Values(m.keys), byAccess)
			if !slices.EqualFunc(e.Keys(), order, func(a engine.Key, b *modelKey) bool { return a.Name == b.name && a.Access == int64(b.access) }) {
				t.Fatalf("seed %d, step %d, %q: the stored keys differ: %+v", seed, step, args, e.Keys())
			}
		}
	}
}
