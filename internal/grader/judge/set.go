package judge

import (
	"sync"

	"github.com/mayfly-kv/mayfly/internal/lesson"
)

// setWords holds a bit for each combination of any one lesson's readings. A test keeps it in step.
const setWords = 36

type bits [setWords]uint64

// masks holds, for each option of each point, the combinations that take it.
type masks [lesson.PointCount][]bits

// Set is a set of combinations of one lesson's readings. Ties are not in it: any choice at a tie is legal.
type Set struct {
	masks *masks
	bits  bits
}

var (
	masksMu       sync.Mutex
	masksByPoints = map[[lesson.PointCount]bool]*masks{}
)

func masksOf(l *lesson.Lesson) *masks {
	masksMu.Lock()
	defer masksMu.Unlock()
	var points [lesson.PointCount]bool
	for _, p := range l.Points {
		points[p] = true
	}
	if known, found := masksByPoints[points]; found {
		return known
	}
	all, stride := new(masks), 1
	for _, p := range l.StatedPoints() {
		if p == lesson.Ties {
			continue
		}
		options := len(p.Options())
		all[p] = make([]bits, options)
		for bit := range setWords * 64 {
			all[p][bit/stride%options][bit/64] |= 1 << (bit % 64)
		}
		stride *= options
	}
	masksByPoints[points] = all
	return all
}

// Every returns the set of all of a lesson's legal readings.
func Every(l *lesson.Lesson) Set {
	s := Set{masks: masksOf(l)}
	for i := range s.bits {
		s.bits[i] = ^uint64(0)
	}
	return s
}

// Empty reports whether no reading is left.
func (s *Set) Empty() bool { return s.bits == bits{} }

// Intersect keeps the readings that are also in the other set.
func (s *Set) Intersect(other *Set) { s.keep(&other.bits) }

// Fix keeps the combinations that take a reading.
func (s *Set) Fix(reading lesson.Reading) { s.keep(&s.masks[reading.Point][reading.Option]) }

func (s *Set) keep(mask *bits) {
	for i := range s.bits {
		s.bits[i] &= mask[i]
	}
}

func (s *Set) unite(other *Set) {
	for i := range s.bits {
		s.bits[i] |= other.bits[i]
	}
}

// Options returns the options of a point that some reading in the set takes.
func (s *Set) Options(p lesson.Point) []uint8 {
	var options []uint8
	for option := range s.masks[p] {
		taking := *s
		if taking.keep(&s.masks[p][option]); !taking.Empty() {
			options = append(options, uint8(option))
		}
	}
	return options
}

// First returns the reading in the set that is closest to the engine's own.
func (s *Set) First() lesson.Readings {
	var readings lesson.Readings
	left := *s
	for p := range lesson.PointCount {
		if options := left.Options(p); len(options) > 0 {
			readings[p] = options[0]
			left.Fix(lesson.Reading{Point: p, Option: options[0]})
		}
	}
	return readings
}
