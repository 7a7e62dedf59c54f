package course

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/BurntSushi/toml"

	"github.com/mayfly-kv/mayfly/internal/grader/cache"
	"github.com/mayfly-kv/mayfly/internal/grader/grade"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
)

// RulesName is the file that holds a course's rules.
const RulesName = "mayfly.toml"

// maxWeight keeps a sum of weights finite.
const maxWeight = 1e6

// Rules are what a course asks, as its mayfly.toml says. A zero field was not given.
type Rules struct {
	Lesson  *lesson.Lesson
	Require []string
	Timeout time.Duration
	// Cases is a path from the current folder.
	Cases    string
	NoPlaces bool
	NoFix    bool
	Weights  report.Weights
	Cache    cache.Table
}

// rulesFile is the file's own shape.
type rulesFile struct {
	Lesson  string
	Require []string
	Timeout any // "500ms", or a number of seconds
	Cases   string
	Places  bool
	Fix     bool
	Weights report.Weights
	Cache   map[string]string
}

// NearestRules returns the mayfly.toml in or above the program's folder, or else that in or above
// the current one. It is empty if there is none.
func (t *Target) NearestRules() string {
	for _, start := range []string{t.Folder(), "."} {
		dir, err := filepath.Abs(start)
		for below := ""; err == nil && dir != below; below, dir = dir, filepath.Dir(dir) {
			if _, err := os.Stat(filepath.Join(dir, RulesName)); err == nil {
				return filepath.Join(dir, RulesName)
			}
		}
	}
	return ""
}

// ReadRules reads a mayfly.toml, and checks all that it names.
func ReadRules(path string) (Rules, error) {
	text, err := readText(path)
	if err != nil {
		return Rules{}, fmt.Errorf("cannot read the course's rules: %w", err)
	}
	rules, err := parseRules(text, filepath.Dir(path))
	if err == nil {
		err = rules.check()
	}
	if err != nil {
		return Rules{}, fmt.Errorf("%s: %w", path, err)
	}
	return rules, nil
}

func parseRules(text, dir string) (Rules, error) {
	file := rulesFile{Places: true, Fix: true}
	read, err := toml.Decode(text, &file)
	if err != nil {
		return Rules{}, errors.New(strings.TrimPrefix(err.Error(), "toml: "))
	}
	if unknown := read.Undecoded(); len(unknown) > 0 {
		return Rules{}, fmt.Errorf("unknown key %q: the keys are lesson, require, timeout, cases, places, fix, [weights] and [cache]", unknown[0].String())
	}
	if read.IsDefined("weights") && file.Weights == nil {
		return Rules{}, errors.New("weights must be a table: [weights], and below it CHECK = NUMBER")
	}
	rules := Rules{Require: file.Require, NoPlaces: !file.Places, NoFix: !file.Fix, Weights: file.Weights}
	if read.IsDefined("cache") {
		if rules.Cache, err = cache.ParseTable(file.Cache); err != nil {
			return Rules{}, err
		}
	}
	if file.Lesson != "" {
		if rules.Lesson, _ = lessons.Find(file.Lesson); rules.Lesson == nil {
			return Rules{}, fmt.Errorf("unknown lesson %q: choose from %s", file.Lesson, strings.Join(lessons.Names(), ", "))
		}
	}
	if file.Timeout != nil {
		if rules.Timeout, err = ParseTimeLimit(fmt.Sprint(file.Timeout)); err != nil {
			return Rules{}, fmt.Errorf("timeout: %w", err)
		}
	}
	rules.Cases = filepath.FromSlash(strings.ReplaceAll(file.Cases, `\`, "/"))
	if rules.Cases != "" && !filepath.IsAbs(rules.Cases) {
		rules.Cases = filepath.Join(dir, rules.Cases)
	}
	return rules, nil
}

// check holds the rules to their own lesson and cases, whatever flags may replace those later.
func (r Rules) check() error {
	options := grade.Options{Lesson: r.Lesson, Require: r.Require}
	if r.Cases != "" {
		cases, err := ReadCases(r.Cases)
		if err != nil {
			return err
		}
		options.Cases, options.Pairs = cases.Archives, cases.Pairs
	}
	if err := options.Check(); err != nil || len(r.Weights) == 0 {
		return err
	}
	if r.Lesson == nil {
		return errors.New("[weights] needs a lesson above it, since each lesson has its own checks")
	}
	known, err := options.CheckNames(r.Lesson)
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(r.Weights)) {
		if !slices.Contains(known, name) {
			return fmt.Errorf("unknown check %q in [weights]: the %s lesson has %s. Other keys go above [weights]",
				name, r.Lesson, strings.Join(known, ", "))
		}
		if weight := r.Weights[name]; !(weight >= 0 && weight <= maxWeight) {
			return fmt.Errorf("the weight of %q must be from 0 to %.0f", name, maxWeight)
		}
	}
	return nil
}

// ParseTimeLimit reads a duration above zero. A bare number counts seconds.
func ParseTimeLimit(text string) (time.Duration, error) {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	limit, err := time.ParseDuration(text)
	if err != nil || limit <= 0 {
		return 0, errors.New("give a time above zero, such as 10s or 500ms")
	}
	return limit, nil
}
