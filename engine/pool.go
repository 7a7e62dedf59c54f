package engine

import "slices"

const (
	poolSize   = 16
	maxSamples = 64
)

// ranked is a key with its policy's opinion of it.
type ranked struct {
	rank int64
	key  *entry
}

func (a ranked) before(b ranked) bool {
	return a.rank < b.rank || a.rank == b.rank && a.key.Born() < b.key.Born()
}

// pickFromPool is Redis's approximation: it adds a few random keys to a pool of the best victims
// seen so far, and takes the best. The pool is ranked afresh, so a key used since it entered is safe.
func pickFromPool(e *Engine) *entry {
	scope, known := e.config.policy.scope, e.pool
	e.pool = e.pool[:0]
	for _, candidate := range known {
		if scope.holds(candidate.key) {
			e.offer(candidate.key)
		}
	}
	var places [maxSamples]int
	for _, i := range e.random.distinct(places[:0], e.config.samples, scope.count(e.keys)) {
		key := scope.at(e.keys, i)
		if !slices.ContainsFunc(e.pool, func(candidate ranked) bool { return candidate.key == key }) {
			e.offer(key)
		}
	}
	return e.pool[0].key
}

// offer puts a key in its place in the pool, and drops the worst victim from a pool that is too full.
func (e *Engine) offer(key *entry) {
	candidate := ranked{e.config.policy.rank(e, key), key}
	e.pool = append(e.pool, candidate)
	for i := len(e.pool) - 1; i > 0 && candidate.before(e.pool[i-1]); i-- {
		e.pool[i], e.pool[i-1] = e.pool[i-1], candidate
	}
	e.pool = e.pool[:min(len(e.pool), poolSize)]
}

// adoptPool fills a clone's pool with its own copies of the keys in the original's.
func (e *Engine) adoptPool(original []ranked) {
	e.pool = nil
	for _, candidate := range original {
		if candidate.key.Listed() {
			e.pool = append(e.pool, ranked{candidate.rank, e.keys.Find(candidate.key.Name())})
		}
	}
}
