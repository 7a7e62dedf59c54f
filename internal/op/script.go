package op

import "slices"

// Script is a list of operations. Its methods return changed copies.
type Script []Op

// Has reports whether the script has an operation of some kind.
func (s Script) Has(kind Kind) bool {
	return slices.ContainsFunc(s, func(o Op) bool { return o.Kind == kind })
}

// HasDeadlines reports whether some key is given a ttl.
func (s Script) HasDeadlines() bool {
	return slices.ContainsFunc(s, func(o Op) bool { return o.TTL > 0 })
}

// Equal reports whether two scripts are the same.
func (s Script) Equal(other Script) bool { return slices.EqualFunc(s, other, Op.Equal) }

// Equal reports whether two operations are the same.
func (o Op) Equal(p Op) bool {
	return o.Kind == p.Kind && o.Key == p.Key && o.Field == p.Field && o.Value == p.Value && o.Option == p.Option &&
		o.TTL == p.TTL && o.InMillis == p.InMillis && o.Time == p.Time && o.MaxKeys == p.MaxKeys && slices.Equal(o.Words, p.Words)
}

// Keys returns the names in the script, in the order in which they first come.
func (s Script) Keys() (names []string) {
	seen := map[string]bool{"": true}
	for _, o := range s {
		if !seen[o.Key] {
			names, seen[o.Key] = append(names, o.Key), true
		}
	}
	return names
}

// With puts any number of operations in the place of one.
func (s Script) With(index int, ops ...Op) Script { return slices.Concat(s[:index], ops, s[index+1:]) }

// Then adds operations at the end.
func (s Script) Then(ops ...Op) Script { return slices.Concat(s, ops) }

// Where keeps the operations that pass a test.
func (s Script) Where(keep func(Op) bool) Script {
	return slices.DeleteFunc(slices.Clone(s), func(o Op) bool { return !keep(o) })
}

// Changed applies a change to each operation, in order.
func (s Script) Changed(change func(*Op)) Script {
	changed := slices.Clone(s)
	for i := range changed {
		change(&changed[i])
	}
	return changed
}

// Renamed gives each key another name.
func (s Script) Renamed(rename func(string) string) Script {
	return s.Changed(func(o *Op) {
		if o.Key == "" {
			return
		}
		if o.Key = rename(o.Key); o.Kind == Other {
			o.Words = slices.Concat(o.Words[:1], []string{o.Key}, o.Words[2:])
		}
	})
}

// InMillis has the ttl of each Set spelled in milliseconds.
func (s Script) InMillis() Script {
	return s.Changed(func(o *Op) { o.InMillis = o.IsTimedSet() })
}

// ByExpire has the ttl of each Set given by a command of its own, in whole seconds.
func (s Script) ByExpire() (apart Script) {
	for _, o := range s {
		if !o.IsTimedSet() {
			apart = append(apart, o)
			continue
		}
		o.InMillis = false
		apart = append(apart, o.Lasting(0), Op{Kind: Expire, Key: o.Key, TTL: (o.TTL + Second - 1) / Second * Second})
	}
	return apart
}

// ClockAfter returns what the clock reads after the operation, given what it read before.
func (o Op) ClockAfter(before int64) int64 {
	if o.Kind == Now {
		return o.Time
	}
	return before + o.Time
}

// Duration returns what the clock reads at the end.
func (s Script) Duration() (now int64) {
	for _, o := range s {
		now = o.ClockAfter(now)
	}
	return now
}

// Retimed changes each gap between the instants at which the clock stands or a key dies.
// The reads and the deadlines keep their order.
func (s Script) Retimed(newGap func(gap int64) int64) Script {
	instants, now := []int64{0}, int64(0)
	for _, o := range s {
		now = o.ClockAfter(now)
		instants = append(instants, now+o.TTL)
	}
	slices.Sort(instants)
	instants = slices.Compact(instants)
	moved := map[int64]int64{}
	for i, instant := range instants[1:] {
		moved[instant] = moved[instants[i]] + newGap(instant-instants[i])
	}
	now = 0
	return s.Changed(func(o *Op) {
		before := now
		now = o.ClockAfter(now)
		o.TTL, o.Time = moved[now+o.TTL]-moved[now], moved[now]-moved[before]
		if o.Kind == Now {
			o.Time = moved[now]
		}
	})
}
