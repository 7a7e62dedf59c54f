package lab

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/script"
)

// schedule is a workload in time. Times count milliseconds from its start.
type schedule struct {
	opening  [][]string // the commands that set the clock to the start
	times    []int64    // of each request
	request  func(c *cache, i int)
	duration int64
	used     [][]string // the commands that were not left out
	unknown  []string   // the names of the commands that were left out because the engine lacks them
}

// traceSchedule reads each key, and on a miss stores it with a deadline.
func traceSchedule(spec Spec, trace []string) schedule {
	ttl := strconv.Itoa(spec.whole("ttl"))
	plan := schedule{duration: spec.timeOf(len(trace)), request: func(c *cache, i int) {
		if c.Do("GET", trace[i]).Text == "" {
			c.Do("SET", trace[i], "v", "EX", ttl)
		}
	}}
	for i := range trace {
		plan.times = append(plan.times, spec.timeOf(i))
	}
	return plan
}

// scriptSchedule leaves out the script's own sweeps and settings, which would blur the comparison.
func scriptSchedule(commands []script.Command) (schedule, error) {
	var requests [][]string
	plan := schedule{request: func(c *cache, i int) { c.Do(requests[i]...) }}
	clock := engine.New(engine.Options{})
	unknown := map[string]bool{}
	for _, command := range commands {
		switch known, _ := engine.FindCommand(command.Args[0]); known.Name {
		case "EXPIRE-COUNT", "CONFIG":
			continue
		case "":
			unknown[script.Excerpt(command.Args[0])] = true
			continue
		case "NOW", "WAIT":
			before := clock.Now()
			if reply := clock.Do(command.Args...); reply.Kind == engine.Error {
				return plan, fmt.Errorf("line %d: %s", command.Line, reply.Text)
			}
			if len(requests) == 0 {
				plan.opening = append(plan.opening, command.Args)
			} else if plan.duration += clock.Now() - before; clock.Now() < before || plan.duration < 0 {
				return plan, fmt.Errorf("line %d: to be plotted, the clock must go forward, and by less than 2^63 ms in all", command.Line)
			}
		default:
			requests, plan.times = append(requests, command.Args), append(plan.times, plan.duration)
		}
		plan.used = append(plan.used, command.Args)
	}
	if plan.duration == 0 {
		return plan, errors.New("no time passes after the first key is used: a script must move the clock with NOW or WAIT")
	}
	plan.unknown = slices.Sorted(maps.Keys(unknown))
	return plan, nil
}
