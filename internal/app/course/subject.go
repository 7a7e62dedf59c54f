package course

import (
	"context"
	"errors"

	"github.com/mayfly-kv/mayfly/internal/grader/cache"
	"github.com/mayfly-kv/mayfly/internal/grader/drivers"
	"github.com/mayfly-kv/mayfly/internal/grader/grade"
	"github.com/mayfly-kv/mayfly/internal/grader/process"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/record"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/sandbox"
	"github.com/mayfly-kv/mayfly/internal/grader/server"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
)

// Subject is a target that is ready to run.
type Subject struct {
	// Program is what a grade runs.
	Program program.Program

	target *Target
	// cell is nil unless the subject is isolated.
	cell *sandbox.Cell
	// built is nil until Mayfly has built the source itself.
	built  *record.Built
	server *server.Server
	driven *drivers.Driven
	// alone is the server, if Mayfly can start it anew.
	alone *server.Alone
}

// Open builds the target, and starts it if it is a server. Unstarted tells whether an error is the program's fault.
// A nil sandbox runs it with the user's rights.
func (t *Target) Open(ctx context.Context, options grade.Options, sandbox *sandbox.Sandbox) (*Subject, error) {
	s := &Subject{target: t, Program: t.Program}
	err := s.isolate(sandbox)
	isCache, asked := t.isCache(options)
	if err == nil && isCache && t.Program == nil {
		// What only looked like a cache may be a store that lacks its loop.
		if err = s.openCache(ctx, options); errors.Is(err, cache.ErrNotFound) && !asked && !isCalledCache(t.Source.Entry) {
			err = nil
		}
	}
	switch {
	case err != nil, s.driven != nil:
	case t.Serving != nil:
		err = s.openServer(ctx, options)
	case t.Program == nil:
		err = s.openProcess(ctx, options)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// openProcess readies a program that reads its standard input. If it turns out to listen on a port, the target becomes a server.
func (s *Subject) openProcess(ctx context.Context, options grade.Options) (err error) {
	t := s.target
	var started *process.Process
	if t.Command != nil {
		started, err = toolchain.CommandIn(ctx, s.cell, t.Command, "")
		s.Program = started
	} else if err = s.build(ctx); err == nil {
		s.Program, started = s.built, s.built.Process
	}
	// A course's own cases, and a simulated clock, are for standard input.
	asServer, unfit := serverOptions(options)
	if err != nil || unfit != nil || !asServer.Lesson.RealClock || t.Course != nil || options.PairsOnly {
		return err
	}
	if port := server.Listens(ctx, started, program.LimitOrDefault(options.Timeout)); port != 0 {
		t.Serving = &Serving{Port: port}
		return s.openServer(ctx, asServer)
	}
	return nil
}

// Unstarted returns the report on a program that did not build or start, or nil if an error of Open is not its fault.
func Unstarted(options grade.Options, err error) *report.Report {
	if failure, ok := errors.AsType[*toolchain.BuildError](err); ok {
		return grade.BuildFailure(options, failure.Message)
	}
	if failure, ok := errors.AsType[*server.StartError](err); ok {
		return grade.StartFailure(options, failure.Quirk)
	}
	return nil
}

func (s *Subject) build(ctx context.Context) (err error) {
	source := s.target.Source
	source.Entry, source.Cell = s.target.Entry(), s.cell
	if s.target.Serving != nil {
		source.Root = s.target.Serving.root
	}
	s.built, err = record.Build(ctx, source)
	return err
}

// Followed returns the program that runs one script from an empty store. If its source can be built,
// it is a trace.Recorder too. It is nil for a server that is not Mayfly's to start.
func (s *Subject) Followed(ctx context.Context) program.Program {
	if s.driven != nil {
		return s.driven
	}
	if s.built == nil && s.target.Entry() != "" && !s.target.Serving.passesPort() {
		_ = s.build(ctx) // a command or a script may need more than Mayfly's own way of building gives it
	}
	switch {
	case s.alone != nil && s.built != nil:
		return s.alone.Traced(s.built)
	case s.alone != nil:
		return s.alone
	case s.server != nil:
		return nil
	case s.built != nil:
		return s.built
	}
	return s.Program
}

// Close stops all that was started, and removes what was built.
func (s *Subject) Close() {
	if s.server != nil {
		s.server.Close()
	}
	if s.built != nil {
		_ = s.built.Close() // what is left is in the system's temporary folder
	}
	if s.driven != nil {
		_ = s.driven.Close() // as above
	}
	s.cell.Close()
}
