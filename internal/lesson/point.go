package lesson

import "slices"

// Point is a question that a lesson leaves open. Each of its options is a legal reading.
type Point uint8

// The open points. A program keeps to one reading of each.
const (
	TTLRemovesDead Point = iota
	EmptyList
	ListOrder
	Ties
	LoweredLimit
	ExistsTouches
	TypeTouches
	TTLTouches
	ExpireTouches
	MissingFieldTouches
	DeadWhenFull
	DeadInDBSize
	DeadInInfo
	DeadAtDeadline
	KeysOrder
	ReadIsUse
	OverwriteIsUse
	EvictsByDeadline
	HasIsUse
	PeekIsUse
	ReadRenews
	OverwriteKeepsDeadline
	OnlyTimerRemoves
	HasSeesDead
	DeadInSize

	// The lru lesson never says when a dead key leaves memory, so a program may answer these
	// differently each time. They are not reported.
	GetLeavesDead
	LookLeavesDead
	WriteReusesDead
	WriteSweepsFirst
	LookSweepsFirst
	IdleSweepsFirst
	OneDeadAtATime
	// A cache whose reads renew a ttl may also renew it at has or peek.
	LookRenews
	// Whether SET replaces a key of another type is beyond the lessons.
	SetRefusesOtherType

	// PointCount is the number of points, the unstated ones too.
	PointCount
)

// Option is one legal reading of a Point.
type Option struct{ ID, Text string }

// Reading is one answer to a point.
type Reading struct {
	Point  Point
	Option uint8
}

// The readings that the grader acts out, or sees in a reply.
var (
	TTLRemoves       = Reading{TTLRemovesDead, 1}
	EmptyListNothing = Reading{EmptyList, 0}
	EmptyListLine    = Reading{EmptyList, 1}
	ListUnsorted     = Reading{ListOrder, 1}
	KeysUnsorted     = Reading{KeysOrder, 1}
	DBSizeCountsDead = Reading{DeadInDBSize, 2}
	AliveAtDeadline  = Reading{DeadAtDeadline, 1}
	EvictsOneKey     = Reading{LoweredLimit, 1}
	DeadCompetes     = Reading{DeadWhenFull, 1}
)

// Readings holds the index of an option for each Point. The zero value is the engine's own behaviour.
type Readings [PointCount]uint8

var (
	noYes = []Option{{"no", "It is no access."}, {"yes", "It stamps the key."}}
	yesNo = []Option{noYes[1], noYes[0]}
	// The order is that of decide.Census.
	censusOptions = []Option{
		{"removed", "It is left out, and removed."},
		{"left-out", "It is left out, and stays stored."},
		{"counted", "It is counted until something removes it."},
	}
	orders   = []Option{{"sorted", "They are sorted by key."}, {"other", "They come in some other order."}}
	unstated = []Option{{ID: "no"}, {ID: "yes"}}
)

var points = [PointCount]struct {
	id       string
	question string
	options  []Option
}{
	TTLRemovesDead: {"ttl-removes-dead", "Does TTL remove a dead key?", []Option{
		{"no", "It leaves the key stored."}, {"yes", "It removes the key."},
	}},
	EmptyList: {"empty-list", "What does LIST print when no key is live?", []Option{
		{"nothing", "It prints nothing."}, {"empty-line", "It prints an empty line."},
	}},
	ListOrder: {"list-order", "In what order does LIST print the keys?", orders},
	Ties: {"ties", "Which key goes when several share the oldest access time?", []Option{
		{"first-created", "The one created first goes."},
		{"least-recent", "The one whose last use came first in the script goes."},
		{"last-created", "The one created last goes."},
		{"first-by-name", "The first by name goes."},
		{"last-by-name", "The last by name goes."},
	}},
	LoweredLimit: {"lowered-limit", "How many keys does a new key evict after the limit was lowered?", []Option{
		{"until-it-holds", "It evicts until the limit holds."}, {"one-key", "It evicts one key."},
	}},
	ExistsTouches:       {"exists-touches", "Is EXISTS an access?", noYes},
	TypeTouches:         {"type-touches", "Is TYPE an access?", noYes},
	TTLTouches:          {"ttl-touches", "Is TTL an access?", noYes},
	ExpireTouches:       {"expire-touches", "Is EXPIRE an access?", yesNo},
	MissingFieldTouches: {"missing-field-touches", "Is HGET of a missing field an access?", yesNo},
	DeadWhenFull: {"dead-when-full", "What happens to a dead key when room is needed?", []Option{
		{"goes-first", "It goes before any live key."}, {"competes", "It competes by its access time."},
	}},
	DeadInDBSize: {"dead-in-dbsize", "What does DBSIZE do with a dead key?", censusOptions},
	DeadInInfo:   {"dead-in-info", "What does INFO memory do with a dead key?", censusOptions},
	DeadAtDeadline: {"dead-at-deadline", "Is a key dead at the very instant of its deadline?", []Option{
		{"yes", "It is dead at that instant."}, {"no", "It lives through that instant, as in Redis."},
	}},
	KeysOrder: {"keys-order", "In what order does KEYS give the keys?", orders},

	ReadIsUse:      {"read-is-use", "Does get keep a key from being evicted?", yesNo},
	OverwriteIsUse: {"overwrite-is-use", "Does an overwrite keep a key from being evicted?", yesNo},
	EvictsByDeadline: {"evicts-by", "Which key goes when room is needed?", []Option{
		{"age", "The oldest goes."}, {"deadline", "The one that would die first goes."},
	}},
	HasIsUse:  {"has-is-use", "Is has a use of a key?", noYes},
	PeekIsUse: {"peek-is-use", "Is peek a use of a key?", noYes},
	ReadRenews: {"read-renews", "Does get start a key's ttl again?", []Option{
		{"no", "The deadline stays."}, {"yes", "The ttl starts again."},
	}},
	OverwriteKeepsDeadline: {"overwrite-renews", "With one ttl for the cache, does an overwrite start it again?", []Option{
		{"yes", "The ttl starts again."}, {"no", "The old deadline stays, which gets a warning."},
	}},
	OnlyTimerRemoves: {"dead-until-swept", "What does get do with a dead key that no timer has removed yet?", []Option{
		{"missing", "It finds nothing."}, {"found", "It finds the key, for at most one more ttl."},
	}},
	HasSeesDead: {"has-sees-dead", "What does has say of a dead key that is still stored?", []Option{
		{"no", "It is false."}, {"yes", "It is true, which gets a warning."},
	}},
	DeadInSize: {"dead-in-size", "What does size do with a dead key?", []Option{{"left-out", "It is left out."}, censusOptions[2]}},

	LookRenews:          {options: unstated},
	GetLeavesDead:       {options: unstated},
	LookLeavesDead:      {options: unstated},
	WriteReusesDead:     {options: unstated},
	WriteSweepsFirst:    {options: unstated},
	LookSweepsFirst:     {options: unstated},
	IdleSweepsFirst:     {options: unstated},
	SetRefusesOtherType: {options: unstated},
	OneDeadAtATime:      {options: unstated},
}

// StatedPoints returns the points that the lesson names as open.
func (l *Lesson) StatedPoints() []Point {
	return slices.DeleteFunc(slices.Clone(l.Points), Point.Unstated)
}

// FindPoint returns the point with that id.
func FindPoint(id string) (Point, bool) {
	for p := range GetLeavesDead {
		if p.ID() == id {
			return p, true
		}
	}
	return 0, false
}

// ID returns the point's name in reports.
func (p Point) ID() string { return points[p].id }

// Question returns what the point leaves open.
func (p Point) Question() string { return points[p].question }

// Options returns the legal readings, the engine's own first.
func (p Point) Options() []Option { return points[p].options }

// FindOption returns the index of the option with that id.
func (p Point) FindOption(id string) (uint8, bool) {
	for i, option := range p.Options() {
		if option.ID == id {
			return uint8(i), true
		}
	}
	return 0, false
}

// LeavesOpen reports whether a point arises in the lesson.
func (l *Lesson) LeavesOpen(p Point) bool { return slices.Contains(l.Points, p) }

// Unstated reports whether the lesson is silent on the point, rather than naming it as open.
func (p Point) Unstated() bool { return p >= GetLeavesDead }

// ReadingsOf ignores what it does not know, such as a report's word for a choice that no option names.
func ReadingsOf(chosen map[string]string) (readings Readings) {
	for id, option := range chosen {
		if point, ok := FindPoint(id); ok {
			readings[point], _ = point.FindOption(option)
		}
	}
	return readings
}
