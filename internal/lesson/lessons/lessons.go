// Package lessons lists the lessons, and finds one by its name or from a script.
package lessons

import (
	"errors"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/cache"
	"github.com/mayfly-kv/mayfly/internal/lesson/expiry"
	"github.com/mayfly-kv/mayfly/internal/lesson/lru"
	"github.com/mayfly-kv/mayfly/internal/lesson/ttl"
	"github.com/mayfly-kv/mayfly/internal/script"
)

// All holds the lessons of the programs that read commands. Those of one course stand in the order in which it teaches them.
var All = []*lesson.Lesson{
	ttl.Lesson,
	expiry.Lesson,
	lru.Lesson,
}

// Every returns All, and then the lesson of the caches.
func Every() []*lesson.Lesson { return append(slices.Clip(All), cache.Lesson) }

// Default is the lesson of a script or a program that shows none.
func Default() *lesson.Lesson { return All[0] }

// Names returns the name of each lesson.
func Names() []string {
	var names []string
	for _, l := range Every() {
		names = append(names, l.String())
	}
	return names
}

// Named returns the lesson that has exactly this name, as a report gives it, or nil.
func Named(name string) *lesson.Lesson {
	if i := slices.Index(Names(), name); i >= 0 {
		return Every()[i]
	}
	return nil
}

// Find reads a lesson's name as a user gives it: in any letter case, and as Mayfly or a course calls it.
// The empty name gives nil, which leaves the lesson to be found.
func Find(name string) (*lesson.Lesson, error) {
	wanted := strings.ToLower(strings.TrimSpace(name))
	if l := Named(wanted); l != nil || wanted == "" {
		return l, nil
	}
	for _, l := range All {
		for _, folder := range l.Course.Folders {
			number, slug, _ := strings.Cut(folder, "-")
			if slices.Contains([]string{folder, slug, number, strings.TrimLeft(number, "0")}, wanted) {
				return l, nil
			}
		}
	}
	return nil, errors.New("unknown lesson " + script.Excerpt(name) + ": the lessons are " + script.List(Names(), "and"))
}

// ErrOnlyFromSource refuses the cache lesson where replies are judged, and no source is driven.
var ErrOnlyFromSource = errors.New("the cache lesson is graded only from a cache's source, as in: mayfly grade FILE")

// FindOfStore is Find where only a program that reads commands can be judged.
func FindOfStore(name string) (*lesson.Lesson, error) {
	l, err := Find(name)
	if l == cache.Lesson {
		return nil, ErrOnlyFromSource
	}
	return l, err
}

// OfCommand returns the lesson that a command belongs to, or nil if it leaves that open.
func OfCommand(command script.Command) *lesson.Lesson {
	if len(command.Args) == 0 {
		return nil
	}
	known, _ := engine.FindCommand(command.Args[0])
	if known.Lesson == "" {
		return nil
	}
	return Named(string(known.Lesson))
}

// OfScript returns the lesson of the first command that has one, or else the default.
func OfScript(commands []script.Command) *lesson.Lesson {
	for _, command := range commands {
		if l := OfCommand(command); l != nil {
			return l
		}
	}
	return Default()
}

// ToShow is OfScript for a script that is drawn. Redis's commands get the same replies in the expiry lesson
// as in the lru lesson, so only a script that has to do with eviction is shown in the later one.
func ToShow(commands []script.Command) *lesson.Lesson {
	l := OfScript(commands)
	if l == lru.Lesson && !slices.ContainsFunc(commands, concernsEviction) {
		return expiry.Lesson
	}
	return l
}

func concernsEviction(command script.Command) bool {
	words := strings.ToUpper(strings.Join(command.Args[:min(len(command.Args), 3)], " "))
	return slices.ContainsFunc([]string{"MAXKEYS", "CONFIG SET MAXMEMORY", "OBJECT "}, func(start string) bool { return strings.HasPrefix(words, start) })
}

// OfStoreScript is OfScript for a program that reads commands. It may have a SIZE or a HAS of its own.
func OfStoreScript(commands []script.Command) *lesson.Lesson {
	return OfScript(slices.DeleteFunc(slices.Clone(commands), func(c script.Command) bool { return OfCommand(c) == cache.Lesson }))
}

// After returns the lesson that a course teaches after this one, or nil. A server has none to go on to.
func After(l *lesson.Lesson) *lesson.Lesson {
	if next := slices.Index(All, l) + 1; next > 0 && next < len(All) && All[next].Course.Name == l.Course.Name {
		return All[next]
	}
	return nil
}

// OfServers returns the lesson on which a server is graded: the first that allows the real clock.
func OfServers() *lesson.Lesson {
	return All[slices.IndexFunc(All, func(l *lesson.Lesson) bool { return l.RealClock })]
}
