package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/grade"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
	"github.com/mayfly-kv/mayfly/internal/testkit/proof"
)

// mutated lists the solutions that are quick to build and to start.
var mutated = []string{
	"ttl/scan.py", "ttl/heap.py", "ttl/map.js", "ttl/linked.c", "ttl/sorted.go",
	"lru/stamps.py", "lru/ordered.py", "lru/array.c",
}

// present lists the optional commands of each mutated solution that has any.
var present = map[string][]string{"lru/stamps.py": {"all"}, "lru/array.c": {"DEL", "INCR", "EXPIRE", "TTL"}}

// mutantTimeout keeps the many endless loops cheap.
const mutantTimeout = time.Second

// The outcomes of a caught mutant. That of a survivor is its class.
const (
	named       = "named"
	fault       = "fault"
	unexplained = "unexplained"
	unlisted    = "unclassified"
)

var columns = []string{named, fault, unexplained, equivalent, legal, unscored, absent, unlisted}

func mutantsOf(root, file string) ([]mutant, error) {
	source, err := os.ReadFile(filepath.Join(root, proof.Dir, file))
	return mutate(file, string(source)), err
}

// mutants grades every mutant that builds, and prints a row for each solution.
func (r *run) mutants(ctx context.Context) error {
	classes, err := readSurvivors(survivorsFile)
	if err != nil {
		return err
	}
	var rows strings.Builder
	total := map[string]int{}
	for _, file := range mutated {
		tally, err := r.mutantsOfFile(ctx, file, classes)
		if err != nil {
			return err
		}
		for outcome, n := range tally {
			total[outcome] += n
		}
		rows.WriteString(row("`"+file+"`", tally))
	}
	fmt.Printf("| Solution | mutants | caught | %s |\n|---|%s\n%s%s",
		strings.Join(columns, " | "), strings.Repeat("--:|", len(columns)+2), &rows, row("All", total))
	return nil
}

func row(name string, tally map[string]int) string {
	cells, all := "", 0
	for _, outcome := range columns {
		cells += fmt.Sprintf(" %d |", tally[outcome])
		all += tally[outcome]
	}
	return fmt.Sprintf("| %s | %d | %d |%s\n", name, all, tally[named]+tally[fault]+tally[unexplained], cells)
}

func (r *run) mutantsOfFile(ctx context.Context, file string, classes map[string]string) (map[string]int, error) {
	mutants, err := mutantsOf(".", file)
	mutants = slices.DeleteFunc(mutants, func(m mutant) bool { return r.skips(m.key()) })
	if err != nil || len(mutants) == 0 {
		return nil, err
	}
	original, done, err := proof.Solution{File: file}.Build(ctx, ".")
	if err != nil {
		return nil, err
	}
	defer done()
	tally := map[string]int{}
	return tally, each(ctx, mutants, func(ctx context.Context, m mutant) error {
		v, err := try(ctx, m, original, classes[m.key()])
		if _, broken := errors.AsType[*toolchain.BuildError](err); broken {
			return nil
		}
		if err != nil {
			return fmt.Errorf("%s: %w", m.key(), err)
		}
		r.mu.Lock()
		defer r.mu.Unlock()
		tally[v.outcome]++
		if v.problem != "" {
			r.problem(m.key(), v.problem, proof.Describe(v.graded))
		} else if r.verbose {
			fmt.Printf("%s %s\n%s", v.outcome, m.key(), proof.Describe(v.graded))
		}
		return nil
	})
}

type verdict struct {
	graded           *report.Report
	outcome, problem string
}

// try grades one mutant. Its class is empty unless it is listed as a survivor.
func try(ctx context.Context, m mutant, original program.Program, class string) (v verdict, err error) {
	dir, err := os.MkdirTemp("", "mayfly-mutant-")
	if err != nil {
		return v, err
	}
	defer os.RemoveAll(dir)
	subject, err := proof.Build(ctx, dir, m.file, m.source)
	if err != nil {
		return v, err
	}
	defer subject.Close()
	options := grade.Options{Lesson: proof.LessonOf(m.file), Seed: 1, Timeout: mutantTimeout}
	if class != "" {
		options.Timeout = program.DefaultTimeout
	}
	if v.graded, err = grade.Grade(ctx, subject, options); err != nil {
		return v, err
	}
	if v.graded.Verdict == report.Fail {
		return caught(ctx, v.graded, subject, original, class)
	}
	if class == absent {
		options.Require = present[m.file]
		strict, err := grade.Grade(ctx, subject, options)
		if v.outcome = absent; err == nil && strict.Verdict == report.Pass {
			v.problem = "is listed as absent, but passes when its commands are required"
		}
		return v, err
	}
	same, err := sameReplies(ctx, options.Lesson, subject, original)
	v.outcome = class
	switch {
	case class == "":
		v.outcome = unlisted
		v.problem = fmt.Sprintf("passed, and is not in %s (same replies as the original to random scripts: %t)", survivorsFile, same)
	case class == equivalent && !same:
		v.problem = "is listed as equivalent, but answers a random script differently"
	}
	return v, err
}

func caught(ctx context.Context, graded *report.Report, subject, original program.Program, class string) (v verdict, err error) {
	v = verdict{graded: graded, outcome: fault}
	if has(graded, report.KindMistake) {
		v.outcome = named
	} else if has(graded, report.KindUnexplained) {
		v.outcome = unexplained
	}
	if class != "" {
		v.problem = "is listed as " + class + ", but failed"
		return v, nil
	}
	// A catch counts only if its script really tells the mutant from the original.
	v.problem, err = proof.Unproven(ctx, graded.Findings[0], subject, original, proof.MaxScriptLines, 2*mutantTimeout)
	return v, err
}
