package process

import "time"

const (
	// lapTime is the longest that a stopwatch goes unread while Mayfly runs.
	lapTime = 50 * time.Millisecond
	// suspension is a gap between readings that scheduling alone seldom causes.
	suspension = 5 * lapTime
)

// stopwatch measures the time during which Mayfly itself ran. While Ctrl-Z has it stopped, nobody
// feeds the program, reads its output or sees it exit, so that time is not the program's.
type stopwatch struct {
	lastRead time.Time
	total    time.Duration
}

func startStopwatch() *stopwatch { return &stopwatch{lastRead: time.Now()} }

func (s *stopwatch) read() time.Duration {
	now := time.Now()
	if gap := now.Sub(s.lastRead); gap < suspension {
		s.total += gap
	}
	s.lastRead = now
	return s.total
}

// lap receives when it is time to read the stopwatch again, on the way to a limit.
func (s *stopwatch) lap(limit time.Duration) <-chan time.Time {
	return time.After(min(lapTime, limit-s.total))
}
