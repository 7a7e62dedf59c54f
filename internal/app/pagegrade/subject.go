package pagegrade

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/cache"
	"github.com/mayfly-kv/mayfly/internal/grader/grade"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
)

// Undriven says why a cache gets no verdict, and what the learner can do about it.
type Undriven struct {
	// Reason is empty if the learner has only to pick one of the Caches.
	Reason string `json:"reason"`
	// Output is what the cache printed, if anything.
	Output string `json:"output,omitempty"`
	// Table is there if a correction of it may help.
	Table  map[string]string `json:"table,omitempty"`
	Caches []string          `json:"caches,omitempty"`
}

func (u *Undriven) Error() string { return cmp.Or(u.Reason, "the file holds several caches") }

// subject is a program that is ready to run: the learner's own, or a cache behind its driver.
type subject struct {
	traceable
	sandboxed *Program
	options   grade.Options
	// caches names those in the file, if it has several.
	caches []string
}

type traceable interface {
	program.Program
	trace.Recorder
}

// open tells a cache from a program that reads commands as the terminal does, and fits a table to it.
func open(ctx context.Context, settings Settings, sandbox Sandbox, allCold bool) (*subject, error) {
	options, err := settings.Options()
	if err != nil {
		return nil, err
	}
	sandboxed := func(driven bool) *subject {
		p := &Program{settings: settings, sandbox: sandbox, driven: driven, allCold: allCold, warm: map[string]program.Observation{}}
		return &subject{traceable: p, sandboxed: p, options: options}
	}
	code := strings.Join(program.CodeLines(settings.Source), "\n")
	asked := options.Lesson != nil && options.Lesson.Cache != nil || options.Lesson == nil && len(settings.Table) > 0
	seems := options.Lesson == nil && (cache.MayBeIn(settings.File, code) || cache.IsNamedIn(code)) && !cache.HasLoop(code)
	if !asked && !seems {
		return sandboxed(false), nil
	}
	s := sandboxed(true)
	err = s.drive(ctx, settings)
	// What only looked like a cache may be a store that lacks its loop.
	if errors.Is(err, cache.ErrNotFound) && !asked && !cache.IsNamedIn(code) {
		return sandboxed(false), nil
	}
	return s, s.explain(err, settings)
}

func (s *subject) drive(ctx context.Context, settings Settings) (err error) {
	wanted, limit := cache.Wanted{File: settings.File}, program.LimitOrDefault(s.options.Timeout)
	if len(settings.Table) > 0 {
		if wanted.Table, err = cache.ParseTable(settings.Table); err != nil {
			return &cache.UnclearError{Reason: "the table cannot be used: " + strings.TrimPrefix(err.Error(), "[cache] ") + ".", Table: settings.Table}
		}
	}
	source := cache.Source{Language: cache.JavaScript, Place: settings.File, Text: settings.Source}
	if settings.Language == cache.Python.Name {
		source.Language = cache.Python
	}
	outlines, err := wanted.Survey(ctx, s.sandboxed, source.Language, source.Text, limit)
	if err != nil {
		return err
	}
	if names := cache.NamesOf(cache.Likeliest(outlines)); len(names) > 1 {
		if s.caches = names; wanted.Table == nil && !slices.Contains(names, settings.Cache) {
			return &Undriven{Caches: names}
		}
		wanted.Name = settings.Cache
	}
	plan, err := wanted.Plan(outlines, source)
	if err != nil {
		return err
	}
	fitted, err := cache.Fit(ctx, s.sandboxed, plan, limit)
	if err == nil {
		s.traceable, s.options.Lesson = fitted, fitted.Lesson()
	}
	return err
}

// explain words an error for the page, which has no flags and no mayfly.toml.
func (s *subject) explain(err error, settings Settings) error {
	if unclear, ok := errors.AsType[*cache.UnclearError](err); ok {
		return &Undriven{Reason: unclear.Reason, Output: unclear.Output, Table: unclear.Draft(), Caches: s.caches}
	}
	switch err.(type) { //nolint:errorlint // neither is wrapped
	case nil, *Undriven, *cache.LoadError:
		return err
	}
	reason, output, _ := strings.Cut(err.Error(), "\n")
	return &Undriven{Reason: reason, Output: output, Table: settings.Table, Caches: s.caches}
}
