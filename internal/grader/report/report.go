// Package report holds the result of a grade, in the shape of its JSON form.
package report

import (
	"slices"

	"github.com/mayfly-kv/mayfly/internal/op"
)

// Version is the version of the JSON form of a Report.
const Version = 1

// Status is the result of a check, or the verdict of a report.
type Status string

// A verdict is Pass or Fail; a check may also be skipped.
const (
	Pass Status = "pass"
	Fail Status = "fail"
	Skip Status = "skip"
)

// Kind tells a slip of logic from the faults that are not logic.
type Kind string

// The kinds of finding.
const (
	KindMistake          Kind = "mistake"
	KindUnexplained      Kind = "unexplained"
	KindMissing          Kind = "missing"
	KindBuild            Kind = "build"
	KindCrash            Kind = "crash"
	KindTimeout          Kind = "timeout"
	KindOutputLimit      Kind = "output-limit"
	KindFormat           Kind = "format"
	KindNondeterministic Kind = "nondeterministic"
)

// Report is the result of grading one program. Its slices and map are never nil.
// Its texts may quote the program's output raw: whoever shows them must escape them.
type Report struct {
	Version int `json:"version"`
	// Lesson is empty when only .in/.out pairs of some other lesson were run.
	Lesson  string `json:"lesson"`
	Seed    uint64 `json:"seed"`
	Verdict Status `json:"verdict"`
	// Score says how much of the assignment is done, from 0 to 1.
	Score    float64   `json:"score"`
	Checks   []Check   `json:"checks"`
	Findings []Finding `json:"findings"`
	// Readings holds the choice that the program was seen to make at each open point.
	Readings map[string]string `json:"readings"`
	Notes    []string          `json:"notes"`
	// Commands counts the commands in the scored scripts that were run.
	Commands int `json:"commands"`
	// Progress says how far each of the lesson's commands has got, and Next what to do next.
	Progress map[string]Progress `json:"progress,omitempty"`
	Next     string              `json:"next,omitempty"`
	// Untested says what a passing grade did not test.
	Untested string `json:"untested,omitempty"`
	// Warnings are bugs beyond the lesson. A passing report may have them.
	Warnings []Finding `json:"warnings,omitempty"`
	// Cache is the table that drove a cache, and Driven says in a line what was measured, and then gives its calls.
	Cache  map[string]string `json:"cache,omitempty"`
	Driven string            `json:"driven,omitempty"`
	// Weights are those that the course gave. Score counts each check by its weight.
	Weights Weights `json:"weights,omitempty"`
}

// MendIt is the next step where one finding says all that there is to do.
const MendIt = "Mend the finding, and grade again."

// Progress is how far a program has got with one command.
type Progress string

// The states of a command.
const (
	Works   Progress = "works"
	Wrong   Progress = "wrong"
	Missing Progress = "missing"
	// Untested is for a command that a fault kept from being judged.
	Untested Progress = "untested"
)

// Check is the result of one case.
type Check struct {
	Name   string `json:"name"`
	Status Status `json:"status"`
	Rule   string `json:"rule,omitempty"`
	// Reason says why the check, or a part of it, was not run.
	Reason string `json:"reason,omitempty"`
	// Log is testscript's, for a case that failed. It holds timings, so it is no part of the JSON form.
	Log string `json:"-"`
	// Weight is what the check counts for in the score, and Earned is the program's part of that.
	Weight, Earned float64 `json:"-"`
}

// Finding is one thing wrong with a program, with a script that shows it.
type Finding struct {
	Kind Kind `json:"kind"`
	// Candidates are the ids of at most three mistakes that explain the finding equally well.
	Candidates []string `json:"candidates"`
	// Checks names the failed checks that this finding accounts for, the closest first.
	Checks []string `json:"checks"`
	Script string   `json:"script"`
	// Line is the line of Script, from 1, that got the first wrong reply; 0 if no line is to blame.
	Line int `json:"line"`
	// Expected and Got are the bytes of that one reply.
	Expected string `json:"expected"`
	Got      string `json:"got"`
	// Message is one sentence that says what went wrong.
	Message string `json:"message"`
	Rule    string `json:"rule,omitempty"`
	Hint    string `json:"hint,omitempty"`
	// Output is what the program printed for Script, cut to a few kilobytes.
	Output string `json:"output,omitempty"`
	// Detail is the compiler's message, or the end of standard error.
	Detail string `json:"detail,omitempty"`
	// Link opens the finding in the playground. The host fills it in.
	Link string `json:"link"`

	// Why says why the expected reply is right.
	Why string `json:"why,omitempty"`
	// Diverges is the line of Script after which the program's store is first seen to be wrong, and Divergence says how.
	Diverges   int    `json:"diverges,omitempty"`
	Divergence string `json:"divergence,omitempty"`
	// Contrast is a nearby script that the program gets right. ContrastNote stands beside line ContrastLine of Script.
	Contrast     string `json:"contrast,omitempty"`
	ContrastLine int    `json:"contrastLine,omitempty"`
	ContrastNote string `json:"contrastNote,omitempty"`
	// Conditions are sentences on when it goes wrong.
	Conditions []string `json:"conditions,omitempty"`
	Held       []Held   `json:"held,omitempty"`
	// Example is Script as code in a cache's language, line for line. Returns and Returned are Expected and Got as it spells them.
	Example  string `json:"example,omitempty"`
	Returns  string `json:"returns,omitempty"`
	Returned string `json:"returned,omitempty"`
	// Replay holds shell commands that give Script to a server.
	Replay string `json:"replay,omitempty"`
	// Code holds up to three places in the program's source to look at, the likeliest first.
	Code []Place `json:"code,omitempty"`
	// Fix is the edit that proved the first place, if that was asked for. It is a diff that patch -p0 applies in the entry point's folder.
	Fix string `json:"fix,omitempty"`
	// Ops is Script as typed operations. It is nil if Script is a case's own file.
	Ops op.Script `json:"-"`
	// Right is the output for Ops under the program's own legal readings, so that it prints these very bytes once it is mended.
	Right string `json:"-"`
}

// Place is a few lines of a program's source.
type Place struct {
	File string `json:"file"`
	// Line and End count from 1, and span at most three lines.
	Line     int    `json:"line"`
	End      int    `json:"end"`
	Function string `json:"function,omitempty"`
	// RunBy is the line of the finding's script that ran the place, or 0.
	RunBy int `json:"runBy,omitempty"`
	// Excerpt holds the source from Line to End.
	Excerpt []string `json:"excerpt,omitempty"`
	// Proven is set if an edit of the line At mends the finding, or with Adds, an addition before that line. Proof says so in a clause.
	Proven bool   `json:"proven,omitempty"`
	At     int    `json:"at,omitempty"`
	Adds   bool   `json:"adds,omitempty"`
	Proof  string `json:"proof,omitempty"`
}

// Held is what reads showed the program's store to hold after a line of a script.
type Held struct {
	Line int       `json:"line"`
	Keys []HeldKey `json:"keys"`
}

// HeldKey is one key of a Held.
type HeldKey struct {
	Name string `json:"name"`
	// Value is text to display.
	Value string `json:"value"`
	// TTL is "" if it is unknown, "none", or the time left, such as "5 s".
	TTL string `json:"ttl"`
}

// New returns a report with nothing in it.
func New(seed uint64) *Report {
	return &Report{Version: Version, Seed: seed, Checks: []Check{}, Findings: []Finding{}, Readings: map[string]string{}, Notes: []string{}}
}

// Note adds the notes that are not empty and not there yet.
func (r *Report) Note(notes ...string) {
	for _, note := range notes {
		if note != "" && !slices.Contains(r.Notes, note) {
			r.Notes = append(r.Notes, note)
		}
	}
}
