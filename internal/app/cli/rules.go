package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/app/course"
	"github.com/mayfly-kv/mayfly/internal/grader/check"
	"github.com/mayfly-kv/mayfly/internal/grader/render"
	"github.com/mayfly-kv/mayfly/internal/script"
)

// withRules fills in what no flag gave from a mayfly.toml. An empty path stands for none.
func (g *grading) withRules(path string) (grading, error) {
	ruled := *g
	if path == "" {
		return ruled, nil
	}
	ruled.config = fromHere(path)
	rules, err := course.ReadRules(ruled.config)
	if err != nil {
		return ruled, err
	}
	if !g.given("timeout") && os.Getenv("MAYFLY_TIMEOUT") == "" && rules.Timeout > 0 {
		ruled.options.Timeout = rules.Timeout
	}
	ruled.noFix = rules.NoFix
	if !g.given("places") {
		ruled.places = !rules.NoPlaces
	}
	if !g.given("cache") {
		ruled.cache.Table = rules.Cache
	}
	// One script, such as --save wrote, is run by itself.
	if !g.given("lesson") && strings.EqualFold(filepath.Ext(g.cases), ".in") {
		return ruled, nil
	}
	if !g.given("lesson") {
		ruled.options.Lesson = rules.Lesson
	}
	if !g.given("require") {
		ruled.options.Require = rules.Require
	}
	if !g.given("cases") {
		ruled.cases, ruled.casesUnasked = rules.Cases, !g.given("config")
	}
	ruled.weights = rules.Weights
	return ruled, nil
}

// nameRules says which mayfly.toml counts, unless the user named it.
func (g *grading) nameRules(stderr io.Writer, path string) {
	if path != "" && !g.given("config") {
		fmt.Fprintf(stderr, "Grading by the rules in %s.\n", render.Inert(fromHere(path)))
	}
}

// checkReach refuses a case that acts with the user's rights, if only a mayfly.toml that was lying about named it.
func (g *grading) checkReach(cases []*check.Case) error {
	for _, c := range cases {
		if line := c.ReachesOutside(); line > 0 && g.casesUnasked {
			return fmt.Errorf("%s names the case %s, whose line %d starts a program or may change your files, so nothing was run.\n"+
				"If you trust it, add %s. To do without these rules, add --config=",
				g.config, script.Quote(c.Name), line, shellWords([]string{"--config", g.config}))
		}
	}
	return nil
}

// rulesFile returns the mayfly.toml of a grade. Where the program's author is not trusted, only
// the one that --config names counts: any other may have come with the submission.
func (g *gradeCommand) rulesFile(target *course.Target) string {
	if g.given("config") || g.skipCourseCases || g.forAutograder() || g.given("sandbox") {
		return g.config
	}
	return target.NearestRules()
}

// classRules returns the instructor's mayfly.toml: the one that --config names, or that in the current folder.
func (g *grading) classRules(stderr io.Writer, submissions string) string {
	if g.given("config") {
		return g.config
	}
	if _, err := os.Stat(course.RulesName); err != nil {
		return ""
	}
	if standsBelow(submissions) {
		fmt.Fprintf(stderr, "The %s here is inside a submission, so it does not count. Name yours with --config.\n", course.RulesName)
		return ""
	}
	g.nameRules(stderr, course.RulesName)
	return course.RulesName
}

// standsBelow reports whether the current folder is one of those inside another, through links or not.
func standsBelow(folder string) bool {
	top, err := os.Stat(folder)
	if err != nil {
		return false
	}
	here, _ := os.Getwd()
	resolved, _ := filepath.EvalSymlinks(here)
	for _, dir := range []string{here, resolved} {
		for dir != filepath.Dir(dir) {
			dir = filepath.Dir(dir)
			if info, err := os.Stat(dir); err == nil && os.SameFile(info, top) {
				return true
			}
		}
	}
	return false
}
