package cache_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/grader/cache"
)

func TestATableIsReadAsItIsTyped(t *testing.T) {
	table, err := cache.ParseTable(map[string]string{
		"New": " Store() ", "SET": "{cache}.put({key}, {value}, {minutes})", "get": "{cache}[{key}]", "peek": "", "keys": "INT",
	})
	want := cache.Table{cache.New: "Store()", cache.SetWithTTL: "{cache}.put({key}, {value}, {minutes})", cache.Get: "{cache}[{key}]", cache.Keys: cache.Int}
	if err != nil || !maps.Equal(table, want) {
		t.Errorf("got %v, %v", table, err)
	}
}

func TestABadTableIsToldItsFault(t *testing.T) {
	for want, change := range map[string][2]string{
		"needs both set and get":       {"get", ""},
		"get: it needs {key}":          {"get", "{cache}.get()"},
		"{ttl} has no meaning here":    {"new", "Store({ttl})"},
		"{value} has no meaning here":  {"has", "{cache}.has({key}, {value})"},
		"clear: unknown key":           {"clear", "{cache}.clear()"},
		`keys: it is "text" or "int"`:  {"keys", "bytes"},
		"a call takes one line":        {"size", "{cache}\n.size"},
		"there is no new":              {"new", ""},
		"gives its ttl in one unit":    {"new", "Store({seconds}, {minutes})"},
		"it needs a ttl, such as {sec": {"set_with_ttl", "{cache}.put({key}, {value})"},
	} {
		written := map[string]string{"new": "Store()", "set": "{cache}.put({key}, {value})", "get": "{cache}.get({key})", change[0]: change[1]}
		if _, err := cache.ParseTable(written); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", change, err, want)
		}
	}
}
