package process

import "sync"

// Pool holds the sandboxes or the fork servers that wait to run a process again. Its zero value is empty.
type Pool struct {
	mutex sync.Mutex
	idle  map[*Process][]*Running
}

// take returns nil if none waits. The pool may be nil.
func (pool *Pool) take(p *Process) *Running {
	if pool == nil {
		return nil
	}
	pool.mutex.Lock()
	defer pool.mutex.Unlock()
	idle := pool.idle[p]
	if len(idle) == 0 {
		return nil
	}
	pool.idle[p] = idle[1:]
	return idle[0]
}

func (pool *Pool) keep(p *Process, r *Running) {
	pool.mutex.Lock()
	defer pool.mutex.Unlock()
	if pool.idle == nil {
		pool.idle = map[*Process][]*Running{}
	}
	pool.idle[p] = append(pool.idle[p], r)
}

// Close stops all that wait. No run may be under way.
func (pool *Pool) Close() {
	for _, idle := range pool.idle {
		for _, r := range idle {
			r.Stop()
		}
	}
	pool.idle = nil
}
