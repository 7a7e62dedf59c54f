package drivers

import (
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/cache"
	"github.com/mayfly-kv/mayfly/internal/grader/disk"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// savedTest is what the template of a test is told. The test runs on the real clock, and needs nothing of Mayfly.
type savedTest struct {
	*staging
	// Name is in snake_case, and Title in CamelCase. Message says what is wrong, in one line.
	Name, Title, Message string
	// Source is the path of the cache's file from the test's folder, with slashes. Package is that of the file.
	Source, Package string
	// Defined holds the names in the calls that the source defines.
	Defined []string
	Steps   []savedStep
	// Last is the call whose result is wrong. It is empty if the steps need only end.
	Last savedStep
	// Want is the right result as code, and Shown as a driver prints it. If Unless is set, they are the wrong one.
	Want, Shown string
	Unless      bool
	// Thrown is set if the right result is an exception.
	Thrown bool
	// Loads holds the lines that load the cache, where the template cannot say them.
	Loads    string
	template string
	// Command builds and runs the test, in a language that has no runner of its own.
	Command string
}

// Uses reports whether some call names a package.
func (t *savedTest) Uses(name string) bool {
	return slices.ContainsFunc(append(t.Steps, t.Last), func(step savedStep) bool { return strings.Contains(step.Code, name+".") })
}

type savedStep struct {
	Code string
	// MayThrow is set if the call may show a miss by an exception.
	MayThrow bool
}

var (
	identifier = regexp.MustCompile(`[A-Za-z_$][\w$]*`)
	readsClock = regexp.MustCompile(`(?i)\btime\.|\bdate|\bnow\b|clock|nanoTime|currentTime`)
)

// Test returns a test for a folder that fails while the cache has a finding's fault, and the name of its file.
func (d *Driven) Test(finding report.Finding, name, folder string) (file, text string, err error) {
	if folder, err = filepath.Abs(folder); err != nil {
		return "", "", err
	}
	t := &savedTest{
		staging: d.driver.staging, Name: strings.ReplaceAll(name, "-", "_"), Message: strings.Join(strings.Fields(finding.Message), " "),
		Source: disk.Relative(folder, d.driver.staging.original), Package: d.driver.staging.packageName,
	}
	for word := range strings.SplitSeq(name, "-") {
		t.Title += strings.ToUpper(word[:1]) + word[1:]
	}
	ops := finding.Ops
	if finding.Line > 0 && finding.Returned != "" {
		ops = ops[:finding.Line-1]
		d.assert(t, finding)
	}
	for _, o := range ops {
		t.Steps = append(t.Steps, d.step(o, d.Code(o)))
		// A cache that orders its keys by the time must not see two calls at one instant.
		if d.Shape.Capacity != 0 && readsClock.MatchString(d.Text) && o.Key != "" && (!d.Language.Compiled || d.Language == cache.Java) {
			t.Steps = append(t.Steps, savedStep{Code: d.Code(op.Pause(2))})
		}
	}
	t.Defined = slices.DeleteFunc(Names(d.driver.staging.original), func(name string) bool {
		return !regexp.MustCompile(`(^|[^.\w"])`+name+`[.(\[]`).MatchString(finding.Example) || name == "cache" && d.Plan.Table[cache.New] != ""
	})
	file = d.kit.test(t)
	text, err = fill(t.template, t)
	return file, text, err
}

func (d *Driven) step(o op.Op, code string) savedStep {
	return savedStep{code, len(d.Throws()) > 0 && (o.Kind == op.Get || o.Kind == op.Peek || o.Kind == op.Delete)}
}

func (d *Driven) assert(t *savedTest, finding report.Finding) {
	last := finding.Ops[finding.Line-1]
	t.Last, t.Want = d.step(last, d.Call(last)), finding.Returns
	// A size may count dead keys or not, and a miss may never have been seen.
	isMiss := finding.Expected == "$-1\r\n"
	if t.Unless = last.Kind == op.Count && finding.Ops.Has(op.Wait) || isMiss && d.Miss() == ""; t.Unless {
		t.Want, isMiss = finding.Returned, false
	}
	unquoted, err := strconv.Unquote(t.Want)
	switch {
	case isMiss:
		t.Shown, t.Thrown = d.Miss(), d.Miss()[0] == '!'
	case err == nil:
		t.Shown = "=" + unquoted
	default:
		t.Shown = "=" + t.Want
	}
}
