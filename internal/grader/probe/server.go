package probe

import (
	"slices"
	"strings"
	"sync"

	"github.com/mayfly-kv/mayfly/internal/grader/observe"
	"github.com/mayfly-kv/mayfly/internal/grader/pace"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/script/scored"
)

// ServerCommands is Commands for a server, whose probes all share one pause.
func ServerCommands(o *observe.Observer) Present {
	probes := slices.DeleteFunc(o.Lesson.ProbesOfOptional(), func(p lesson.Probe) bool {
		// DBSIZE would count the keys of other scripts, and a second pause would hold all of them up.
		pauses := strings.Count(p.Script, "WAIT")
		return strings.Contains(p.Script, "DBSIZE") || pauses > 2 || pauses > 1 && !p.Disproves
	})
	probes = answered(o, probes)
	present := probeAtOnce(o, probes)
	if len(present.Lacks(o.Lesson.OneOf)) == len(o.Lesson.OneOf) {
		// A clock that counts whole seconds may not have ticked yet.
		o.Widen(pace.Widest)
		if present = probeAtOnce(o, probes); len(present.Lacks(o.Lesson.OneOf)) == len(o.Lesson.OneOf) {
			o.Widen(pace.Narrow)
		}
	}
	return present
}

// answered drops the probes with a command that gets no reply. Such a command may take the whole
// server down, so each is first tried by itself, and with no pause.
func answered(o *observe.Observer, probes []lesson.Probe) []lesson.Probe {
	gets := map[string]bool{} // by a command's form, once it has been tried
	return slices.DeleteFunc(probes, func(p lesson.Probe) bool {
		script := slices.DeleteFunc(scored.Words(p.Script), func(args []string) bool { return args[0] == o.Lesson.Clock })
		allTried := true
		for _, args := range script {
			getsReply, tried := gets[scored.Form(args)]
			if tried && !getsReply {
				return true
			}
			allTried = allTried && tried
		}
		if allTried {
			return false
		}
		seen, _ := o.Try(script.String(), o.Timeout/4) // one that hangs only skips checks
		replies := len(o.Judge(script, seen).Replies)
		for _, args := range script[:min(replies, len(script))] {
			gets[scored.Form(args)] = true
		}
		// One that has been answered before is there, and has a fault.
		if replies < len(script) && !gets[scored.Form(script[replies])] {
			gets[scored.Form(script[replies])] = false
		}
		return replies < len(script)
	})
}

func probeAtOnce(o *observe.Observer, probes []lesson.Probe) (present Present) {
	answers := make([][]string, len(probes))
	var probing sync.WaitGroup
	for i, p := range probes {
		probing.Go(func() {
			for line := range strings.Lines(runOnServer(o, p).Stdout) {
				answers[i] = appendTelling(answers[i], strings.TrimSpace(line))
			}
		})
	}
	probing.Wait()
	for i, lines := range answers {
		present = present.with(probes[i], lines)
	}
	return present
}

func runOnServer(o *observe.Observer, p lesson.Probe) (seen program.Observation) {
	script := scored.Words(p.Script)
	if !p.Disproves {
		if r := o.Observe(script); r != nil {
			seen = r.Seen
		}
		return seen
	}
	// Its times hang on what a made-up option does, so they cannot be changed.
	for range 5 {
		if seen, _ = o.Try(script.String(), o.Timeout); seen.Elapsed.Milliseconds() < int64(pace.Wide) {
			break
		}
	}
	return seen
}
