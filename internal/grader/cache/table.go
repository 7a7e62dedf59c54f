// Package cache makes a cache class into a program that the grader can run. It starts no process.
//
// One Table of expressions in the cache's own language does it all. Guess writes a table from the names
// in an Outline of the source. Package drivers builds a driver from it. Fit then tries the driver, to
// confirm each guess and to measure what no name tells, and returns the Cache to grade. That spells the
// findings as code, from the same table.
package cache

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/op"
	"github.com/mayfly-kv/mayfly/internal/script"
)

// Table holds the expressions that drive a cache, by the keys of [cache] in a mayfly.toml.
type Table map[string]string

// The keys of a Table. Keys and Values say whether those are Text or Int, and the others hold calls.
const (
	New        = "new"
	Set        = "set"
	SetWithTTL = "set_with_ttl"
	Get        = "get"
	Delete     = "delete"
	Has        = "has"
	Peek       = "peek"
	Size       = "size"
	Keys       = "keys"
	Values     = "values"
	Text       = "text"
	Int        = "int"
)

// Calls lists the keys of the calls, in the order in which a table shows them.
var Calls = []string{New, Set, SetWithTTL, Get, Delete, Has, Peek, Size}

var callOf = map[op.Kind]string{op.Limit: New, op.Set: Set, op.Get: Get, op.Delete: Delete, op.Exists: Has, op.Peek: Peek, op.Count: Size}

// units holds the milliseconds that each placeholder of a ttl counts in.
var units = map[string]int64{"{milliseconds}": 1, "{seconds}": op.Second, "{minutes}": 60 * op.Second, "{hours}": 3600 * op.Second}

var (
	placeholder = regexp.MustCompile(`\{[a-z_]+\}`)
	anyUnit     = regexp.MustCompile(`\{(milliseconds|seconds|minutes|hours)\}`)
)

// takes holds the placeholders that each call must have, and then those that it may, beside {cache}.
var takes = map[string][2][]string{
	New: {nil, {"{capacity}", "a ttl"}}, Set: {{"{key}", "{value}"}}, SetWithTTL: {{"{key}", "{value}", "a ttl"}},
	Get: {{"{key}"}}, Delete: {{"{key}"}}, Has: {{"{key}"}}, Peek: {{"{key}"}}, Size: {},
}

// ParseTable checks the [cache] table of a mayfly.toml.
func ParseTable(written map[string]string) (Table, error) {
	t := Table{}
	for key, text := range written {
		if text = strings.TrimSpace(text); text != "" {
			t[strings.ToLower(key)] = text
		}
	}
	if anyUnit.MatchString(t[Set]) && t[SetWithTTL] == "" {
		t[SetWithTTL] = t[Set]
		delete(t, Set)
	}
	for _, key := range slices.Sorted(maps.Keys(t)) {
		if err := t.check(key); err != nil {
			return nil, fmt.Errorf("[cache] %s: %w", script.Excerpt(key), err)
		}
	}
	if t[Get] == "" || t[Set]+t[SetWithTTL] == "" {
		return nil, errors.New(`[cache] needs both set and get, as in get = "{cache}.get({key})"`)
	}
	return t, nil
}

func (t Table) check(key string) error {
	text := t[key]
	wanted, isCall := takes[key]
	switch {
	case key == Keys || key == Values:
		if t[key] = strings.ToLower(text); t[key] != Text && t[key] != Int {
			return fmt.Errorf("it is %q or %q", Text, Int)
		}
		return nil
	case !isCall:
		return fmt.Errorf("unknown key: the keys are %s, %s and %s", strings.Join(Calls, ", "), Keys, Values)
	case strings.ContainsAny(text, "\r\n"):
		return errors.New("a call takes one line")
	case key != New && t[New] == "" && strings.Contains(text, "{cache}"):
		return errors.New("{cache} stands for what new makes, and there is no new")
	case len(slices.Compact(anyUnit.FindAllString(text, -1))) > 1:
		return errors.New("a call gives its ttl in one unit")
	}
	used := placeholder.FindAllString(text, -1)
	for i, name := range used {
		if units[name] != 0 {
			used[i] = "a ttl"
		}
		if !slices.Contains(slices.Concat(wanted[0], wanted[1]), used[i]) && (name != "{cache}" || key == New) {
			return fmt.Errorf("%s has no meaning here. A ttl is {seconds}, {milliseconds}, {minutes} or {hours}, and new may have {capacity}", name)
		}
	}
	for _, name := range wanted[0] {
		if !slices.Contains(used, name) {
			return errors.New("it needs " + strings.Replace(name, "a ttl", "a ttl, such as {seconds}", 1))
		}
	}
	return nil
}

// String spells the table as a mayfly.toml holds it.
func (t Table) String() string {
	return "[cache]\n" + t.rows(append(slices.Clip(Calls), Keys, Values)) + "\n"
}

func (t Table) rows(keys []string) string {
	var rows []string
	for _, key := range keys {
		if value, found := t[key]; found {
			rows = append(rows, key+" = "+strconv.Quote(value))
		}
	}
	return strings.Join(rows, "\n")
}

// unit returns the milliseconds that a call counts its ttl in, or 0 if it takes none.
func (t Table) unit(call string) int64 { return units[anyUnit.FindString(t[call])] }

// Expression returns a call as a driver makes it: of the variables mayfly_cache, mayfly_capacity,
// mayfly_time, mayfly_key and mayfly_value. It is empty if the table lacks the call.
func (t Table) Expression(call string) string {
	return placeholder.ReplaceAllStringFunc(anyUnit.ReplaceAllString(t[call], "{time}"), func(name string) string {
		return "mayfly_" + strings.Trim(name, "{}")
	})
}

// NumberKeys reports whether the keys are numbers. By default they are text.
func (t Table) NumberKeys() bool { return t[Keys] == Int }

// TextValues reports whether the values are text. By default they are numbers.
func (t Table) TextValues() bool { return t[Values] == Text }

// UnclearError says that Mayfly could not work out how to drive a cache.
type UnclearError struct {
	Reason string
	// Table is as far as it got.
	Table Table
	// Output is what the cache or its compiler printed, if anything.
	Output string
}

func (e *UnclearError) Error() string {
	text := e.Reason
	if e.Output != "" {
		text += "\n\n" + strings.Trim(e.Output, "\r\n")
	}
	return text + "\n\nIf Mayfly calls it wrongly, put this table in a mayfly.toml beside it, and correct it:\n\n" + strings.TrimSuffix(e.Draft().String(), "\n")
}

// Draft returns the table for the user to correct.
func (e *UnclearError) Draft() Table {
	if len(e.Table) > 0 {
		return e.Table
	}
	return Table{New: "Cache({capacity}, {seconds})", Set: "{cache}.set({key}, {value})", Get: "{cache}.get({key})"}
}

// NotCovered returns the error for a cache of a kind that the lesson does not judge.
func NotCovered(name, how string) error {
	return fmt.Errorf("%s %s, which Mayfly does not cover. It grades caches that count their keys and evict the oldest", name, how)
}
