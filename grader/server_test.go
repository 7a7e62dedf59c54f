package grader_test

import (
	"flag"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/gomodule/redigo/redis"

	"github.com/mayfly-kv/mayfly/grader"
	reference "github.com/mayfly-kv/mayfly/internal/app/serve"
	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

var seeds = flag.Uint64("seeds", 2, "how many times to grade each real server")

func passesUnderEachSeed(t *testing.T, program grader.Program) {
	if testing.Short() {
		t.Skip("it waits on the real clock")
	}
	t.Parallel()
	for seed := range *seeds {
		result, err := grader.Grade(t.Context(), program, grader.Options{Seed: seed + 1})
		if err != nil || !result.Passed || strings.Contains(result.Text, "it lacks") {
			t.Errorf("seed %d: %v\n%s", seed+1, err, result.Text)
		}
	}
}

func TestRedisPassesAndKeepsItsOwnKeys(t *testing.T) {
	conn := testenv.Redis(t, "redis-server")
	if _, err := conn.Do("MSET", "a", "mine", "p", "mine"); err != nil {
		t.Fatal(err)
	}
	passesUnderEachSeed(t, grader.Connect(conn.Address))
	values, _ := redis.Strings(conn.Do("MGET", "a", "p"))
	if keys, _ := redis.Strings(conn.Do("KEYS", "*")); len(keys) != 2 || fmt.Sprint(values) != "[mine mine]" {
		t.Errorf("the server now holds the keys %q, and the values %q", keys, values)
	}
	used, _ := redis.String(conn.Do("INFO", "commandstats"))
	for _, command := range []string{"flush", "config", "wait"} {
		if strings.Contains(used, "cmdstat_"+command) {
			t.Errorf("the server was sent %s", command)
		}
	}
}

func TestTheReferenceServerPasses(t *testing.T) {
	listener, err := reference.Listen("127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	go func() { _ = reference.Serve(t.Context(), listener, reference.Options{}) }()
	passesUnderEachSeed(t, grader.Connect(listener.Addr().String()))
}

func TestAWrongServerIsStartedAndNamed(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits on the real clock")
	}
	t.Parallel()
	python, port := testenv.Need(t, "python3", "apt-get install python3"), testenv.FreePort(t)
	wrong := grader.Server(port, python, filepath.Join(testenv.Root(t), "examples", "servers", "wrong.py"), "--port", strconv.Itoa(port))
	result, err := grader.Grade(t.Context(), wrong, grader.Options{})
	if err != nil || result.Passed || !strings.Contains(result.Text, "(keeps-old-deadline)") {
		t.Errorf("%v\n%s", err, result.Text)
	}
}
