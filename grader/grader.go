// Package grader grades a key/value store on one of Mayfly's lessons, from a Go test:
//
//	func TestExpiry(t *testing.T) {
//		grader.Test(t, grader.Command("python3", "main.py"), grader.Options{Lesson: "ttl"})
//	}
//
// or a cache of your own, with no program around it:
//
//	func TestLRU(t *testing.T) {
//		grader.TestCache(t, grader.CacheOptions{LRU: true}, func(capacity int, _ time.Duration) grader.Cache[string, int] {
//			c := New[string, int](capacity)
//			return grader.Cache[string, int]{Set: c.Put, Get: c.Get, Len: c.Len}
//		})
//	}
//
// The program runs with the test's own rights: this is no sandbox.
package grader

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/app/course"
	"github.com/mayfly-kv/mayfly/internal/grader/grade"
	"github.com/mayfly-kv/mayfly/internal/grader/render"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/suite"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
)

// Options say how to grade. The zero value grades as `mayfly grade` does.
type Options struct {
	// Lesson is "ttl", "expiry" or "lru". If empty, it is found by trying the program.
	Lesson engine.Lesson
	// Seed picks the generated scripts. If 0, it is 1.
	Seed uint64
	// Timeout limits each run of the program. If 0, it is 5 seconds.
	Timeout time.Duration
	// Require holds optional commands that must be present, such as "DEL", and readings, such as "ties=first-created".
	Require []string
	// Cases names a folder of .txtar cases and .in/.out pairs to run beside the lesson's own.
	Cases string
}

// Test grades a program, with a subtest for each check. Findings are short, unless go test has -v.
func Test(t *testing.T, program Program, options Options) {
	t.Helper()
	graded, err := run(t.Context(), program, options)
	runSubtests(t, program.target, graded, err)
}

func runSubtests(t *testing.T, target *course.Target, graded *report.Report, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(render.Inert(err.Error()))
	}
	style := render.Style{Folder: target.Folder(), Verbose: testing.Verbose()}
	failures := render.FailureTexts(graded, style)
	for _, check := range graded.Checks {
		t.Run(check.Name, func(t *testing.T) {
			t.Helper()
			switch check.Status {
			case report.Skip:
				t.Skip(render.Inert(check.Reason))
			case report.Fail:
				t.Error(failures[check.Name])
				if style.Verbose && check.Log != "" {
					t.Log("testscript's log:\n" + render.Inert(check.Log))
				}
			}
		})
	}
	t.Log(render.Summary(graded, style))
}

// Result is the outcome of Grade.
type Result struct {
	Passed bool
	// Score says how much of the assignment is done, from 0 to 1.
	Score    float64
	Checks   []Check
	Findings []Finding
	// Text is the report as `mayfly grade` prints it.
	Text string
}

// Check is the result of one case.
type Check struct {
	Name string
	// Status is "pass", "fail" or "skip".
	Status string
	Rule   string
	// Reason says why the check, or a part of it, was not run.
	Reason string
}

// Finding is one thing that is wrong with a program. Its fields are those of the JSON report.
type Finding struct {
	// Kind is "mistake", "unexplained", "missing" or a fault, such as "crash".
	Kind string
	// Candidates holds the ids of the mistakes that explain it equally well, as `mayfly explain` lists them.
	Candidates []string
	Message    string
	// Script makes the program go wrong.
	Script string
	// Line is the line of Script, from 1, that got the first wrong reply, or 0.
	Line int
	// Expected is the right reply to that line, and Got what the program printed.
	Expected, Got string
	// Why says why Expected is right. Diverges is the line after which the program's store is first
	// seen to be wrong, and Contrast a nearby script that the program gets right.
	Why      string
	Diverges int
	Contrast string
	// Code holds up to three places in the program's source to look at, the likeliest first.
	Code []Place
}

// Place is a few lines of a program's source.
type Place struct {
	// File is named from the folder of the program's entry point.
	File string
	// Line and End count from 1, and span at most three lines.
	Line, End int
	// Function is empty outside any function, or if it is not known.
	Function string
	// Proven is set if a small edit within these lines mends the finding.
	Proven bool
}

// Grade is Test for use outside a test. An error means that the grading could not be done.
func Grade(ctx context.Context, program Program, options Options) (Result, error) {
	graded, err := run(ctx, program, options)
	if err != nil {
		return Result{}, err
	}
	var text strings.Builder
	err = render.Text(&text, graded, render.Style{Folder: program.target.Folder()})
	result := Result{Passed: graded.Verdict == report.Pass, Score: graded.Score, Text: text.String()}
	for _, c := range graded.Checks {
		result.Checks = append(result.Checks, Check{c.Name, string(c.Status), c.Rule, c.Reason})
	}
	for _, finding := range graded.Findings {
		var code []Place
		for _, place := range finding.Code {
			code = append(code, Place{place.File, place.Line, place.End, place.Function, place.Proven})
		}
		result.Findings = append(result.Findings, Finding{
			Kind: string(finding.Kind), Candidates: finding.Candidates, Message: finding.Message,
			Script: finding.Script, Line: finding.Line, Expected: finding.Expected, Got: finding.Got,
			Why: finding.Why, Diverges: finding.Diverges, Contrast: finding.Contrast, Code: code,
		})
	}
	return result, err
}

func run(ctx context.Context, program Program, options Options) (*report.Report, error) {
	if program.target == nil {
		return nil, errors.New("no program: make one with grader.Command or grader.Func, or for a server with grader.Server or grader.Connect")
	}
	l, err := lessons.Find(string(options.Lesson))
	if err != nil {
		return nil, err
	}
	var cases course.Cases
	if options.Cases != "" {
		if cases, err = course.ReadCases(options.Cases); err != nil {
			return nil, err
		}
	}
	return program.target.Grade(ctx, course.Settings{Options: grade.Options{
		Lesson: l, Seed: cmp.Or(options.Seed, grade.DefaultSeed), Timeout: options.Timeout,
		Parallel: program.parallel, Require: options.Require, Cases: cases.Archives, Pairs: cases.Pairs, Driver: suite.Driver,
	}})
}
