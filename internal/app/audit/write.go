package audit

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/app/course"
	"github.com/mayfly-kv/mayfly/internal/app/wholefile"
	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
)

// NewCase is a pair of files that Write made.
type NewCase struct {
	// Path lacks the .in or .out.
	Path string `json:"path"`
	// Catches are the mistakes that it is the first to fail.
	Catches []string `json:"catches"`
	// Needs is what it asks beyond the lesson's required commands. Keep it only if the course demands that.
	Needs []string `json:"needs"`
}

// Write adds to dir a few fair cases that fail the wrong programs which passed the audit.
// It replaces no case.
func (r *Report) Write(ctx context.Context, dir string) error {
	cases, left := closeHoles(ctx, r.lesson, r.passing)
	if err := ctx.Err(); err != nil {
		return err
	}
	for _, s := range left {
		if s == (suspect{variant: s.variant.Mistake.Typical()}) {
			r.Unclosed = append(r.Unclosed, s.variant.Mistake.ID)
		}
	}
	passing := slices.Clone(r.passing)
	for _, c := range cases {
		written := NewCase{Catches: []string{}, Needs: append([]string{}, r.lesson.Lacks(c.commands, nil)...)}
		if strings.Contains(c.expected, "\n-WRONGTYPE") || strings.Contains(c.expected, "\n-ERR") {
			written.Needs = append(written.Needs, "Redis's error texts")
		}
		passing = slices.DeleteFunc(passing, func(s suspect) bool {
			failed := s.fails(c)
			if id := s.variant.Mistake.ID; failed && !slices.Contains(written.Catches, id) {
				written.Catches = append(written.Catches, id)
			}
			return failed
		})
		if len(written.Catches) == 0 {
			continue
		}
		prefix := r.lesson.String() + "-"
		if len(written.Needs) > 0 {
			prefix += "optional-"
		}
		var err error
		if written.Path, err = save(filepath.Join(dir, prefix), c); err != nil {
			return err
		}
		r.Written = append(r.Written, written)
	}
	if len(r.Written) == 0 {
		return nil
	}
	return r.keepCRs(filepath.Join(dir, ".gitattributes"))
}

// attributes keep git from stripping the CRs from the expected output.
const attributes = "*.in -text\n*.out -text\n"

// keepCRs puts the attributes at the end of the file, since the last rule that matches wins.
func (r *Report) keepCRs(path string) error {
	old, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	text := string(old)
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	if strings.HasSuffix("\n"+strings.ReplaceAll(text, "\r", ""), "\n"+attributes) {
		return nil
	}
	r.attributesFile = path
	return wholefile.ReplaceText(path, text+attributes)
}

// save writes a case under the first number that is free, or that already holds this very case.
func save(prefix string, c *testCase) (string, error) {
	input, output := c.commands.String(), catalog.Model{}.Output(c.lesson, c.commands)
	for number := 1; ; number++ {
		path := prefix + strconv.Itoa(number)
		if written, err := course.WritePair(path, input, output); written || err != nil {
			return path, err
		}
	}
}
