package cli

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/mayfly-kv/mayfly/internal/app/course"
	"github.com/mayfly-kv/mayfly/internal/app/link"
	"github.com/mayfly-kv/mayfly/internal/grader/grade"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/suite"
)

// grading holds the flags that grade and class share.
type grading struct {
	options    grade.Options
	cases      string
	playground string
	config     string
	places     bool
	noFix      bool
	weights    report.Weights
	cache      course.CacheChoice
	// casesUnasked is set if the cases come from a mayfly.toml that the command line does not name.
	casesUnasked bool
	// given reports whether a flag is on the command line.
	given func(flag string) bool
}

func (g *grading) addFlags(cmd *cobra.Command) {
	g.options.Timeout = program.DefaultTimeout
	lessonFlag(cmd, &g.options.Lesson, "the course's, or found by probing")
	flags := cmd.Flags()
	flags.Uint64Var(&g.options.Seed, "seed", grade.DefaultSeed, "the seed of the scripts; the same seed replays a run")
	flags.Var((*timeLimit)(&g.options.Timeout), "timeout", "the time limit of one run of the program")
	flags.StringSliceVar(&g.options.Require, "require", nil, "demand an optional `COMMAND` (or all), or fix a reading as POINT=CHOICE (see mayfly explain)")
	flags.StringVar(&g.cache.Name, "cache", "", "grade the cache of this `NAME`: a class, a factory or an instance")
	flags.StringVar(&g.cases, "cases", "", "run the .txtar or .in/.out cases in `DIR`")
	flags.StringVar(&g.playground, "playground", "", "point links at the playground hosted at `URL`")
	flags.StringVar(&g.config, "config", "", "read the course's rules from `FILE` (default: mayfly.toml)")
	flags.BoolVar(&g.places, "places", true, "point each finding to lines of the source; --places=false does not")
	_ = cmd.MarkFlagDirname("cases") // fails only for a flag that does not exist
	g.given = flags.Changed
	cmd.PreRunE = g.timeoutFromEnvironment
}

// timeoutFromEnvironment lets a slow machine set the limit once, for commands that others wrote.
func (g *grading) timeoutFromEnvironment(cmd *cobra.Command, _ []string) error {
	limit := os.Getenv("MAYFLY_TIMEOUT")
	if limit == "" || cmd.Flags().Changed("timeout") {
		return nil
	}
	if err := (*timeLimit)(&g.options.Timeout).Set(limit); err != nil {
		return fmt.Errorf("MAYFLY_TIMEOUT: %w", err)
	}
	return nil
}

// settings checks the flags, and reads the cases that they name.
func (g *grading) settings() (course.Settings, error) {
	settings := course.Settings{Options: g.options, Playground: cmp.Or(g.playground, link.DefaultBase), NoPlaces: !g.places, Cache: g.cache}
	settings.Driver, settings.Weights = suite.Driver, g.weights
	if address, err := url.Parse(settings.Playground); err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return settings, fmt.Errorf("--playground needs an address that starts with http:// or https://, not %q", g.playground)
	}
	if g.cases != "" {
		cases, err := course.ReadCases(g.cases)
		if err != nil {
			return settings, err
		}
		if err := g.checkReach(cases.Archives); err != nil {
			return settings, err
		}
		settings.Cases, settings.Pairs = cases.Archives, cases.Pairs
		settings.PairsOnly = settings.Lesson == nil && len(cases.Archives) == 0
	}
	if settings.PairsOnly && len(settings.Require) > 0 {
		return settings, errors.New("--require needs --lesson here: without it, only the .in/.out pairs run")
	}
	return settings, settings.Check()
}

// timeLimit is a duration above zero. A bare number counts seconds.
type timeLimit time.Duration

func (t *timeLimit) String() string { return time.Duration(*t).String() }
func (t *timeLimit) Type() string   { return "duration" }

func (t *timeLimit) Set(text string) error {
	limit, err := course.ParseTimeLimit(text)
	if err == nil {
		*t = timeLimit(limit)
	}
	return err
}
