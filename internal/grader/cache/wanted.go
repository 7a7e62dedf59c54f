package cache

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/script"
)

// Wanted says which of a file's caches to drive.
type Wanted struct {
	File string
	// Name picks one of several. Table, if set, is a user's, and nothing is guessed.
	Name  string
	Table Table
}

// ErrNotFound says that a source holds nothing with both a write and a read.
var ErrNotFound = errors.New("no cache found")

// LoadError says that a source does not load, and is surely at fault for that.
type LoadError struct{ Message string }

func (e *LoadError) Error() string { return e.Message }

var syntaxError = regexp.MustCompile(`(?m)^(Syntax|Indentation|Tab)Error\b`)

// Survey has an interpreter's driver load the file, and outline what it defines.
func (w Wanted) Survey(ctx context.Context, driver program.Program, language *Language, text string, limit time.Duration) (outlines []Outline, err error) {
	// The first load of a large package may be slow.
	seen, err := driver.Run(ctx, "\nsurvey\n", 3*limit)
	_, printed, _ := strings.Cut(seen.Stdout, Mark)
	switch {
	case err != nil:
		return nil, err
	case seen.Ending == program.Crashed && (w.Table != nil || syntaxError.MatchString(seen.Stderr)):
		return nil, &LoadError{seen.StderrTail()}
	case seen.Stopped():
		return nil, fmt.Errorf("loading %s does not end. Keep what runs at its top level from running when it is imported", w.File)
	case seen.Ending != program.Exited || json.NewDecoder(strings.NewReader(printed)).Decode(&outlines) != nil:
		return nil, fmt.Errorf("%s could not be loaded:\n%s", w.File, seen.StderrTail())
	}
	for i := 0; i < len(outlines) && language == JavaScript; i++ {
		addTypeScriptTypes(&outlines[i], text)
	}
	return outlines, nil
}

// Plan picks the cache among a source's outlines, and writes its table unless the user has.
func (w Wanted) Plan(outlines []Outline, source Source) (Plan, error) {
	if w.Table != nil {
		return GivenPlan(w.Table, source), nil
	}
	found := Likeliest(outlines)
	if w.Name != "" {
		found = Named(outlines, w.Name)
	}
	switch names := script.List(NamesOf(Likeliest(outlines)), "and"); {
	case len(found) == 1 || len(found) > 1 && w.Name != "":
		return Guess(found[0], source)
	case len(found) > 1:
		return Plan{}, fmt.Errorf("%s holds several caches: %s. Choose one with --cache NAME", w.File, names)
	case w.Name != "" && names != "":
		return Plan{}, fmt.Errorf("%s has no cache named %s: it has %s", w.File, script.Excerpt(w.Name), names)
	}
	return Plan{}, fmt.Errorf("%w in %s: %w", ErrNotFound, w.File, &UnclearError{Reason: "nothing there has methods named like set(key, value) and get(key). A decorator, or a cache that loads its own values, is not covered."})
}

// NamesOf returns the name of each outline.
func NamesOf(outlines []Outline) (names []string) {
	for _, outline := range outlines {
		names = append(names, outline.Name)
	}
	return names
}
