package audit

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grade/catalog"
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
// It replaces no file.
func (r *Report) Write(ctx context.Context, dir string) error {
	cases, left := closeHoles(ctx, r.Lesson, r.passing)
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
		written := NewCase{Catches: []string{}, Needs: append([]string{}, c.commands.Needs(r.Lesson)...)}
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
		prefix := string(r.Lesson) + "-"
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
	// Without this, git strips the CRs from the expected output.
	if err := create(filepath.Join(dir, ".gitattributes"), "*.in -text\n*.out -text\n"); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}

// save writes a case under the first number that is free, or that already holds this very case.
func save(prefix string, c *testCase) (string, error) {
	if err := os.MkdirAll(filepath.Dir(prefix), 0o755); err != nil {
		return "", err
	}
	input, output := c.commands.String(), catalog.Model{}.Output(c.lesson, c.commands)
	for number := 1; ; number++ {
		path := prefix + strconv.Itoa(number)
		oldInput, inErr := os.ReadFile(path + ".in")
		oldOutput, outErr := os.ReadFile(path + ".out")
		if string(oldInput) == input && string(oldOutput) == output {
			return path, nil
		} else if inErr != nil && outErr != nil {
			return path, errors.Join(create(path+".in", input), create(path+".out", output))
		}
	}
}

func create(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = fmt.Fprint(file, text)
	return errors.Join(err, file.Close())
}
