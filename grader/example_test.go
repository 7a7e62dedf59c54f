package grader_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/mayfly-kv/mayfly/grader"
)

// serve is a learner's answer to the ttl lesson. Its PUT forgets to clear an old deadline.
func serve(stdin io.Reader, stdout io.Writer) error {
	now, values, deadlines := 0, map[string]string{}, map[string]int{}
	reap := func(keys ...string) (removed int) {
		for _, key := range keys {
			if deadline, ok := deadlines[key]; ok && now >= deadline {
				delete(values, key)
				delete(deadlines, key)
				removed++
			}
		}
		return removed
	}
	var out strings.Builder
	for lines := bufio.NewScanner(stdin); lines.Scan(); {
		args := append(strings.Fields(lines.Text()), "")
		key := args[1]
		if args[0] != "NOW" {
			reap(key)
		}
		value, live := values[key]
		deadline, expires := deadlines[key]
		switch {
		case args[0] == "NOW":
			now, _ = strconv.Atoi(key)
			out.WriteString("OK\n")
		case args[0] == "PUT":
			values[key] = args[2]
			if ttl, err := strconv.Atoi(args[3]); err == nil {
				deadlines[key] = now + ttl
			}
			out.WriteString("OK\n")
		case args[0] == "EXPIRE-COUNT":
			fmt.Fprintln(&out, reap(slices.Collect(maps.Keys(values))...))
		case args[0] == "LIST":
			reap(slices.Collect(maps.Keys(values))...)
			for _, key := range slices.Sorted(maps.Keys(values)) {
				fmt.Fprintf(&out, "%s=%s\n", key, values[key])
			}
		case !live:
			out.WriteString("<nil>\n")
		case args[0] == "GET":
			fmt.Fprintln(&out, value)
		case expires:
			fmt.Fprintln(&out, deadline-now)
		default:
			out.WriteString("-1\n")
		}
	}
	_, err := io.WriteString(stdout, out.String())
	return err
}

// In a test, call grader.Test(t, program, options) instead: it makes a subtest of each check.
func Example() {
	result, err := grader.Grade(context.Background(), grader.Func(serve), grader.Options{Lesson: "ttl"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Passed, result.Findings[0].Candidates)
	// Output: false [keeps-old-deadline]
}
