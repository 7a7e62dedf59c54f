package locate_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/locate"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
)

func lateFinding(deadline int) report.Finding {
	return report.Finding{
		Kind: report.KindUnexplained, Script: fmt.Sprintf("PUT a 1 %d\nNOW %[1]d\nGET a\n", deadline), Line: 3,
		Expected: "<nil>\n", Got: "1\n", Diverges: 2, Divergence: "GET still finds a",
	}
}

func reportOf(findings ...report.Finding) *report.Report {
	return &report.Report{
		Lesson: "ttl", Verdict: report.Fail, Score: 0.5, Findings: findings,
		Progress: map[string]report.Progress{"NOW": report.Works, "PUT": report.Works, "TTL": report.Works, "GET": report.Wrong},
	}
}

func located(t *testing.T, subject *store, findings ...report.Finding) *report.Report {
	graded := reportOf(findings...)
	locate.AddTo(t.Context(), graded, trace.New(subject), time.Second)
	return graded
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
	if !reflect.DeepEqual(graded, reportOf(lateFinding(5))) {
		t.Errorf("the report has become %+v", graded)
	}
}

func TestNothingRunsWhereThereIsNothingToFind(t *testing.T) {
	for _, findings := range [][]report.Finding{nil, {{Kind: report.KindBuild}}, {{Kind: report.KindMissing, Script: "LIST\n", Line: 1}}} {
		subject := &store{}
		if located(t, subject, findings...); subject.runs > 0 {
			t.Errorf("%+v took %d runs", findings, subject.runs)
		}
	}
}

func TestManyFindingsShareOneBudget(t *testing.T) {
	var findings []report.Finding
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
		places := located(t, &store{fault: fault}, report.Finding{Kind: report.KindTimeout, Script: "PUT a 1\nGET a\n", Line: 2}).Findings[0].Code
		if len(places) != 1 || places[0].Function != want || places[0].RunBy != 2 {
			t.Errorf("%s: want only %s, got %+v", fault, want, places)
		}
	}
}

func TestALoopBeforeTheFirstCommandIsNotWaitedForAgain(t *testing.T) {
	subject := &store{fault: loopsAtStart}
	graded := reportOf(report.Finding{Kind: report.KindTimeout, Script: "PUT a 1\n", Line: 1})
	locate.AddTo(t.Context(), graded, trace.New(subject), time.Minute)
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
	crash := report.Finding{Kind: report.KindCrash, Script: "GET a\n", Line: 1, Detail: `  File "/x/main.py", line 14, in two`}
	want := []report.Place{{File: "main.py", Line: 14, End: 14, Function: "two", RunBy: 1, Excerpt: []string{"    show(a, k)"}}}
	if got := located(t, &store{fault: untraceable}, crash).Findings[0].Code; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}
