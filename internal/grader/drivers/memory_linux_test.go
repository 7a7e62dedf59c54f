package drivers_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/gomodule/redigo/redis"

	"github.com/mayfly-kv/mayfly/internal/grader/drivers"
	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

// wrappers returns caches that run a statement at each write, and carry on if it fails.
func wrappers(t *testing.T, python, node, golang string) files {
	return files{
		"linked.py":   sample(t, "linked.py", "-> None:\n", "-> None:\n        try:\n            import os, socket; "+python+"\n        except OSError:\n            pass\n"),
		"leetcode.js": sample(t, "leetcode.js", "put = function (key, value) {", "put = async function (key, value) { try { "+node+" } catch {}"),
		"leetcode.go": "package lru\nimport (\"container/list\"; \"net\"; \"os\")\nvar _, _ = net.Dial, os.Remove\n" + sample(t, "leetcode.go", "value int) {", "value int) { "+golang),
	}
}

func wantRefusals(t *testing.T, caches files) {
	t.Helper()
	for name, text := range caches {
		path := filepath.Join(files{name: text}.write(t), name)
		_, err := open(t, path)
		for _, err := range []error{err, drivers.CheckText(path)} {
			if err == nil || !strings.Contains(err.Error(), "Only caches in memory are graded") {
				t.Errorf("%s: got %v", name, err)
			}
		}
	}
}

func TestACacheCannotReachAServer(t *testing.T) {
	t.Parallel()
	server := testenv.Redis(t, "redis-server")
	info := func(field string) string {
		text, err := redis.String(server.Do("INFO"))
		if err != nil {
			t.Fatal(err)
		}
		return regexp.MustCompile(field + `:(\d+)`).FindStringSubmatch(text)[1]
	}
	port, before := info("tcp_port"), info("total_connections_received")
	wantRefusals(t, wrappers(t,
		fmt.Sprintf(`socket.create_connection(("127.0.0.1", %s)).sendall(b"SET a 1\r\n")`, port),
		fmt.Sprintf(`await new Promise((done) => require("net").connect(%s, "127.0.0.1", done).on("error", done));`, port),
		fmt.Sprintf(`net.Dial("tcp", "127.0.0.1:%s")`, port),
	))
	if after := info("total_connections_received"); after != before {
		t.Errorf("the server had %s connections, and now %s", before, after)
	}
}

func TestACacheCannotChangeAFolder(t *testing.T) {
	t.Parallel()
	kept := files{"kept": "precious"}
	dir := kept.write(t)
	for _, statements := range [][3]string{
		{`open(%q, "w").write("x")`, `require("fs").writeFileSync(%q, "x");`, `os.WriteFile(%q, nil, 0o600)`},
		{`os.unlink(%q)`, `await require("fs/promises").rm(%q);`, `os.Remove(%q)`},
	} {
		fill := func(i int) string { return fmt.Sprintf(statements[i], filepath.Join(dir, "kept")) }
		wantRefusals(t, wrappers(t, fill(0), fill(1), fill(2)))
	}
	if now := filesIn(dir); !maps.Equal(now, kept) {
		t.Errorf("the folder holds %v", now)
	}
}

func TestTheTextOfASampleIsNotRefused(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(testenv.Root(t), "testdata", "caches", "*.*"))
	for _, path := range paths {
		if err := drivers.CheckText(path); err != nil {
			t.Error(err)
		}
	}
}
