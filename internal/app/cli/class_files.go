package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/app/class"
	"github.com/mayfly-kv/mayfly/internal/app/course"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
)

// checkNothingIsLost refuses an output that would replace an input or an edit. It writes nothing.
func (c *classCommand) checkNothingIsLost(source, rules string) error {
	inputs := slices.Concat([]string{source, rules, c.gradebookFile}, course.CaseFiles(c.cases), toolchain.CodeFiles(source))
	if printed, err := os.Stdout.Stat(); err == nil && printed.Mode().IsRegular() {
		for _, path := range append(inputs, c.page) {
			if info, err := os.Stat(path); err == nil && os.SameFile(info, printed) {
				return fmt.Errorf("the output goes to %s, which this run uses. A shell empties the file after > at once, so restore it and name another", path)
			}
		}
	}
	if c.feedback != "" && (sameFile(c.feedback, source) || isInSubmission(c.feedback, source) || isSubmission(c.feedback, source)) {
		return fmt.Errorf("cannot write --feedback %s: this run reads it", c.feedback)
	}
	switch {
	case c.page == "":
		return nil
	case slices.ContainsFunc(inputs, func(input string) bool { return sameFile(input, c.page) }):
		return fmt.Errorf("cannot write --html %s: this run reads it", c.page)
	case isInSubmission(c.page, source) && !sameFile(filepath.Dir(c.page), c.feedback):
		return fmt.Errorf("cannot write --html %s: it would lie in a submission", c.page)
	}
	return c.checkPageIsUnedited()
}

func (c *classCommand) checkPageIsUnedited() error {
	if !class.MayReplace(c.page) {
		return fmt.Errorf("cannot write --html %s: it is there already, and is no unedited page of Mayfly's. Move it, or name another", c.page)
	}
	return nil
}

func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// isInSubmission reports whether path lies in one of the folders inside source.
func isInSubmission(path, source string) bool {
	path, _ = filepath.Abs(path)
	for dir := filepath.Dir(path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if sameFile(filepath.Dir(dir), source) {
			return true
		}
	}
	return false
}

// isSubmission tells a student's folder in source from one that an earlier run filled with pages.
func isSubmission(dir, source string) bool {
	dir, _ = filepath.Abs(dir)
	files := toolchain.ProjectFiles(dir)
	isPage := func(path string) bool { return strings.HasSuffix(path, ".html") && class.MayReplace(path) }
	return sameFile(filepath.Dir(dir), source) && len(files) > 0 && !slices.ContainsFunc(files, isPage)
}

// checkWritable refuses now what would otherwise fail only after the whole class is graded.
func (c *classCommand) checkWritable() error {
	if c.feedback != "" {
		if err := errors.Join(os.MkdirAll(c.feedback, 0o777), tryWriting(c.feedback)); err != nil {
			return fmt.Errorf("cannot write --feedback %s: %w", c.feedback, err)
		}
	}
	if info, err := os.Stat(c.page); c.page == "" || err == nil && !info.Mode().IsRegular() {
		return nil // a pipe needs no room in its folder
	}
	if err := tryWriting(filepath.Dir(c.page)); err != nil {
		return fmt.Errorf("cannot write --html %s: %w", c.page, err)
	}
	return nil
}

func tryWriting(dir string) error {
	trial, err := os.CreateTemp(dir, ".mayfly-")
	if err != nil {
		return err
	}
	return errors.Join(trial.Close(), os.Remove(trial.Name()))
}
