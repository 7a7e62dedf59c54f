package record

import (
	"context"
	"fmt"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
)

// Backtrace implements trace.Backtracer. Only Rust needs it: a panic names one line, which may be
// the standard library's, and the frames below it have no lines without one more build.
func (b *Built) Backtrace(ctx context.Context, script string, limit time.Duration) (program.Observation, error) {
	if b.Source.Language.Name != "rust" {
		return program.Observation{}, fmt.Errorf("%w: it has no more frames to print", trace.ErrUnavailable)
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.backtracing == nil {
		built, err := b.RustWithLineTables(ctx)
		if err != nil {
			return program.Observation{}, err
		}
		b.backtracing = built
	}
	return b.backtracing.Run(ctx, script, limit)
}
