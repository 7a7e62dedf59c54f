package grader_test

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/gomodule/redigo/redis"

	"github.com/mayfly-kv/mayfly/grader"
	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

func TestARedisThatIsNearlyFullLosesNoKey(t *testing.T) {
	conn := testenv.Redis(t, "redis-server")
	do := func(command string, args ...any) any {
		reply, err := conn.Do(command, args...)
		if err != nil {
			t.Fatal(err)
		}
		return reply
	}
	const keys = 5000
	for i := range keys {
		do("SET", i, "mine")
	}
	info, _ := redis.String(do("INFO", "memory"), nil)
	used, _ := strconv.Atoi(regexp.MustCompile(`used_memory:(\d+)`).FindStringSubmatch(info)[1])
	do("CONFIG", "SET", "maxmemory-policy", "allkeys-lru")
	do("CONFIG", "SET", "maxmemory", used+200_000)

	for _, says := range []string{"maxmemory", "ask INFO"} {
		if _, err := grader.Grade(t.Context(), grader.Connect(conn.Address), grader.Options{}); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("the error is %v", err)
		}
		if left := do("DBSIZE"); left != int64(keys) {
			t.Errorf("%d keys are left", left)
		}
		do("ACL", "SETUSER", "default", "-info")
	}
}
