package lessons

import (
	"slices"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/lesson"
)

func TestALessonIsFoundByItsOwnOrItsCoursesName(t *testing.T) {
	for name, want := range map[string]string{
		"ttl": "ttl", " LRU ": "lru", "3": "ttl", "03-ttl": "ttl", "12": "expiry", "passive-expiry": "expiry",
		"12-Passive-Expiry": "expiry", "10": "expiry", "lru-eviction": "lru", "25": "lru",
	} {
		if l, err := Find(name); err != nil || l.String() != want {
			t.Errorf("%q gives %v, %v", name, l, err)
		}
	}
	if l, err := Find("13"); l != nil || err == nil {
		t.Errorf("an unknown lesson gives %v, %v", l, err)
	}
}

func TestEveryLessonIsWhole(t *testing.T) {
	for _, l := range All {
		for _, command := range l.Required {
			if !l.Uses(l.Dialect.Script(l.Examples[command]))[command] {
				t.Errorf("%s has no example of %s", l, command)
			}
		}
		for _, command := range slices.Concat(l.Optional, l.Earlier) {
			if !slices.ContainsFunc(l.OptionalProbes(), func(p lesson.ProbeScripts) bool { return p.Command == command }) {
				t.Errorf("%s has no probe for %s", l, command)
			}
		}
	}
}
