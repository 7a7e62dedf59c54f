// Package engine is a key/value store with expiry and eviction on a simulated clock.
// It never reads real time, so the same commands and seed give the same replies everywhere.
package engine

import (
	"math"

	"github.com/mayfly-kv/mayfly/engine/internal/keyspace"
	"github.com/mayfly-kv/mayfly/internal/decide"
)

// Lesson picks how replies are spelled, and the answer to TTL of a missing key.
// Every command works in every lesson.
type Lesson string

// The lessons.
const (
	TTL    Lesson = "ttl"    // expiry, with plain lines for replies
	Expiry Lesson = "expiry" // expiry as Redis has it, with RESP2 for replies
	LRU    Lesson = "lru"    // eviction, with RESP2 for replies
	Cache  Lesson = "cache"  // the calls of a cache class, with RESP2 for replies
)

func (l Lesson) speaksRESP() bool { return l == Expiry || l == LRU || l == Cache }

// Options set up an Engine. The zero value gives the ttl lesson.
type Options struct {
	// Lesson is TTL, Expiry, LRU or Cache. Any other value is taken for TTL.
	Lesson Lesson
	// Seed is the source of all randomness.
	Seed uint64
	// OnEvent, if set, hears of everything that happens to a key. It must not call Do.
	OnEvent func(Event)
	// Bounded caps the work of the commands that can cost far more than they read and reply,
	// such as KEYS. It is for a host that runs strangers' scripts.
	Bounded bool
	// Decide is for Mayfly's own grader. Leave it nil.
	Decide *decide.Points
}

// Engine is one keyspace and its clock. It is not safe for concurrent use.
type Engine struct {
	lesson  Lesson
	onEvent func(Event)
	decide  decide.Points
	keys    *keyspace.Keyspace
	now     int64
	limit   int
	cache   cache

	config    config
	random    random
	pool      []ranked // the best victims that sampling has seen
	stats     stats
	scanSteps int // what is left under Options.Bounded

	command  string // the name of the command being run
	reading  bool   // its lookups count as hits and misses
	roomMade bool   // the command has already made room for its next key
}

// New returns an empty store with its clock at 0 and no limit.
func New(options Options) *Engine {
	e := &Engine{
		lesson: options.Lesson, onEvent: options.OnEvent, decide: decide.Defaults(),
		keys: keyspace.New(), config: defaultConfig(), scanSteps: math.MaxInt,
	}
	e.random.Seed(options.Seed, 0)
	if options.Bounded {
		e.scanSteps = boundedScanSteps
	}
	if options.Decide != nil {
		e.decide = *options.Decide
	}
	return e
}

// Do runs one command, given as its name and arguments. A bad command changes nothing,
// and its reply is an error.
func (e *Engine) Do(args ...string) Reply {
	if len(args) == 0 {
		return errorReply("ERR empty command")
	}
	command := findCommand(args[0])
	if command == nil {
		return errorReply("ERR unknown command '" + excerpt(args[0]) + "'")
	}
	e.command, args = command.Name, args[1:]
	if len(args) < command.minArgs || len(args) > command.maxArgs {
		return e.wrongArity()
	}
	e.reading, e.roomMade = !command.writes, false
	if command.writes && e.limit > 0 && e.decide.RoomFirst(e.command, e.keys.Find(args[0]) != nil) {
		e.makeRoom()
		e.roomMade = true
	}
	return command.run(e, args)
}

// Now returns the clock, in milliseconds.
func (e *Engine) Now() int64 { return e.now }

// Limit returns the most keys that the store may hold; 0 means no limit.
func (e *Engine) Limit() int { return e.limit }

// Len returns the number of stored keys, counting dead ones that nothing has removed yet.
func (e *Engine) Len() int { return e.keys.Len() }

// Clone returns an independent copy, which reports to the same listener.
func (e *Engine) Clone() *Engine {
	twin := *e
	twin.keys = e.keys.Clone()
	twin.adoptPool(e.pool)
	return &twin
}
