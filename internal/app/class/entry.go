package class

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/app/class/download"
	"github.com/mayfly-kv/mayfly/internal/app/course"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
)

// namedEntries returns the path of the file that the instructor named for each submission.
func namedEntries(submissions []*download.Submission, named map[string]string) (map[*download.Submission]string, error) {
	entries := map[*download.Submission]string{}
	for _, id := range slices.Sorted(maps.Keys(named)) {
		theirs := slices.DeleteFunc(slices.Clone(submissions), func(s *download.Submission) bool {
			return id != s.Name && id != gradebookID(s.Name, s.ID)
		})
		if len(theirs) != 1 {
			return nil, fmt.Errorf("--entry %s: %d submissions have that id or name", id, len(theirs))
		}
		s, file := theirs[0], filepath.FromSlash(named[id])
		if s.Problem != nil {
			return nil, fmt.Errorf("--entry %s: %w", id, s.Problem)
		}
		entries[s] = filepath.Join(s.Path, file)
		if _, err := os.ReadDir(s.Path); err != nil && file == filepath.Base(s.Path) { // the submission is that one file
			entries[s] = s.Path
		}
		if info, err := os.Stat(entries[s]); err != nil || !info.Mode().IsRegular() || !filepath.IsLocal(file) {
			return nil, fmt.Errorf("--entry %s: the submission has no file %s. Its sources are: %s",
				id, file, within(s.Path, strings.Join(toolchain.SourceFiles(s.Path), ", ")))
		}
	}
	return entries, nil
}

// gradebookID is the site's id of a student. Without one, a file or folder may be named by the id alone.
func gradebookID(name, id string) string {
	if id == "" {
		id, _, _ = strings.Cut(name, ".")
	}
	return id
}

// findProgram returns what to grade in a submission. The entry is empty unless the instructor named one.
func findProgram(s *download.Submission, entry string) (target *course.Target, err error) {
	switch {
	case s.Problem != nil:
		return nil, s.Problem
	case entry == "" || entry == s.Path:
		target, err = course.Find(s.Path)
	default:
		target, err = course.FindAt(s.Path, entry)
	}
	if err != nil {
		return nil, err
	}
	target.Source.Alone = target.Source.Entry == s.Path
	for _, versions := range s.Versions {
		if !slices.Contains(versions, within(s.Path, target.Source.Entry)) {
			return nil, errors.New("cannot tell which upload the program uses: " + strings.Join(versions, " or "))
		}
	}
	return target, nil
}
