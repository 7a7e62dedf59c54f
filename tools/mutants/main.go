// Command mutants measures the grader on real programs: the correct ones under many seeds,
// the wrong ones from the table of edits, and mechanical mutants. docs/evidence.md has the method.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

// run is one run of the tool, from the module's root.
type run struct {
	seeds, combinations uint64
	only                *regexp.Regexp
	verbose             bool

	mu       sync.Mutex // guards problems, the tallies of each part, and standard output
	problems int
}

func main() {
	var r run
	flag.Uint64Var(&r.seeds, "seeds", 50, "grade each correct program under this many seeds")
	flag.Uint64Var(&r.combinations, "combinations", 100, "try this many settings of lru/switches.py")
	flag.BoolVar(&r.verbose, "v", false, "list the findings on each mutant")
	parts := flag.String("parts", "correct,wrong,mutants", "the parts to run")
	flag.Func("only", "grade only the programs whose names match this `regexp`", func(text string) (err error) {
		r.only, err = regexp.Compile(text)
		return err
	})
	flag.Parse()
	if err := r.all(strings.Split(*parts, ",")); err != nil {
		fmt.Fprintln(os.Stderr, "mutants:", err)
		os.Exit(2)
	}
	if r.problems > 0 {
		fmt.Printf("FAIL: %d problems\n", r.problems)
		os.Exit(1)
	}
}

func (r *run) all(names []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	parts := map[string]func(context.Context) error{"correct": r.correct, "wrong": r.wrong, "mutants": r.mutants}
	if i := slices.IndexFunc(names, func(name string) bool { return parts[name] == nil }); i >= 0 {
		return fmt.Errorf("no part is named %q: the parts are correct, wrong and mutants", names[i])
	}
	for _, name := range names {
		began := time.Now()
		if err := parts[name](ctx); err != nil {
			return err
		}
		fmt.Printf("(%s)\n\n", time.Since(began).Round(time.Second))
	}
	return nil
}

func (r *run) skips(name string) bool { return r.only != nil && !r.only.MatchString(name) }

// problem must be called with mu held.
func (r *run) problem(name string, lines ...string) {
	r.problems++
	fmt.Printf("PROBLEM %s\n  %s\n", name, strings.TrimSpace(strings.Join(lines, "\n  ")))
}

// each does the job for every item, one per core at a time, and stops at the first error.
func each[T any](ctx context.Context, items []T, job func(context.Context, T) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, item := range items {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			return job(ctx, item)
		})
	}
	return group.Wait()
}
