// Package proof holds the evidence that the grader is fair and thorough: programs written
// apart from the engine, and tests that grade them for real.
package proof

import (
	"context"
	"os"
	"path"
	"path/filepath"

	"github.com/mayfly-kv/mayfly/internal/grader/record"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
)

// Dir holds the programs, under the module's root.
const Dir = "testdata/programs"

// LessonOf returns the lesson that the program at a path under Dir solves: its folder's.
func LessonOf(file string) *lesson.Lesson { return lessons.Named(path.Base(path.Dir(file))) }

// Build builds source text as the command line would build the file, and keeps the text in dir.
func Build(ctx context.Context, dir, file, source string) (*record.Built, error) {
	entry := filepath.Join(dir, path.Base(file))
	if err := os.WriteFile(entry, []byte(source), 0o644); err != nil {
		return nil, err
	}
	return record.Build(ctx, toolchain.Source{Entry: entry, Alone: true})
}
