package engine

import (
	"math"
	"strconv"
)

// recase moves the ASCII letters from first to first+25 to the other case.
// Unicode's rules would let "ſet" pass for SET.
func recase(word string, first byte) string {
	var changed []byte
	for i := range len(word) {
		if word[i]-first < 26 {
			if changed == nil {
				changed = []byte(word)
			}
			changed[i] ^= 'a' - 'A'
		}
	}
	if changed == nil {
		return word
	}
	return string(changed)
}

func upper(word string) string { return recase(word, 'a') }

func lower(word string) string { return recase(word, 'A') }

// parseInt is as strict as Redis: no plus sign, no leading zero and no "-0".
func parseInt(word string) (int64, bool) {
	n, err := strconv.ParseInt(word, 10, 64)
	if err != nil || word[0] == '+' || word[0] == '0' && len(word) > 1 || word[0] == '-' && word[1] == '0' {
		return 0, false
	}
	return n, true
}

func add(a, b int64) (sum int64, ok bool) {
	sum = a + b
	return sum, (sum > a) == (b > 0)
}

// span returns to - from, held between 0 and the largest time.
func span(from, to int64) int64 {
	if to <= from {
		return 0
	}
	return int64(min(uint64(to)-uint64(from), math.MaxInt64))
}

// floorDiv rounds down on both sides of 0, so that every period is equally long.
func floorDiv(time, period int64) int64 {
	if time%period < 0 {
		return time/period - 1
	}
	return time / period
}

// timeUnit says how a command's argument names an instant.
type timeUnit struct {
	millis   int64
	absolute bool
}

var (
	inSeconds = timeUnit{millis: 1000}
	inMillis  = timeUnit{millis: 1}
	atSeconds = timeUnit{millis: 1000, absolute: true}
	atMillis  = timeUnit{millis: 1, absolute: true}
)

// instant turns n units into a time on the clock. It reports false rather than wrap.
func (u timeUnit) instant(n, now int64) (int64, bool) {
	if n > math.MaxInt64/u.millis || n < math.MinInt64/u.millis {
		return 0, false
	}
	if u.absolute {
		return n * u.millis, true
	}
	return add(now, n*u.millis)
}

// parseDeadline reads a time argument. If it is bad, the reply is an error.
func (e *Engine) parseDeadline(word string, unit timeUnit, least int64) (int64, Reply) {
	n, ok := parseInt(word)
	if !ok {
		return 0, errNotInteger
	}
	deadline, ok := unit.instant(n, e.now)
	if !ok || n < least {
		return 0, errorReply("ERR invalid expire time in '" + lower(e.command) + "' command")
	}
	// The very first instant stands for "no deadline"; the next is as long past.
	return max(deadline, math.MinInt64+1), Reply{}
}
