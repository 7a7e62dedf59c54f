package drivers_test

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/disk"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

// fault is a sample with one slip, and the mistake or the kind of finding that it must get.
type fault struct {
	want, name string
	edit       []string
}

var faults = []fault{
	{"read-no-touch", "linked.py", []string{"        self.remove(node)\n        self.insert(node)\n", ""}},
	{"evicts-late", "timed.py", []string{">= self.max_size", "> self.max_size"}},
	{"mru", "timed.py", []string{"last=False", "last=True"}},
	{"overwrite-evicts", "timed.py", []string{"            del self.entries[key]\n        elif", "            self.entries.move_to_end(key)\n        if"}},
	{"never-expires", "timed.py", []string{"<= self.clock()", "<= 0"}},
	{"falsy-is-missing", "timed.py", []string{"self.entries[key][0]", "self.entries[key][0] or default"}},
	{"overwrite-no-touch", "linked.py", []string{"-> None:\n", "-> None:\n        if key in self.nodes:\n            self.nodes[key].value = value\n            return\n"}},
	{"unexplained", "linked.py", []string{"-> None:\n", "-> None:\n        if key in self.nodes and self.nodes[key].value == value:\n            return\n"}},
	{"unexplained", "timed.py", []string{"(ttl or self.ttl)", "(ttl or self.ttl) * 3600"}},
	{"never-evicts", "linked.py", []string{"== self.capacity", "< 0"}},
	{"crash", "linked.py", []string{"        self.head.next.prev = node\n", ""}},
	{"overwrite-no-touch", "leetcode.js", []string{"value) {\n  this.map.delete(key);", "value) {"}},
	{"evicts-early", "leetcode.js", []string{"> this.capacity", ">= this.capacity"}},
	{"overwrite-keeps-value", "leetcode.js", []string{"value) {\n", "value) {\n  value = this.map.get(key) ?? value;\n"}},
	{"old-timer-fires", "timers.js", []string{"      remove(key);\n", ""}},
	{"read-no-touch", "stamped.ts", []string{"entry.used = performance.now();", ""}},
	{"read-no-touch", "leetcode.go", []string{"this.order.MoveToFront(item)", ""}},
	{"never-expires", "pokecache.go", []string{"go c.reapLoop(interval)", "go c.reapLoop(interval * 100000)"}},
}

func TestEveryMistakeThatOnlyACacheMakesHasAFault(t *testing.T) {
	for _, mistake := range catalog.Mistakes(nil) {
		isShared := slices.ContainsFunc(lessons.All, func(l *lesson.Lesson) bool { return slices.Contains(catalog.Mistakes(l), mistake) })
		if !isShared && !slices.ContainsFunc(faults, func(f fault) bool { return f.want == mistake.ID }) {
			t.Errorf("no fault makes the mistake %s", mistake.ID)
		}
	}
}

func TestAFaultIsNamed(t *testing.T) {
	for i, f := range faults {
		t.Run(f.name+"/"+f.want, func(t *testing.T) {
			t.Parallel()
			if i%4 != 0 {
				testenv.Slow(t)
			}
			_, graded := gradeFile(t, filepath.Join(files{f.name: sample(t, f.name, f.edit...)}.write(t), f.name), true)
			if len(graded.Findings) != 1 {
				t.Fatal(text(graded))
			}
			found := graded.Findings[0]
			if !slices.Contains(append(found.Candidates, string(found.Kind)), f.want) || found.Example == "" || len(found.Code) == 0 || found.Code[0].File != f.name {
				t.Error(text(graded))
			}
		})
	}
}

func TestASavedTestFailsUntilTheCacheIsMended(t *testing.T) {
	runners := map[string][]string{".py": {"python3"}, ".js": {"node"}, ".go": {"go", "test", "leetcode.go"}}
	for _, f := range faults {
		extension := filepath.Ext(f.name)
		if runners[extension] == nil || f.name == "pokecache.go" {
			continue
		}
		t.Run(f.name+"/"+f.want, func(t *testing.T) {
			t.Parallel()
			if f.want != "read-no-touch" {
				testenv.Slow(t)
			}
			head := map[string]string{".go": "package lru\nimport \"container/list\"\n"}[extension]
			dir := files{f.name: head + sample(t, f.name, f.edit...)}.write(t)
			driven, graded := gradeFile(t, filepath.Join(dir, f.name), false)
			file, saved, err := driven.Test(graded.Findings[0], f.want, dir)
			if err != nil || disk.WriteFile(filepath.Join(dir, file), []byte(saved)) != nil {
				t.Fatal(err)
			}
			run := func() (string, error) {
				command := exec.CommandContext(t.Context(), runners[extension][0], slices.Concat(runners[extension][1:], []string{file})...)
				command.Dir = dir
				out, err := command.CombinedOutput()
				return string(out), err
			}
			if out, err := run(); err == nil || strings.Contains(strings.ToLower(saved), "mayfly") {
				t.Errorf("it passes, or needs Mayfly:\n%s\n%s", saved, out)
			}
			if err := disk.WriteFile(filepath.Join(dir, f.name), []byte(head+sample(t, f.name))); err != nil {
				t.Fatal(err)
			}
			if out, err := run(); err != nil {
				t.Errorf("it fails once the cache is mended:\n%s\n%s", saved, out)
			}
		})
	}
}
