package lab

import (
	"math"
	"slices"
)

// deadLog holds the times at which keys died and at which they were removed. A count taken only at the
// plotted times could fall just after every sweep, and would then show none of what piles up in between.
type deadLog struct{ deaths, removals []int64 }

// add records that a key was dead and stored from its deadline until a later time.
func (log *deadLog) add(deadline, until int64) {
	log.deaths, log.removals = append(log.deaths, deadline), append(log.removals, until)
}

// measure returns, for each time, the most and the mean number of dead keys over every millisecond since the time before.
// The times rise from 0.
func (log *deadLog) measure(times []int64) (most, mean []float64) {
	deaths, removals := slices.Sorted(slices.Values(log.deaths)), slices.Sorted(slices.Values(log.removals))
	died, removed := 0, 0
	var now int64
	for _, end := range times {
		start, highest, sum := now, 0, 0.0
		for now <= end {
			for died < len(deaths) && deaths[died] <= now {
				died++
			}
			for removed < len(removals) && removals[removed] <= now {
				removed++
			}
			nextChange := end + 1
			if died < len(deaths) {
				nextChange = min(nextChange, deaths[died])
			}
			if removed < len(removals) {
				nextChange = min(nextChange, removals[removed])
			}
			highest = max(highest, died-removed)
			sum += float64(died-removed) * float64(nextChange-now)
			now = nextChange
		}
		most, mean = append(most, float64(highest)), append(mean, math.Round(100*sum/float64(now-start))/100)
	}
	return most, mean
}
