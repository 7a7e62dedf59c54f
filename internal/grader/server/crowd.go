package server

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// This file finds out whose fault it is when the server hangs or dies among many scripts.

// situation is a command, and what has become of its key.
type situation struct {
	form       string
	used, dead bool
}

// anyDeadKey stands for every command on a dead key, since most servers have one lookup for them all.
var anyDeadKey = situation{dead: true}

func situations(script op.Script) (all []situation) {
	now, deadlines := int64(0), map[string]int64{}
	for _, o := range script {
		now += o.Time
		deadline, used := deadlines[o.Key]
		all = append(all, situation{formOf(o), used, deadline > 0 && deadline <= now})
		if deadlines[o.Key] = deadline; o.TTL > 0 {
			deadlines[o.Key] = now + o.TTL
		}
	}
	return all
}

// wentDownAt lets a script's bad ending stand only if it needs no other script.
func (s *Server) wentDownAt(ctx context.Context, a *attempt, known bool) {
	crowd, at := s.endRound(), situations(a.script)[a.at]
	switch {
	case !known && !slices.ContainsFunc(crowd, func(other *attempt) bool { return other != a && !other.done }):
	case len(crowd) == 1 && !a.seen.Stopped(), s.fatal[at], s.crowdFault == nil && s.kills(ctx, a.script[:a.at+1], s.limit/5) == a.at:
		if known {
			s.fatal[at], s.fatal[anyDeadKey] = true, s.fatal[anyDeadKey] || at.dead
		}
	default:
		a.spoiled = true
		s.blame(ctx, crowd, a.seen)
	}
}

// endRound stops the server, and returns the scripts that it had.
func (s *Server) endRound() []*attempt {
	s.rounds++
	defer s.stop()
	return s.crowd
}

// kills returns the index of the line at which a script takes down a server that has just started, or -1.
func (s *Server) kills(ctx context.Context, script op.Script, limit time.Duration) int {
	seen, at, err := (&Alone{server: s}).play(ctx, script, limit, func(program.Observation) error { return nil })
	if err != nil || seen.Ending == program.Exited {
		return -1
	}
	return at
}

// timerPause lets a script's timers fire. It is the same for all, or one would fire only beside a longer script.
const timerPause = 1200

// blame halves a crowd until it has the one script that took the server down, or neither half does it.
// From then on, the server gets fewer scripts in each life.
func (s *Server) blame(ctx context.Context, crowd []*attempt, seen program.Observation) {
	var suspects []op.Script
	for _, a := range crowd {
		// A timer of the script may have fired since its last command, or that may have left a lock taken.
		suspect := a.script[:a.at+1]
		if suspect.HasDeadlines() {
			suspect = suspect.Then(op.Pause(timerPause))
		}
		suspects = append(suspects, suspect.Then(op.Read(cmp.Or(a.script[a.at].Key, "a"))))
	}
	// The machine may have stalled, so a hang counts only if it comes again.
	if s.crowdFault == nil && seen.Ending == program.TimedOut && s.kills(ctx, merged(suspects), s.limit) < 0 {
		return
	}
	const fewest = 8
	if s.room = max(len(crowd)/2, fewest); s.crowdFault != nil {
		return
	}
	slices.SortStableFunc(suspects, func(a, b op.Script) int { return cmp.Compare(len(a), len(b)) })
	s.crowdFault = crowdFault(seen, len(crowd))
	doesIt := func(group []op.Script) bool { return s.kills(ctx, merged(group), s.limit/5) >= 0 }
	for isFirst := true; len(suspects) > 1; isFirst = false {
		if half := len(suspects) / 2; doesIt(suspects[:half]) {
			suspects = suspects[:half]
		} else if suspects = suspects[half:]; isFirst && !doesIt(suspects) {
			return
		}
	}
	s.crowdFault.Script = dialect.RESP.Text(suspects[0])
}

func crowdFault(seen program.Observation, scripts int) *program.Quirk {
	what := "crashed (" + seen.Detail + ")"
	if seen.Stopped() {
		what = "stopped answering"
	}
	return &program.Quirk{
		Check: program.CheckStaysUp, Output: seen.Stderr,
		Message: fmt.Sprintf("The server %s while it had the keys of %d of Mayfly's scripts. No one script was found to do that alone.", what, scripts),
		Hint:    "Mayfly started it again, and went on with fewer at once. Look for a fixed size, a sweep that runs now and then, or a timer or thread that uses the store without the lock.",
	}
}

// merged returns one script in which some run side by side, each on key names of its own.
func merged(scripts []op.Script) (all op.Script) {
	due := map[int64]op.Script{}
	for i, script := range scripts {
		now := int64(0)
		for _, o := range script.Renamed(func(name string) string { return fmt.Sprint("k", i, "_", name) }) {
			if now += o.Time; o.Kind != op.Wait {
				due[now] = append(due[now], o)
			}
		}
	}
	last := int64(0)
	for _, now := range slices.Sorted(maps.Keys(due)) {
		all, last = append(append(all, op.Pause(now-last)), due[now]...), now
	}
	return all
}
