package server

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/record"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
)

// Traced is a server whose source Mayfly has built. It implements trace.Recorder.
type Traced struct {
	*Alone
	built *record.Built
}

// Traced returns the server with the build of its source.
func (a *Alone) Traced(built *record.Built) *Traced { return &Traced{a, built} }

// Sources implements trace.Recorder.
func (t *Traced) Sources() map[string]string { return t.built.Sources() }

// Cost implements trace.Slow.
func (t *Traced) Cost(text string) time.Duration {
	const start = 150 * time.Millisecond
	if t.simulated {
		return start
	}
	commands, _ := dialect.RESP.Parse(text) // Record reports one that cannot be read
	return start + time.Duration(commands.Duration())*time.Millisecond
}

// Record implements trace.Recorder. One life of the server serves all the first inputs that extend each other.
func (t *Traced) Record(ctx context.Context, inputs []string, limit time.Duration, options trace.Options) ([]trace.Run, error) {
	count := 1
	for count < len(inputs) && strings.HasPrefix(inputs[count], inputs[count-1]) {
		count++
	}
	byLine, err := t.watch(ctx, inputs[count-1], limit, options)
	if err != nil {
		return nil, err
	}
	runs := make([]trace.Run, count)
	for i := range runs {
		// A run ends at the first command that gets no reply.
		runs[i] = byLine[min(strings.Count(inputs[i], "\n"), len(byLine)-1)]
	}
	return runs, nil
}

// watch returns the run before a script's first line, and after each one.
func (t *Traced) watch(ctx context.Context, text string, limit time.Duration, options trace.Options) ([]trace.Run, error) {
	watched, err := t.built.Watch(ctx, options)
	if err != nil {
		return nil, err
	}
	defer watched.Close()
	s := t.server
	plain := s.host.Options
	s.host.Process, s.host.Builds = watched.Process, false
	_, err = t.follow(ctx, text, limit, watched.Snapshot)
	if s.host.Options = plain; err != nil {
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("%w: %w", trace.ErrUnavailable, err))
	}
	return watched.Runs(ctx)
}
