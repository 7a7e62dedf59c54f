package course

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/app/wholefile"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
)

// Save writes each finding's script into dir as NAME.in, and the right output as NAME.out.
// For a cache it also writes a test. It replaces no file that holds something else, and returns the path of the first script.
func (t *Target) Save(dir string, graded *report.Report) (first string, err error) {
	for _, finding := range slices.Concat(graded.Findings, graded.Warnings) {
		// A case of the course's own has its files already, and may hold commands that Mayfly lacks.
		if finding.Right == "" {
			continue
		}
		path, err := savePair(filepath.Join(dir, nameOf(finding)), finding.Script, finding.Right)
		if err == nil && t.driven != nil {
			err = t.saveTest(dir, strings.TrimSuffix(filepath.Base(path), ".in"), finding)
		}
		if err != nil {
			return first, fmt.Errorf("cannot save the scripts: %w", err)
		}
		first = cmp.Or(first, path)
	}
	return first, nil
}

func (t *Target) saveTest(dir, name string, finding report.Finding) error {
	file, text, err := t.driven.Test(finding, name, dir)
	if old, _ := os.ReadFile(filepath.Join(dir, file)); err != nil || string(old) == text {
		return err
	}
	return wholefile.Create(wholefile.File{Path: filepath.Join(dir, file), Text: text})
}

func nameOf(finding report.Finding) string {
	if len(finding.Candidates) > 0 {
		return finding.Candidates[0]
	}
	return string(finding.Kind)
}

// savePair adds a number to a name that is taken by another pair.
func savePair(name, input, output string) (string, error) {
	for number := 1; ; number++ {
		path := name
		if number > 1 {
			path += "-" + strconv.Itoa(number)
		}
		if saved, err := WritePair(path, input, output); saved || err != nil {
			return path + ".in", err
		}
	}
}

// WritePair writes PATH.in and PATH.out, unless either is there and holds something else.
func WritePair(path, input, output string) (written bool, err error) {
	err = wholefile.Create(wholefile.File{Path: path + ".in", Text: input}, wholefile.File{Path: path + ".out", Text: output})
	if _, taken := errors.AsType[wholefile.TakenError](err); !taken {
		return err == nil, err
	}
	oldInput, _ := os.ReadFile(path + ".in") // what cannot be read is not this pair
	oldOutput, _ := os.ReadFile(path + ".out")
	return string(oldInput) == input && string(oldOutput) == output, nil
}
