package drivers

import (
	"slices"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/grader/cache"
)

func TestCompiledOutlines(t *testing.T) {
	for _, c := range []struct{ source, making, writing string }{
		{`class Cache { /* Cache(long x) { */ String s = "}"; char c = '{'; @Inject(name = "a") Cache(int cap) {} void put(int k, int v) {} int get(int k) {} }`,
			"new Cache({capacity})", "{cache}.put({key}, {value})"},
		{`class Util { static final class Cache<K extends Comparable<K>, V> { Cache(int maxSize, long ttl, final TimeUnit unit) {} <T> void set(K key, T v) {} V get(K key) {} } }`,
			"new Util.Cache<String, Integer>({capacity}, {seconds}, TimeUnit.SECONDS)", "{cache}.set({key}, {value})"},
		{`class Cache { private Cache() {} private static void set(int a, int b) {} static void put(String key, byte[] data) {} static byte[] get(String key) {} }`,
			"", "Cache.put({key}, {value}.getBytes())"},
		{`interface Cache<K, V> { static <A, B> Cache<A, B> of(int capacity) {} void put(K key, V value); V get(K key); }`,
			"Cache.<String, Integer>of({capacity})", "{cache}.put({key}, {value})"},
		{"#define OPEN \\\r\n {\r\n#pragma once\r\nstruct Cache { Cache(unsigned int n = 1 << 10) : a{n}, set(n, 1'000) {} void put(int, int); int get(int); };",
			"Cache({capacity})", "{cache}.put({key}, {value})"},
		{"#pragma once\nnamespace a::b { template <class V, std::size_t N> class Cache final { void set(int, V); public: void put(int k, V v); V *get(int k); }; }",
			"a::b::Cache<int, 4>()", "{cache}.put({key}, {value})"},
		{"#pragma once\ntemplate <class K> struct Base { virtual void put(K key, int v) = 0; int get(K key); };" +
			"class Cache:public Base<int> { public: Cache(const Cache &) = delete; ~Cache(); Cache(std::function<void(int, int)> f = nullptr, size_t capacity = 8); void put(int key, int v); };",
			"Cache(nullptr, {capacity})", "{cache}.put({key}, {value})"},
		{"#pragma once\nclass Cache { Cache(); public: static Cache &instance(); void put(std::string_view key, const char *v); bool tryGet(std::string key, std::string *out); };",
			"&Cache::instance()", "{cache}->put({key}, {value})"},
	} {
		outline, language := javaOutline, cache.Java
		if strings.HasPrefix(c.source, "#") {
			outline, language = cppOutline, cache.CPP
		}
		classes := classesIn(c.source, language == cache.Java)
		i := slices.IndexFunc(classes, func(c *class) bool { return c.name == "Cache" })
		if i < 0 {
			t.Errorf("no cache in %s", c.source)
			continue
		}
		plan, err := cache.Guess(outline(classes[i], classes), cache.Source{Language: language})
		if err != nil || plan.Table[cache.New] != c.making || plan.Table[cache.Set] != c.writing {
			t.Errorf("%s\ngives %v\n%s", c.source, err, plan.Table)
		}
	}
}

func TestASourceThatIsCutShortIsStillRead(t *testing.T) {
	const source = `template <class K, int N = (1 > 2)> class A : public A<K> { public: using K = K *; A(K a, = 1, ...) : b{a} {} static A<K> get(K &k) const; record B(int c) {} };`
	for end := range len(source) {
		for _, isJava := range []bool{true, false} {
			classes := classesIn(source[:end], isJava)
			for _, c := range classes {
				if javaOutline(c, classes).IsCache() || cppOutline(c, classes).IsCache() {
					t.Errorf("%s holds a cache", source[:end])
				}
			}
		}
	}
}

func TestTheClockIsFakedOnlyInCode(t *testing.T) {
	got := fakeCPPClock("#include <thread>\nputs(\"time\"); // time\nstd::time(0);")
	if want := "#include <thread>\nputs(\"time\"); // time\nstd::faked_time(0);"; got != want {
		t.Errorf("got %q", got)
	}
	got = fakeJavaClock("say(\"Instant.now()\", System\n.nanoTime(), new Timer());", classesIn("class Timer {}", true))
	if want := "say(\"Instant.now()\", mayflydriver.Faked\n.nanoTime(), new Timer());"; got != want {
		t.Errorf("got %q", got)
	}
}
