package locate_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/explain"
	"github.com/mayfly-kv/mayfly/internal/grader/judge"
	"github.com/mayfly-kv/mayfly/internal/grader/locate"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	runs "github.com/mayfly-kv/mayfly/internal/grader/run"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
	"github.com/mayfly-kv/mayfly/internal/lesson/ttl"
)

func findingAt(kind report.Kind, text string, line int) *explain.Finding {
	r := runs.None(ttl.Lesson).Judge(dialect.Plain.Script(text), program.Observation{})
	return explain.At(r, &judge.Mismatch{Index: line - 1}).Saying(kind, "", "", "")
}

func lateFinding(deadline int) *explain.Finding {
	finding := findingAt(report.KindUnexplained, fmt.Sprintf("PUT a 1 %d; NOW %[1]d; GET a", deadline), 3)
	finding.Store = &explain.Divergence{Index: 1, Text: "a read still finds a"}
	return finding
}

func locateWithin(t *testing.T, limit time.Duration, subject *store, findings ...*explain.Finding) *report.Report {
	graded := &report.Report{Notes: locate.AddPlaces(t.Context(), findings, locate.Program{
		Tracer: trace.New(subject), Limit: limit, Lesson: ttl.Lesson, Works: []string{"NOW", "PUT", "TTL"},
	})}
	for _, finding := range findings {
		graded.Findings = append(graded.Findings, finding.Render())
	}
	return graded
}

func located(t *testing.T, subject *store, findings ...*explain.Finding) *report.Report {
	return locateWithin(t, time.Second, subject, findings...)
}

// Both programs run the same lines for the finding's script. Only TTL in place of GET tells them apart.
func TestAStandInTellsAHelperFromItsCaller(t *testing.T) {
	for fault, want := range map[string]string{lateEverywhere: "gone", lateInGet: "two"} {
		places := located(t, &store{fault: fault}, lateFinding(5)).Findings[0].Code
		if len(places) == 0 || places[0].Function != want || places[0].RunBy != 3 {
			t.Errorf("%s: want %s first, got %+v", fault, want, places)
		}
	}
}

func TestOnlyThePlacesAreAdded(t *testing.T) {
	graded := located(t, &store{fault: lateInGet}, lateFinding(5))
	places, shown := graded.Findings[0].Code, map[int]bool{}
	if len(places) != 3 {
		t.Errorf("got %+v", places)
	}
	for _, place := range places {
		if place.End-place.Line >= 5 || !reflect.DeepEqual(place.Excerpt, strings.Split(source, "\n")[place.Line-1:place.End]) {
			t.Errorf("%+v is too long, or quotes other lines", place)
		}
		for line := place.Line; line <= place.End; line++ {
			if shown[line] {
				t.Errorf("line %d is in two places", line)
			}
			shown[line] = true
		}
	}
	graded.Findings[0].Code = nil
	if !reflect.DeepEqual(graded.Findings[0], lateFinding(5).Render()) {
		t.Errorf("the report has become %+v", graded)
	}
}

func TestNothingRunsWhereThereIsNothingToFind(t *testing.T) {
	for _, findings := range [][]*explain.Finding{nil, {{Kind: report.KindBuild}}, {findingAt(report.KindMissing, "LIST", 1)}} {
		subject := &store{}
		if located(t, subject, findings...); subject.runs > 0 {
			t.Errorf("%+v took %d runs", findings, subject.runs)
		}
	}
}

func TestManyFindingsShareOneBudget(t *testing.T) {
	var findings []*explain.Finding
	for deadline := range 200 {
		findings = append(findings, lateFinding(deadline+1))
	}
	subject := &store{fault: lateInGet}
	graded := located(t, subject, findings...)
	// Beside the 200 come the empty input and the unknown command.
	if subject.runs > 202 || len(graded.Findings[20].Code) == 0 {
		t.Errorf("%d runs, and finding 21 has %+v", subject.runs, graded.Findings[20].Code)
	}
}

func TestAHangIsPlacedWhereTheProgramStayed(t *testing.T) {
	for fault, want := range map[string]string{loopsInGet: "gone", waitsInGet: "two"} {
		places := located(t, &store{fault: fault}, findingAt(report.KindTimeout, "PUT a 1; GET a", 2)).Findings[0].Code
		if len(places) != 1 || places[0].Function != want || places[0].RunBy != 2 {
			t.Errorf("%s: want only %s, got %+v", fault, want, places)
		}
	}
}

func TestALoopBeforeTheFirstCommandIsNotWaitedForAgain(t *testing.T) {
	subject := &store{fault: loopsAtStart}
	graded := locateWithin(t, time.Minute, subject, findingAt(report.KindTimeout, "PUT a 1", 1))
	if places := graded.Findings[0].Code; subject.runs != 1 || len(places) != 1 || places[0].Function != "gone" {
		t.Errorf("%d runs found %+v", subject.runs, places)
	}
}

func TestAFindingStandsWithoutPlaces(t *testing.T) {
	for fault, want := range map[string]string{untraceable: "", loopsInGet: "met the time limit of 1s while it was traced"} {
		graded := located(t, &store{fault: fault}, lateFinding(5))
		notes := strings.Join(graded.Notes, "")
		if graded.Findings[0].Code != nil || !strings.Contains(notes, want) || want == "" && notes != "" {
			t.Errorf("%s: got %+v", fault, graded)
		}
	}
}

func TestACrashThatDoesNotComeAgainIsPlacedByItsMessage(t *testing.T) {
	crash := findingAt(report.KindCrash, "GET a", 1)
	crash.Detail = `  File "/x/main.py", line 14, in two`
	want := []report.Place{{File: "main.py", Line: 14, End: 14, Function: "two", RunBy: 1, Excerpt: []string{"    show(a, k)"}}}
	if got := located(t, &store{fault: untraceable}, crash).Findings[0].Code; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}
