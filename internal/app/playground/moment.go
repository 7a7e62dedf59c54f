package playground

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/play"
	"github.com/mayfly-kv/mayfly/internal/script"
)

// probedVictims is how far down the order of eviction is found by evicting. Engine.Keys orders the rest.
const probedVictims = 32

// moment is the store just after one step.
type moment struct {
	step       int
	sentence   string
	asked      []lesson.Point
	touched    map[string]bool
	lane       int // as in a Run
	limit      int
	mechanisms engine.Mechanisms
	keys       []engine.Key
	dead       int
	// ranked says that keys is in the order of eviction, and hasVictim that its first key would go next.
	ranked, hasVictim bool
}

// momentAt describes the store just after a step.
func (r *run) momentAt(step int) *moment {
	if r.latest != nil && r.latest.step == step {
		return r.latest
	}
	m := &moment{step: step, sentence: "The store starts empty, with its clock at 0 s.", touched: map[string]bool{}, lane: -1}
	at := r.playTo(step)
	player, machine, last := at.player, at.machine, at.last
	if last != nil {
		m.sentence = last.Sentence()
		if last.Problem == "" {
			m.asked = slices.Clone(machine.Asked())
		}
		if len(last.Args) > 1 {
			// A key that is gone has no event, and its lane shows why.
			if lane, known := r.laneOf[last.Args[1]]; known {
				m.lane = lane
			}
		}
		for _, event := range slices.Backward(last.Events) {
			m.touched[event.Key], m.lane = true, r.laneOf[event.Key]
		}
	}
	m.keys, m.limit, m.mechanisms = machine.Keys(), machine.Limit(), machine.Mechanisms()
	for i, key := range m.keys {
		m.keys[i].Dead = key.Dead && r.isDead(r.clock(step), key.Deadline)
		if m.keys[i].Dead {
			m.dead++
		}
	}
	limited := m.limit > 0 || m.mechanisms.MaxBytes > 0
	m.ranked = limited || r.lesson.Evicts()
	if m.ranked {
		m.hasVictim = m.rank(victims(player, len(m.keys))) && limited
	} else {
		slices.SortFunc(m.keys, func(a, b engine.Key) int { return strings.Compare(a.Name, b.Name) })
	}
	r.latest = m
	return m
}

// victims finds the order of eviction by making the machine evict, which spoils it. The order
// is then true under every policy, reading and mistake.
func victims(player *play.Player, count int) []string {
	const probe = "\x00probe"
	do := func(args ...string) *play.Step { return player.Play(&script.Command{Args: args}) }
	var names []string
	for limit := count; limit > max(0, count-probedVictims); limit-- {
		do("MAXKEYS", strconv.Itoa(limit))
		for _, event := range do("SET", probe, "").Events {
			if event.Kind == engine.Removed {
				names = append(names, event.Key)
			}
		}
		do("DEL", probe)
	}
	return names
}

// rank moves the victims to the front, and reports whether there are any.
func (m *moment) rank(victims []string) bool {
	place := make(map[string]int, len(victims))
	for i, name := range victims {
		place[name] = i - len(victims)
	}
	var front, rest []engine.Key
	for _, key := range m.keys {
		if place[key.Name] < 0 {
			front = append(front, key)
		} else {
			rest = append(rest, key)
		}
	}
	slices.SortFunc(front, func(a, b engine.Key) int { return cmp.Compare(place[a.Name], place[b.Name]) })
	m.keys = append(front, rest...)
	return len(front) > 0
}

// lastUse says when a key was last used. A cache's uses are in the order of its calls, whatever the clock reads.
func (r *run) lastUse(key engine.Key, step int) string {
	if r.lesson.Cache != nil {
		for _, m := range slices.Backward(r.lanes[r.laneOf[key.Name]].marks) {
			if int(m.step) <= step && (m.kind == engine.Created || m.kind == engine.Read || m.kind == engine.Written) {
				return "line " + strconv.Itoa(r.commands[m.step-1].Line)
			}
		}
	}
	return play.Seconds(key.Access)
}

func (r *run) keyspace(m *moment, rows Range) Keyspace {
	keyspace := Keyspace{
		Count: len(m.keys), Dead: m.dead, Limit: m.limit, Ranked: m.ranked,
		Policy: m.mechanisms.Policy, CountsUses: m.mechanisms.CountsUses, ActiveExpire: m.mechanisms.ActiveExpire,
		Bytes: m.mechanisms.Bytes, MaxBytes: m.mechanisms.MaxBytes,
	}
	rows = rows.within(0, len(m.keys))
	for i := rows.From; i < rows.To; i++ {
		key := m.keys[i]
		keyspace.Rows = append(keyspace.Rows, Key{
			Index: i, Name: play.KeyName(key.Name), Type: key.Type, Value: valueOf(key),
			Left: timeLeft(key, r.clock(m.step)), Access: r.lastUse(key, m.step), Frequency: key.Frequency,
			Dead: key.Dead, Protected: key.Protected && !key.Dead, Next: i == 0 && m.hasVictim, Touched: m.touched[key.Name],
		})
	}
	return keyspace
}

func valueOf(key engine.Key) string {
	if key.Type == "string" {
		return shown(key.Value, cellBytes)
	}
	var text strings.Builder
	for i, item := range key.Items {
		if text.Len() > cellBytes {
			return text.String() + "…"
		}
		if key.Type == "hash" && i%2 == 1 {
			text.WriteString(": ")
		} else if i > 0 {
			text.WriteString(", ")
		}
		text.WriteString(shown(item, nameBytes))
	}
	return text.String()
}

func timeLeft(key engine.Key, now int64) string {
	switch left := key.Deadline - now; {
	case !key.Expires:
		return ""
	case key.Dead:
		return "since " + play.Seconds(key.Deadline)
	case key.Deadline > now && left < 0: // too long for 64 bits
		return "until " + play.Seconds(key.Deadline)
	case key.Deadline < now && left >= 0: // likewise
		return "past its deadline"
	case key.Deadline < now: // A mistake keeps it live. "-1 s" would read as TTL's reply for no deadline.
		return strings.TrimPrefix(play.Seconds(left), "-") + " past its deadline"
	default:
		return play.Seconds(left)
	}
}
