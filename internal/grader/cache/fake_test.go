package cache_test

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/cache"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
)

// design is a cache written without the engine, with a switch for each way in which real ones differ. It is its own driver.
type design struct {
	// A capacity or a ttl of its own counts only if the table gives none. Times are in milliseconds.
	OwnCapacity, LeastCapacity int
	OwnTTL, Unit, Tick, Sweep  int64
	// These say which calls are uses of a key, and which renew its ttl.
	GetUses, OverwriteUses, HasUses, PeekUses bool
	GetRenews, HasRenews, OverwriteKeeps      bool
	ByDeadline, DeadFirst, SizeCountsDead     bool
	// ReadsIgnoreAge leaves the dead keys to the sweep.
	ReadsIgnoreAge, HasIgnoresAge, AliveAtDeadline bool
	LeavesDead, MovesFirst, WriteSweeps            bool
	// Miss is what get prints for a missing key.
	Miss string
	// Batch is how many more keys an eviction takes, and ByCount makes it take the least often read.
	Batch int
	// Slack is how far past its capacity it grows first.
	Slack   int
	ByCount bool
}

type item struct {
	key, value    string
	ttl, deadline int64
	reads         int
}

type running struct {
	design
	capacity       int
	ttl, now, next int64
	items          []item
}

func (d design) Run(_ context.Context, input string, _ time.Duration) (program.Observation, error) {
	lines := strings.Split(strings.TrimSuffix(input, "\n"), "\n")
	r := &running{design: d, now: 1_000_400}
	var out strings.Builder
	for _, line := range lines[2:] {
		fields := strings.Fields(line)
		number, _ := strconv.ParseInt(fields[3], 10, 64)
		fmt.Fprintln(&out, cache.Mark+r.call(fields[0], fields[1], strings.Trim(fields[2], "_"), number, strings.Contains(lines[1], "mayfly_capacity")))
	}
	return program.Observation{Stdout: out.String()}, nil
}

func (r *running) clock() int64 { return r.now - r.now%max(r.Tick, 1) }

func (r *running) isDead(it item) bool {
	return it.ttl > 0 && (r.clock() > it.deadline || r.clock() == it.deadline && !r.AliveAtDeadline)
}

func (r *running) sweep() { r.items = slices.DeleteFunc(r.items, r.isDead) }

func (r *running) pass(millis int64) {
	end := r.now + millis
	if r.next > 0 && r.next <= end {
		r.now = end - (end-r.next)%r.Sweep
		r.sweep()
		r.next = r.now + r.Sweep
	}
	r.now = end
}

func (r *running) call(name, key, value string, number int64, takesCapacity bool) string {
	if name == "wait" {
		r.pass(number)
		return "."
	}
	r.pass(1)
	ttl := number * r.Unit
	switch name {
	case cache.New:
		if r.capacity, r.ttl = r.OwnCapacity, r.OwnTTL; takesCapacity {
			r.capacity, _ = strconv.Atoi(key)
			r.capacity = max(r.capacity, r.LeastCapacity)
		}
		if ttl > 0 {
			r.ttl = ttl
		}
		if r.Sweep > 0 {
			r.next = r.now + r.Sweep
		}
	case cache.Set:
		r.write(key, value, r.ttl)
	case cache.SetWithTTL:
		r.write(key, value, ttl)
	case cache.Delete:
		r.items = slices.DeleteFunc(r.items, func(it item) bool { return it.key == key })
	case cache.Get:
		return r.read(key, r.GetUses, r.GetRenews, r.ReadsIgnoreAge)
	case cache.Peek:
		return r.read(key, r.PeekUses, false, r.ReadsIgnoreAge)
	case cache.Has:
		return "=" + strconv.FormatBool(r.read(key, r.HasUses, r.HasRenews, r.ReadsIgnoreAge || r.HasIgnoresAge) != r.Miss)
	case cache.Size:
		if !r.SizeCountsDead {
			return "=" + strconv.Itoa(len(slices.DeleteFunc(slices.Clone(r.items), r.isDead)))
		}
		return "=" + strconv.Itoa(len(r.items))
	}
	return "."
}

func (r *running) find(key string) int {
	return slices.IndexFunc(r.items, func(it item) bool { return it.key == key })
}

func (r *running) use(i int) int {
	it := r.items[i]
	r.items = append(slices.Delete(r.items, i, i+1), it)
	return len(r.items) - 1
}

func (r *running) read(key string, uses, renews, ignoresAge bool) string {
	i := r.find(key)
	if i < 0 {
		return r.Miss
	}
	isDead := r.isDead(r.items[i])
	if uses && (r.MovesFirst || !isDead) {
		i = r.use(i)
	}
	if isDead && !ignoresAge {
		if !r.LeavesDead {
			r.items = slices.Delete(r.items, i, i+1)
		}
		return r.Miss
	}
	if r.items[i].reads++; renews && (!isDead || r.ReadsIgnoreAge) {
		r.items[i].deadline = r.clock() + r.items[i].ttl
	}
	return "=" + r.items[i].value
}

func (r *running) write(key, value string, ttl int64) {
	if r.WriteSweeps {
		r.sweep()
	}
	written := item{key: key, value: value, ttl: ttl, deadline: r.clock() + ttl}
	if i := r.find(key); i >= 0 {
		if r.OverwriteKeeps && !r.isDead(r.items[i]) {
			written.deadline = r.items[i].deadline
		}
		if r.items[i] = written; r.OverwriteUses {
			r.use(i)
		}
		return
	}
	if r.capacity > 0 && len(r.items) >= r.capacity && r.DeadFirst {
		r.sweep()
	}
	if r.capacity > 0 && len(r.items) >= r.capacity+r.Slack {
		for range min(1+r.Batch, len(r.items)) {
			victim := r.victim()
			r.items = slices.Delete(r.items, victim, victim+1)
		}
	}
	r.items = append(r.items, written)
}

func (r *running) victim() (first int) {
	for i, it := range r.items {
		if old := r.items[first]; r.ByDeadline && it.ttl > 0 && (old.ttl == 0 || it.deadline < old.deadline) || r.ByCount && it.reads < old.reads {
			first = i
		}
	}
	return first
}
