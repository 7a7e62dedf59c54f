package cache_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/grader/cache"
)

// outlineOf reads Python signatures, the constructor's first. A parameter that ends in = is optional.
func outlineOf(signatures ...string) (o cache.Outline) {
	for i, signature := range signatures {
		name, params, _ := strings.Cut(strings.TrimSuffix(signature, ")"), "(")
		function := cache.Function{Name: name, Form: name + "($*)"}
		for word := range strings.FieldsSeq(params) {
			param := cache.Param{Name: word}
			if name, optional := strings.CutSuffix(word, "="); optional {
				param = cache.Param{Name: name, Optional: true, Named: true, Form: word + "$1"}
			}
			function.Params = append(function.Params, param)
		}
		if i == 0 {
			o.Name, o.Makers = name, []cache.Function{function}
		} else {
			function.Form = "{cache}." + function.Form
			o.Methods = append(o.Methods, function)
		}
	}
	return o
}

func guess(signatures ...string) (cache.Plan, error) {
	return cache.Guess(outlineOf(signatures...), cache.Source{Language: cache.Python})
}

func TestAConstructorIsGivenWhatItsNamesAskFor(t *testing.T) {
	for signature, want := range map[string]string{
		"Cache(n)":                               "Cache({capacity})",
		"Cache(ttl_ms maxEntries=)":              "Cache({milliseconds}, maxEntries={capacity})",
		"Cache(name= default_ttl_minutes=)":      "Cache(default_ttl_minutes={minutes})",
		"Cache(max_size= max_items=)":            "Cache(max_items={capacity})",
		"Cache(capacity max_bytes=)":             "Cache({capacity})",
		"Cache(cleanup_interval time_to_live)":   "Cache(5, {seconds})",
		"Cache(cleanup_interval)":                "Cache({seconds})",
		"Cache(size= on_evict= expires_in_sec=)": "Cache(size={capacity}, expires_in_sec={seconds})",
	} {
		if plan, err := guess(signature, "put(key value)", "get(key)"); err != nil || plan.Table[cache.New] != want {
			t.Errorf("%s: got %q, %v", signature, plan.Table[cache.New], err)
		}
	}
}

func TestOnlyCallsWithAKnownPurposeAreMade(t *testing.T) {
	plan, err := guess("Cache(size)", "clear()", "flush(key)", "remove(node)", "_has(key)", "get_cached_value(key default=)", "set(key value ttl=)", "count()")
	const want = `[cache]
new = "Cache({capacity})"
set = "{cache}.set({key}, {value})"
set_with_ttl = "{cache}.set({key}, {value}, ttl={seconds})"
get = "{cache}.get_cached_value({key})"
size = "{cache}.count()"
keys = "text"
values = "int"
`
	if err != nil || plan.Table.String() != want {
		t.Errorf("got %v\n%s", err, plan.Table)
	}
}

func TestWhatCannotBeGuessedComesWithItsTable(t *testing.T) {
	_, err := guess("Cache(backend capacity)", "put(key value)", "get(key)")
	if _, unclear := errors.AsType[*cache.UnclearError](err); !unclear || !strings.Contains(err.Error(), `new = "Cache(…, {capacity})"`) {
		t.Errorf("got %v", err)
	}
}

func TestOtherKindsOfCacheAreNotCovered(t *testing.T) {
	for _, signature := range []string{"LFUCache(capacity)", "Cache(max_bytes)"} {
		if _, err := guess(signature, "put(key value)", "get(key)"); err == nil || !strings.Contains(err.Error(), "does not cover") {
			t.Errorf("%s: got %v", signature, err)
		}
	}
}

func TestAMakersNamePicksThatMaker(t *testing.T) {
	o := outlineOf("New(size)", "put(key value)", "get(key)")
	o.Makers = append(o.Makers, outlineOf("NewLRU(size)").Makers...)
	if found := cache.Named([]cache.Outline{o}, "newlru"); len(found) != 1 || len(found[0].Makers) != 1 || found[0].Makers[0].Name != "NewLRU" {
		t.Errorf("got %+v", found)
	}
}
