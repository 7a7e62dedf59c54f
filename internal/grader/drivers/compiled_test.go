package drivers_test

import (
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/mayfly-kv/mayfly/internal/app/course"
	"github.com/mayfly-kv/mayfly/internal/grader/cache"
	"github.com/mayfly-kv/mayfly/internal/grader/disk"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/sandbox"
	"github.com/mayfly-kv/mayfly/internal/op"
	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

// compiledSample is a correct cache, and an edit that makes it wrong.
type compiledSample struct {
	// file is in testdata/caches, or else starts a folder of this package's testdata/compiled.txtar.
	file         string
	table        map[string]string
	right, wrong string
	quick        bool
}

// calling returns the table of a cache with methods put and get, changed by some pairs of a key and its value.
func calling(making string, pairs ...string) map[string]string {
	table := map[string]string{"new": making, "set": "{cache}.put({key}, {value})", "get": "{cache}.get({key})", "keys": "text", "values": "int"}
	for pair := range slices.Chunk(pairs, 2) {
		table[pair[0]] = pair[1]
	}
	maps.DeleteFunc(table, func(_, call string) bool { return call == "" })
	return table
}

var compiledSamples = []compiledSample{
	{
		file: "leetcode.java", table: calling("new LRUCache({capacity})", "keys", "int"),
		right: "nodes.size() == capacity", wrong: "nodes.size() > capacity", quick: true,
	},
	{
		file: "LinkedLruCache.java",
		table: calling("LinkedLruCache.<String, Integer>create({capacity})",
			"delete", "{cache}.remove({key})", "has", "{cache}.containsKey({key})", "size", "{cache}.size()"),
		right: "0.75f, true", wrong: "0.75f, false",
	},
	{
		file: "ExpiringCache.java",
		table: calling("new ExpiringCache<String, Integer>(Duration.ofSeconds({seconds}))",
			"set_with_ttl", "{cache}.put({key}, {value}, Duration.ofSeconds({seconds}))", "delete", "{cache}.invalidate({key})"),
		right: "entries.put(", wrong: "entries.putIfAbsent(",
	},
	{
		file: "ScheduledCache.java",
		table: calling("new ScheduledCache()", "set", "", "values", "text",
			"set_with_ttl", "{cache}.set({key}, {value}, {seconds}, TimeUnit.SECONDS)", "delete", "{cache}.delete({key})"),
		right: "values.put(", wrong: "if (!value.isEmpty()) values.put(",
	},
	{
		file: "ReapedCache.java", table: calling("new ReapedCache<Integer>({seconds})"),
		right: "values.put(", wrong: "values.putIfAbsent(",
	},
	{
		file: "leetcode.cpp", table: calling("LRUCache({capacity})", "keys", "int"),
		right: "nodes[key]->value = value;", wrong: "", quick: true,
	},
	{
		file: "generic_lru.hpp",
		table: calling("store::lru_cache<std::string, int>({capacity})",
			"delete", "{cache}.erase({key})", "has", "{cache}.exists({key})", "size", "{cache}.size()"),
		right: "> max_size_", wrong: "> max_size_ + 1",
	},
	{
		file: "timed.cpp",
		table: calling("TimedCache()", "set", "{cache}.set({key}, {value})", "values", "text",
			"set_with_ttl", "{cache}.set({key}, {value}, std::chrono::seconds({seconds}))", "delete", "{cache}.remove({key})"),
		right: "entries.erase(key)", wrong: "entries.count(key)",
	},
	{
		file: "reaped.cpp",
		table: calling("ReapedCache<std::string, int>({seconds})",
			"get", "[&] { int found{}; return {cache}.get({key}, found) ? std::optional(found) : std::nullopt; }()"),
		right: "entries[key] = {value, std::time(nullptr)};", wrong: "entries.insert({key, {value, std::time(nullptr)}});",
	},
	{
		file: "packages/app/cache/LruCache.java", table: calling("new LruCache<Integer>({capacity})", "size", "{cache}.size()"),
		right: "order.remove(key);", wrong: "if (order.contains(key)) return;",
	},
	{
		file: "inner/146. LRU cache.java", table: calling("new Solution().new LRUCache({capacity})", "keys", "int"),
		right: "> capacity", wrong: "> capacity + 1",
	},
	{
		file: "timer/TimerCache.java", table: calling("new TimerCache({milliseconds})", "keys", "int", "set", "{cache}.put((long) {key}, {value})", "get", "{cache}.get((long) {key})"),
		right: "entries.put(", wrong: "entries.putIfAbsent(",
	},
	{
		file: "delayed/DelayedCache.java", table: calling("new DelayedCache()", "set", "", "set_with_ttl", "{cache}.put({key}, {value}, {milliseconds})"),
		right: "entries.put(", wrong: "entries.putIfAbsent(",
	},
	{
		file: "split/include/cache.h",
		table: calling("app::Cache::create(std::chrono::minutes({minutes}))", "values", "text",
			"set", "{cache}->put(*new std::string({key}), {value})", "get", "{cache}->get({key})"),
		right: "keepsOld = false", wrong: "keepsOld = true",
	},
	{
		file: "sleeper/sleeper.cpp", table: calling("TtlCache(std::chrono::seconds({seconds}))", "keys", "int"),
		right: "entries.insert_or_assign(", wrong: "entries.emplace(",
	},
}

// place writes a sample's files into a new folder, and returns the path of its own.
func (s compiledSample) place(t *testing.T) string {
	t.Helper()
	if filepath.Ext(s.file) == ".java" {
		testenv.Need(t, "javac", "apt-get install default-jdk-headless")
	} else {
		testenv.Need(t, "c++", "apt-get install g++")
	}
	if !s.quick || testing.Short() {
		testenv.Slow(t)
	}
	dir := t.TempDir()
	archive, err := txtar.ParseFile(filepath.Join("testdata", "compiled.txtar"))
	if err == nil && strings.Contains(s.file, "/") {
		err = txtar.Write(archive, dir)
	} else if err == nil {
		err = disk.CopyFile(filepath.Join(testenv.Root(t), "testdata", "caches", s.file), filepath.Join(dir, s.file))
	}
	if err != nil {
		t.Fatal(err)
	}
	return filepath.Join(dir, s.file)
}

func editSource(t *testing.T, path, from, to string) (undo func()) {
	t.Helper()
	text := disk.ReadSource(path)
	write := func(text string) {
		if err := disk.WriteFile(path, []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	if !strings.Contains(text, from) {
		t.Fatalf("%s lacks %q", path, from)
	}
	write(strings.Replace(text, from, to, 1))
	return func() { write(text) }
}

func gradeWith(t *testing.T, path string, settings course.Settings) (*course.Target, *report.Report, error) {
	t.Helper()
	target, err := course.Find(path)
	if err != nil {
		t.Fatal(err)
	}
	settings.Seed = 1
	graded, err := target.Grade(t.Context(), settings)
	return target, graded, err
}

func gradeSource(t *testing.T, path string, verdict report.Status) (*course.Target, *report.Report) {
	t.Helper()
	target, graded, err := gradeWith(t, path, course.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	if graded.Verdict != verdict {
		t.Fatalf("the verdict is %s: %+v", graded.Verdict, graded.Findings)
	}
	return target, graded
}

func TestCompiledCachesPass(t *testing.T) {
	for _, sample := range compiledSamples {
		t.Run(sample.file, func(t *testing.T) {
			t.Parallel()
			if _, graded := gradeSource(t, sample.place(t), report.Pass); !maps.Equal(graded.Cache, sample.table) {
				t.Errorf("the table is\n%s\nand not\n%s", cache.Table(graded.Cache), cache.Table(sample.table))
			}
		})
	}
}

func TestSavedCompiledTestsFailUntilTheMending(t *testing.T) {
	testenv.Slow(t)
	for _, sample := range compiledSamples {
		t.Run(sample.file, func(t *testing.T) {
			t.Parallel()
			testenv.Need(t, "sh", "https://gitforwindows.org/")
			path, dir := sample.place(t), t.TempDir()
			mend := editSource(t, path, sample.right, sample.wrong)
			target, graded := gradeSource(t, path, report.Fail)
			graded.Findings, graded.Warnings = graded.Findings[:1], nil
			if _, err := target.Save(dir, graded); err != nil {
				t.Fatal(err)
			}
			saved, _ := filepath.Glob(filepath.Join(dir, "*[tT]est.[jc]*"))
			if len(saved) != 1 {
				t.Fatalf("the saved tests are %q", saved)
			}
			command := strings.TrimPrefix(strings.Split(disk.ReadSource(saved[0]), "\n")[1], "//")
			run := func() (string, error) {
				shell := exec.CommandContext(t.Context(), "sh", "-c", command)
				shell.Dir = dir
				output, err := shell.CombinedOutput()
				return string(output), err
			}
			if output, err := run(); err == nil || !strings.Contains(output, "got ") {
				t.Fatalf("before the mending: %v\n%s", err, output)
			}
			mend()
			if output, err := run(); err != nil {
				t.Errorf("after the mending: %v\n%s", err, output)
			}
		})
	}
}

// Each of these edits shows only as the faked clock moves.
func TestCompiledCachesThatExpireWronglyFail(t *testing.T) {
	for _, sample := range []compiledSample{
		{file: "ExpiringCache.java", right: "plus(ttl)", wrong: "plus(defaultTtl)"},
		{file: "ScheduledCache.java", right: "removal.cancel(false)", wrong: "removal.isDone()"},
		{file: "ReapedCache.java", right: "reaper.start();", wrong: ""},
		{file: "timed.cpp", right: " || found->second.time <= Clock::now()", wrong: ""},
		{file: "reaped.cpp", right: ">= ttl", wrong: ">= ttl / 2"},
	} {
		t.Run(sample.file, func(t *testing.T) {
			t.Parallel()
			path := sample.place(t)
			editSource(t, path, sample.right, sample.wrong)
			if _, graded := gradeSource(t, path, report.Fail); !graded.Findings[0].Ops.Has(op.Wait) {
				t.Errorf("the finding has no wait:\n%s", graded.Findings[0].Example)
			}
		})
	}
}

func TestCompiledCrashesHaveTheirPlace(t *testing.T) {
	for _, sample := range []compiledSample{
		{file: "leetcode.java", right: "remove(tail.prev);", wrong: "tail.next.key++;"},
		{file: "leetcode.cpp", right: "delete oldest;", wrong: "tail->next->key++;"},
	} {
		t.Run(sample.file, func(t *testing.T) {
			t.Parallel()
			path := sample.place(t)
			editSource(t, path, sample.right, sample.wrong)
			before, _, _ := strings.Cut(disk.ReadSource(path), sample.wrong)
			_, graded := gradeSource(t, path, report.Fail)
			found := graded.Findings[0]
			if found.Kind != report.KindCrash || len(found.Code) == 0 || found.Code[0].File != sample.file || found.Code[0].Line != 1+strings.Count(before, "\n") {
				t.Errorf("the finding is %+v", found)
			}
		})
	}
}

func TestWrongJavaCachesHaveTheirPlace(t *testing.T) {
	testenv.Slow(t)
	for _, sample := range []compiledSample{
		{file: "leetcode.java", right: "nodes.size() == capacity", wrong: "nodes.size() > capacity"},
		{file: "ReapedCache.java", right: "values.put(", wrong: "values.putIfAbsent("},
		{file: "packages/app/cache/LruCache.java", right: "order.remove(key);", wrong: "if (order.contains(key)) return;"},
	} {
		t.Run(sample.file, func(t *testing.T) {
			t.Parallel()
			path := sample.place(t)
			editSource(t, path, sample.right, sample.wrong)
			_, graded := gradeSource(t, path, report.Fail)
			wantPlace(t, graded, filepath.Base(path), sample.wrong)
		})
	}
}

func TestAWrongJavaCacheHasItsPlaceInASandbox(t *testing.T) {
	testenv.NeedIsolation(t)
	isolating, err := sandbox.New(t.Context(), sandbox.DefaultMemory)
	if err != nil {
		t.Fatal(err)
	}
	const wrong = "nodes.size() > capacity"
	path := compiledSample{file: "leetcode.java"}.place(t)
	editSource(t, path, "nodes.size() == capacity", wrong)
	_, graded, err := gradeWith(t, path, course.Settings{Sandbox: isolating})
	if err != nil || graded.Verdict != report.Fail {
		t.Fatalf("got %+v, %v", graded, err)
	}
	wantPlace(t, graded, "leetcode.java", wrong)
}

// wantPlace checks that one of the first finding's places quotes some code.
func wantPlace(t *testing.T, graded *report.Report, file, code string) {
	t.Helper()
	places := graded.Findings[0].Code
	if !slices.ContainsFunc(places, func(place report.Place) bool {
		return place.File == file && strings.Contains(strings.Join(place.Excerpt, "\n"), code)
	}) {
		t.Errorf("no place holds %q: %+v", code, places)
	}
}

func TestCompiledCachesPassInASandbox(t *testing.T) {
	testenv.NeedIsolation(t)
	isolating, err := sandbox.New(t.Context(), sandbox.DefaultMemory)
	if err != nil {
		t.Fatal(err)
	}
	for _, sample := range []compiledSample{{file: "packages/app/cache/LruCache.java"}, {file: "reaped.cpp"}} {
		t.Run(sample.file, func(t *testing.T) {
			t.Parallel()
			if _, graded, err := gradeWith(t, sample.place(t), course.Settings{Sandbox: isolating}); err != nil || graded.Verdict != report.Pass {
				t.Errorf("got %+v, %v", graded, err)
			}
		})
	}
}

func TestAnUnfakedWaitFailsNoCache(t *testing.T) {
	for _, sample := range []compiledSample{
		{file: "ReapedCache.java", right: "Thread.sleep(1000);", wrong: "synchronized (this) { wait(60_000); }"},
		{file: "sleeper/sleeper.cpp", right: "std::this_thread::sleep_for(5s);", wrong: "timespec minute{60}; nanosleep(&minute, nullptr);"},
	} {
		t.Run(sample.file, func(t *testing.T) {
			t.Parallel()
			path := sample.place(t)
			editSource(t, path, sample.right, sample.wrong)
			if _, _, err := gradeWith(t, path, course.Settings{}); err == nil || !strings.Contains(err.Error(), "cannot fake") {
				t.Errorf("the error is %v", err)
			}
		})
	}
}
