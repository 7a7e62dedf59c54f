package grader

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mayfly-kv/mayfly/internal/app/course"
	"github.com/mayfly-kv/mayfly/internal/grader/cache"
	"github.com/mayfly-kv/mayfly/internal/grader/grade"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/suite"
)

// Cache holds the calls of one cache. Get is needed, with Set or SetWithTTL. Any other may be nil.
type Cache[K, V string | int] struct {
	Set        func(key K, value V)
	SetWithTTL func(key K, value V, ttl time.Duration)
	Get, Peek  func(key K) (value V, found bool)
	Delete     func(key K)
	Has        func(key K) bool
	Len        func() int
}

// CacheOptions say what a cache promises.
type CacheOptions struct {
	// Capacity is set if it holds no more keys than it is made for. LRU also holds it to evicting the least recently used.
	Capacity, LRU bool
	// TTL is set if each key lives for the ttl that the cache is made with.
	TTL bool
	// Seed picks the generated calls. If 0, it is 1.
	Seed uint64
}

// TestCache grades the caches that newCache makes, with a subtest for each check. Each is made and called
// within a bubble of package synctest, so no real time passes. A goroutine that it leaves waiting does no harm.
func TestCache[K, V string | int](t *testing.T, options CacheOptions, newCache func(capacity int, ttl time.Duration) Cache[K, V]) {
	t.Helper()
	var sample Cache[K, V]
	if err := inBubble(t, func() { sample = newCache(2, time.Hour) }); err != nil {
		t.Fatal(err)
	}
	if sample.Get == nil || sample.Set == nil && sample.SetWithTTL == nil {
		t.Fatal("a grader.Cache needs Get, and Set or SetWithTTL")
	}
	source := cache.Source{Language: cache.Go}
	if options.LRU {
		source.Place = "lru"
	}
	driver := function(func(calls io.Reader, results io.Writer) error {
		return inBubble(t, func() { drive(newCache, calls, results) })
	})
	fitted, err := cache.Fit(t.Context(), driver, cache.GivenPlan(sample.table(options), source), program.DefaultTimeout)
	if err != nil {
		t.Fatal("the cache has neither a capacity nor a ttl: set Capacity, LRU or TTL in its options")
	}
	target := &course.Target{Program: fitted}
	graded, err := target.Grade(t.Context(), course.Settings{Options: grade.Options{
		Lesson: fitted.Lesson(), Seed: cmp.Or(options.Seed, grade.DefaultSeed), Parallel: 1, Driver: suite.Driver,
	}})
	runSubtests(t, target, graded, err)
}

// table spells the calls as they stand in the user's test.
func (c Cache[K, V]) table(options CacheOptions) cache.Table {
	capacity, ttl := "100", "time.Hour"
	if options.Capacity || options.LRU {
		capacity = "{capacity}"
	}
	if options.TTL {
		ttl = "{seconds}*time.Second"
	}
	table := cache.Table{cache.New: "newCache(" + capacity + ", " + ttl + ")", cache.Keys: typeOf[K](), cache.Values: typeOf[V]()}
	add := func(call, code string, has bool) {
		if has {
			table[call] = "{cache}." + code
		}
	}
	add(cache.Set, "Set({key}, {value})", c.Set != nil)
	add(cache.SetWithTTL, "SetWithTTL({key}, {value}, {seconds}*time.Second)", c.SetWithTTL != nil)
	add(cache.Get, "Get({key})", true)
	add(cache.Peek, "Peek({key})", c.Peek != nil)
	add(cache.Delete, "Delete({key})", c.Delete != nil)
	add(cache.Has, "Has({key})", c.Has != nil)
	add(cache.Size, "Len()", c.Len != nil)
	return table
}

func typeOf[T string | int]() string {
	if _, isText := any(*new(T)).(string); isText {
		return cache.Text
	}
	return cache.Int
}

func parse[T string | int](field string) (parsed T) {
	_, _ = fmt.Sscan(strings.Trim(field, "_"), &parsed) // an empty field is the zero value
	return parsed
}

// inBubble runs a function on a faked clock, and returns its panic, if it has one.
func inBubble(t *testing.T, run func()) (err error) {
	// A bubble panics when it is left with a goroutine that waits, as a reaper does.
	defer func() { _ = recover() }()
	synctest.Test(t, func(*testing.T) {
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("%s\npanic: %v", panicSite(), cause)
			}
		}()
		run()
	})
	return err
}

// drive is a driver, as package cache describes one.
func drive[K, V string | int](newCache func(int, time.Duration) Cache[K, V], calls io.Reader, results io.Writer) {
	var c Cache[K, V]
	lines := bufio.NewScanner(calls)
	for number := 1; lines.Scan(); number++ {
		if number <= 2 {
			continue
		}
		fields := strings.Fields(lines.Text())
		call, length := fields[0], time.Duration(parse[int](fields[3]))
		pause := time.Millisecond
		if call == "wait" {
			pause *= length
		}
		time.Sleep(pause)
		synctest.Wait()
		if call == cache.New {
			c = newCache(parse[int](fields[1]), cmp.Or(length*time.Second, time.Hour))
		}
		fmt.Fprintln(results, cache.Mark+c.call(call, parse[K](fields[1]), parse[V](fields[2]), length*time.Second))
	}
}

func (c Cache[K, V]) call(name string, key K, value V, ttl time.Duration) (result string) {
	read := func(value V, found bool) string {
		if !found {
			return "-ok=false"
		}
		return "=" + strings.ReplaceAll(fmt.Sprint(value), "\n", " ")
	}
	switch name {
	case cache.Set:
		c.Set(key, value)
	case cache.SetWithTTL:
		c.SetWithTTL(key, value, ttl)
	case cache.Delete:
		c.Delete(key)
	case cache.Get:
		return read(c.Get(key))
	case cache.Peek:
		return read(c.Peek(key))
	case cache.Has:
		return "=" + strconv.FormatBool(c.Has(key))
	case cache.Size:
		return "=" + strconv.Itoa(c.Len())
	}
	return "."
}
