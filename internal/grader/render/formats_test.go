package render_test

import (
	"encoding/json"
	"encoding/xml"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/grader/render"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

type element struct {
	XMLName    xml.Name
	Attributes []xml.Attr `xml:",any,attr"`
	Children   []element  `xml:",any"`
	Text       string     `xml:",chardata"`
}

func (e element) attribute(name string) string {
	for _, attribute := range e.Attributes {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return ""
}

// junitRules restates what Jenkins's junit-4.xsd allows.
var junitRules = map[string]struct{ required, optional, children string }{
	"testsuites": {"", "name time tests failures disabled errors", "(testsuite )*"},
	"testsuite":  {"name tests", "failures errors time disabled skipped timestamp hostname id package", "(properties )?(testcase )*(system-out )?(system-err )?"},
	"properties": {"", "", "(property )+"},
	"property":   {"name value", "", ""},
	"testcase":   {"name", "assertions time classname status", "(skipped )?(error )*(failure )*(system-out )*(system-err )*"},
	"failure":    {"", "type message", ""},
	"skipped":    {},
	"system-out": {},
}

func checkJUnit(t *testing.T, e element) {
	rules, known := junitRules[e.XMLName.Local]
	var children strings.Builder
	for _, child := range e.Children {
		children.WriteString(child.XMLName.Local + " ")
		checkJUnit(t, child)
	}
	if !known || !regexp.MustCompile("^"+rules.children+"$").MatchString(children.String()) {
		t.Errorf("<%s> may not hold: %s", e.XMLName.Local, &children)
	}
	for name := range strings.FieldsSeq(rules.required) {
		if e.attribute(name) == "" {
			t.Errorf("<%s> lacks %s", e.XMLName.Local, name)
		}
	}
	for _, attribute := range e.Attributes {
		if !slices.Contains(strings.Fields(rules.required+" "+rules.optional), attribute.Name.Local) {
			t.Errorf("<%s> may not have %s", e.XMLName.Local, attribute.Name.Local)
		}
	}
}

func junit(t *testing.T, r *report.Report) string {
	return written(t, func(w io.Writer) error { return render.JUnit(w, r, render.Style{}) })
}

func TestJUnit(t *testing.T) {
	for _, r := range []*report.Report{sample(t), hostile(t)} {
		var root element
		if err := xml.Unmarshal([]byte(junit(t, r)), &root); err != nil {
			t.Fatal(err)
		}
		checkJUnit(t, root)
		suite := root.Children[0]
		if counts := suite.attribute("tests") + suite.attribute("failures") + suite.attribute("skipped"); counts != "311" {
			t.Errorf("tests, failures and skipped are %s", counts)
		}
		failure := suite.Children[1].Children[0]
		if failure.attribute("type") != "keeps-old-deadline" || !strings.Contains(failure.Text, "your program printed") {
			t.Errorf("the failure is %+v", failure)
		}
	}
}

// The schema is not ours to ship, so this runs where MAYFLY_JUNIT_XSD names a copy.
func TestJUnitAgainstTheSchemaItself(t *testing.T) {
	schema := os.Getenv("MAYFLY_JUNIT_XSD")
	if schema == "" {
		t.Skip("MAYFLY_JUNIT_XSD does not name a schema")
	}
	xmllint := exec.Command(testenv.Need(t, "xmllint", "apt-get install libxml2-utils"), "--noout", "--schema", schema, "-")
	xmllint.Stdin = strings.NewReader(junit(t, hostile(t)))
	if out, err := xmllint.CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, out)
	}
}

func TestGradescope(t *testing.T) {
	// The fields and their types are those of Gradescope's "Autograder Specifications".
	var results struct {
		Score        float64
		Output       string
		OutputFormat string `json:"output_format"`
		Tests        []struct {
			Score                *float64
			MaxScore             *float64 `json:"max_score"`
			Name, Status, Output string
			OutputFormat         string `json:"output_format"`
		}
	}
	r := sample(t) // a stored report does not hold what each check is worth
	r.Checks[0].Weight, r.Checks[1].Weight, r.Checks[1].Earned = 1, 1, 1
	decoder := json.NewDecoder(strings.NewReader(written(t, func(w io.Writer) error {
		return render.Gradescope(w, r, render.Style{}, 30)
	})))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&results); err != nil {
		t.Fatal(err)
	}
	failed, passed, skipped := results.Tests[0], results.Tests[1], results.Tests[2]
	for what, holds := range map[string]bool{
		"the score":         results.Score == 15,
		"the summary":       results.OutputFormat == "text" && strings.Contains(results.Output, "Score: 50%"),
		"the failed check":  failed.Status == "failed" && *failed.Score == 0 && *failed.MaxScore == 15 && strings.Contains(failed.Output, "expected -1"),
		"the passed check":  passed.Status == "passed" && *passed.Score == 15 && passed.OutputFormat == "text",
		"the skipped check": skipped.Status == "" && skipped.Score == nil && skipped.MaxScore == nil,
	} {
		if !holds {
			t.Errorf("%s is wrong in %+v", what, results)
		}
	}
}
