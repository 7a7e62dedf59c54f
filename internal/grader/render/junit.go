package render

import (
	"cmp"
	"encoding/xml"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/report"
)

type junitSuites struct {
	XMLName  xml.Name   `xml:"testsuites"`
	Tests    int        `xml:"tests,attr"`
	Failures int        `xml:"failures,attr"`
	Errors   int        `xml:"errors,attr"`
	Suite    junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name       string          `xml:"name,attr"`
	Tests      int             `xml:"tests,attr"`
	Failures   int             `xml:"failures,attr"`
	Errors     int             `xml:"errors,attr"`
	Skipped    int             `xml:"skipped,attr"`
	Properties []junitProperty `xml:"properties>property"`
	Cases      []junitCase     `xml:"testcase"`
	Notes      string          `xml:"system-out,omitempty"`
}

type junitProperty struct {
	Name  string `xml:"name,attr"`
	Value string `xml:"value,attr"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Skipped *string       `xml:"skipped"`
	Failure *junitFailure `xml:"failure"`
}

type junitFailure struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr"`
	Text    string `xml:",chardata"`
}

// JUnit writes the report as JUnit XML in Jenkins's dialect, with a test case for each check.
func JUnit(w io.Writer, r *report.Report, style Style) error {
	tally := r.Tally()
	suite := junitSuite{
		Name:       "mayfly." + cmp.Or(r.Lesson, "cases"),
		Tests:      len(r.Checks),
		Failures:   tally.Failed,
		Skipped:    tally.Skipped,
		Properties: []junitProperty{{"seed", strconv.FormatUint(r.Seed, 10)}},
		Notes:      strings.TrimSpace(Summary(r, style)),
	}
	failures := FailureTexts(r, style)
	for _, check := range r.Checks {
		c := junitCase{Name: OneLine(check.Name), Class: suite.Name}
		switch check.Status {
		case report.Skip:
			c.Skipped = new(Inert(check.Reason))
		case report.Fail:
			first := firstFor(r, check.Name)
			c.Failure = &junitFailure{
				Message: OneLine(cmp.Or(first.Message, check.Reason, check.Rule)),
				Type:    cmp.Or(Label(first), string(report.KindUnexplained)),
				Text:    failures[check.Name],
			}
		}
		suite.Cases = append(suite.Cases, c)
	}
	body, err := xml.MarshalIndent(junitSuites{Tests: suite.Tests, Failures: suite.Failures, Suite: suite}, "", "  ")
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, xml.Header+string(body)+"\n")
	return err
}

// firstFor returns the first finding that accounts for a check, or an empty one.
func firstFor(r *report.Report, check string) report.Finding {
	for _, finding := range r.Findings {
		if len(finding.Checks) == 0 || slices.Contains(finding.Checks, check) {
			return finding
		}
	}
	return report.Finding{}
}
