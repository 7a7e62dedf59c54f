package proof

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/check"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/record"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
)

// Solution is a correct program under Dir.
type Solution struct {
	File string
	// Args are the switches of lru/switches.py.
	Args []string
	// Readings lists point=option for every reading that a report must give, and allows no other.
	// An option that ends in ? may be left open, because no script can tell it.
	Readings string
	// Lacks says that some optional command is absent, so that a check must be skipped.
	Lacks bool
}

// Solutions lists the correct programs, but for the combinations that Switched makes.
var Solutions = []Solution{
	{File: "ttl/scan.py", Readings: "ttl-removes-dead=yes empty-list=empty-line list-order=sorted"},
	{File: "ttl/heap.py", Readings: "ttl-removes-dead=no empty-list=nothing list-order=other"},
	{File: "ttl/map.js", Readings: "ttl-removes-dead=no empty-list=empty-line list-order=other"},
	{File: "ttl/sorted.go", Readings: "ttl-removes-dead=yes empty-list=nothing list-order=sorted"},
	{File: "ttl/linked.c", Readings: "ttl-removes-dead=yes empty-list=empty-line list-order=other"},
	{File: "ttl/index.cpp", Readings: "ttl-removes-dead=no empty-list=nothing list-order=sorted"},
	{File: "ttl/hash.rs", Readings: "ttl-removes-dead=yes empty-list=nothing list-order=other"},
	{File: "ttl/Tree.java", Readings: "ttl-removes-dead=no empty-list=empty-line list-order=sorted"},

	{File: "expiry/two_maps.py", Readings: "keys-order=sorted"},
	{File: "expiry/real_clock.py", Readings: "dead-at-deadline=no? dead-in-dbsize=counted keys-order=other"},
	{File: "expiry/entries.js", Readings: "keys-order=sorted"},
	{File: "expiry/heap.go", Lacks: true},
	{File: "expiry/px_only.c", Lacks: true},
	{File: "expiry/Expire.java", Lacks: true},

	{File: "lru/stamps.py", Readings: "ties=first-created lowered-limit=one-key exists-touches=no type-touches=no " +
		"ttl-touches=no expire-touches=yes missing-field-touches=yes dead-when-full=goes-first " +
		"dead-in-dbsize=removed? dead-in-info=removed? ttl-removes-dead=yes?"},
	{File: "lru/ordered.py", Lacks: true, Readings: "ties=least-recent lowered-limit=until-it-holds"},
	{File: "lru/map.js", Readings: "ties=least-recent lowered-limit=until-it-holds exists-touches=yes type-touches=no " +
		"ttl-touches=yes expire-touches=no missing-field-touches=yes dead-when-full=competes " +
		"dead-in-dbsize=counted dead-in-info=counted ttl-removes-dead=yes"},
	{File: "lru/linked.go", Readings: "ties=least-recent lowered-limit=until-it-holds exists-touches=no type-touches=yes " +
		"ttl-touches=no expire-touches=no missing-field-touches=no dead-when-full=goes-first " +
		"dead-in-dbsize=removed? dead-in-info=removed? ttl-removes-dead=yes?"},
	{File: "lru/array.c", Lacks: true, Readings: "ties=other lowered-limit=one-key ttl-touches=no expire-touches=no " +
		"dead-when-full=competes dead-in-dbsize=left-out dead-in-info=counted ttl-removes-dead=yes"},
	{File: "lru/tree.cpp", Lacks: true, Readings: "ties=first-by-name lowered-limit=until-it-holds exists-touches=yes " +
		"type-touches=yes ttl-touches=no dead-when-full=goes-first dead-in-dbsize=counted dead-in-info=removed ttl-removes-dead=no"},
	{File: "lru/queue.rs", Lacks: true, Readings: "ties=least-recent lowered-limit=one-key dead-when-full=competes " +
		"dead-in-dbsize=removed dead-in-info=left-out"},
	{File: "lru/Hashed.java", Lacks: true, Readings: "ties=other lowered-limit=until-it-holds exists-touches=no missing-field-touches=no"},
}

// String spells the solution as a command line does.
func (s Solution) String() string { return strings.Join(append([]string{s.File}, s.Args...), " ") }

// Build builds the solution in the module at root. Calling done removes what was built.
func (s Solution) Build(ctx context.Context, root string) (subject program.Program, done func(), err error) {
	entry := filepath.Join(root, Dir, s.File)
	if len(s.Args) > 0 {
		python, err := python(ctx)
		return toolchain.Command(slices.Concat([]string{python, entry}, s.Args), root), func() {}, err
	}
	built, err := record.Build(ctx, toolchain.Source{Entry: entry, Alone: true})
	return built, func() { _ = built.Close() }, err
}

// python returns the interpreter itself, since a version manager's shim is slow to start.
func python(ctx context.Context) (string, error) {
	seen, err := toolchain.Command([]string{"python3", "-c", "import sys; print(sys.executable)"}, "").Run(ctx, "", patientTimeout)
	return strings.TrimSpace(seen.Stdout), err
}

// Misjudged lists what is untrue in a report on the solution.
func (s Solution) Misjudged(graded *report.Report) []string {
	if graded.Verdict != report.Pass || len(graded.Findings) > 0 {
		return []string{"failed:\n" + Describe(graded)}
	}
	var untrue []string
	unclaimed := maps.Clone(graded.Readings)
	for reading := range strings.FieldsSeq(s.Readings) {
		point, option, _ := strings.Cut(reading, "=")
		option, hidden := strings.CutSuffix(option, "?")
		got := graded.Readings[point]
		leftOpen := got == "" || slices.Contains(strings.Split(got, " or "), option)
		if got != option && (!hidden || !leftOpen) {
			untrue = append(untrue, fmt.Sprintf("%s is %s, but was reported as %q", point, option, got))
		}
		delete(unclaimed, point)
	}
	if slices.ContainsFunc(graded.Checks, func(c report.Check) bool { return c.Reason == check.Inconclusive }) {
		untrue = append(untrue, "a script was inconclusive")
	}
	if len(unclaimed) > 0 {
		untrue = append(untrue, fmt.Sprintf("readings of commands that it lacks were reported: %v", unclaimed))
	}
	skipped := slices.ContainsFunc(graded.Checks, func(c report.Check) bool {
		// No lru solution has the further commands of the expiry lesson.
		return (c.Status == report.Skip || c.Reason != "") && c.Name != "generated-earlier-commands"
	})
	if skipped != s.Lacks {
		untrue = append(untrue, fmt.Sprintf("lacks a command: %t, but something was skipped: %t", s.Lacks, skipped))
	}
	return untrue
}

// Describe spells the findings of a report, one a line.
func Describe(graded *report.Report) string {
	var text strings.Builder
	for _, f := range graded.Findings {
		fmt.Fprintf(&text, "  %s %v: %.300s line %d: expected %.60q, got %.60q (%s)\n",
			f.Kind, f.Candidates, strings.ReplaceAll(f.Script, "\n", "; "), f.Line, f.Expected, f.Got, f.Message)
	}
	return text.String()
}
