package course

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/mayfly-kv/mayfly/internal/app/wholefile"
	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/match"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
	"github.com/mayfly-kv/mayfly/internal/script/scored"
)

// Save writes each finding's script into dir as NAME.in, and the right output as NAME.out.
// It replaces no file that holds something else, and returns the path of the first script.
func Save(dir string, graded *report.Report) (first string, err error) {
	l := lessons.Named(graded.Lesson)
	for _, finding := range slices.Concat(graded.Findings, graded.Warnings) {
		commands, unreadable := scored.Parse(finding.Script)
		// A case of the course's own has its files already, and may hold commands that Mayfly lacks.
		if l == nil || unreadable != nil || len(commands) == 0 || finding.Why == "" && len(finding.Checks) > 0 && finding.Kind == report.KindUnexplained {
			continue
		}
		path, err := savePair(filepath.Join(dir, nameOf(finding)), finding.Script, rightOutput(l, commands, graded.Readings, finding))
		if err != nil {
			return first, fmt.Errorf("cannot save the scripts: %w", err)
		}
		first = cmp.Or(first, path)
	}
	return first, nil
}

func nameOf(finding report.Finding) string {
	if len(finding.Candidates) > 0 {
		return finding.Candidates[0]
	}
	return string(finding.Kind)
}

// rightOutput takes the program's own legal readings, so that it prints these very bytes once it is mended.
func rightOutput(l *lesson.Lesson, commands scored.Script, readings map[string]string, finding report.Finding) string {
	model := catalog.Model{Readings: lesson.ReadingsOf(readings)}
	model, _ = match.Read(l, commands, finding.Output, false).Following(model, max(finding.Line-1, 0))
	return model.Output(l, commands)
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
