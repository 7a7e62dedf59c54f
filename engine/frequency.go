package engine

import "math"

// firstFrequency gives a new key time to be used again before LFU evicts it.
const firstFrequency = 5

const minute = 60_000

// frequency returns a key's LFU counter, less what it has lost while idle.
func (e *Engine) frequency(key *entry) int {
	if e.config.decayMinutes == 0 {
		return int(key.Frequency)
	}
	lost := span(key.Access(), e.now) / minute / int64(e.config.decayMinutes)
	return int(max(int64(key.Frequency)-lost, 0))
}

// countUse raises the counter, ever more rarely: eight bits then tell ten uses from a million.
// By default, a thousand uses bring it to about 19. Uses count only while an LFU policy is set.
func (e *Engine) countUse(key *entry) {
	counter := e.frequency(key)
	if counter < math.MaxUint8 && e.random.below(max(counter-firstFrequency, 0)*e.config.logFactor+1) == 0 {
		counter++
	}
	key.Frequency = uint8(counter)
}
