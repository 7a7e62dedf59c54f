package render

import (
	"cmp"
	"io"

	"github.com/mayfly-kv/mayfly/internal/grader/report"
)

// Classroom50Submission says whose work a result is. Classroom 50 rejects one that names another repository's.
type Classroom50Submission struct {
	Classroom      string `json:"classroom"`
	Assignment     string `json:"assignment"`
	AssignmentType string `json:"assignment_type"`
	Owner          string `json:"owner"`
	Tag            string `json:"submission"`
	Commit         string `json:"commit"`
	Release        string `json:"release"`
	Review         string `json:"review"`
	Datetime       string `json:"datetime"`
}

const classroom50Schema = "classroom50/result/v1"

// classroom50Result is result.json. Its schema allows further fields only in a test.
type classroom50Result struct {
	Schema string `json:"schema"`
	Classroom50Submission
	Score    int               `json:"score"`
	MaxScore int               `json:"max-score"`
	Tests    []classroom50Test `json:"tests"`
}

type classroom50Test struct {
	Name     string `json:"test-name"`
	Passed   bool   `json:"passed"`
	Score    int    `json:"score"`
	MaxScore int    `json:"max-score"`
	Output   string `json:"output,omitempty"`
}

// Classroom50 writes the report as result.json, whose scores are whole numbers. The total is rounded down.
// It has no way to say that a check was skipped, so those are left out unless they cost points.
func Classroom50(w io.Writer, r *report.Report, style Style, submission Classroom50Submission, points int) error {
	result := classroom50Result{classroom50Schema, submission, wholePoints(r.Score, points), points, []classroom50Test{}}
	failures := FailureTexts(r, style.forStudent())
	_, total := r.Weight()
	// Running sums are rounded, so that the tests add up to the score and to the points.
	var earned, lost float64
	var earnedPoints, lostPoints int
	for _, check := range r.Checks {
		if check.Status == report.Skip && check.Weight == 0 {
			continue
		}
		earned, lost = earned+check.Earned/cmp.Or(total, 1), lost+(check.Weight-check.Earned)/cmp.Or(total, 1)
		test := classroom50Test{Name: OneLine(check.Name), Passed: check.Status == report.Pass, Output: cmp.Or(failures[check.Name], Inert(check.Reason))}
		test.Score = wholePoints(earned, points) - earnedPoints
		missed := points - wholePoints(1-lost, points) - lostPoints
		test.MaxScore, earnedPoints, lostPoints = test.Score+missed, earnedPoints+test.Score, lostPoints+missed
		result.Tests = append(result.Tests, test)
	}
	return JSON(w, result)
}

func wholePoints(share float64, points int) int {
	const slack = 1e-6 // 0.29 * 100 is just under 29
	return int(share*float64(points) + slack)
}

// Classroom50Refusal writes the result.json of a submission that holds no program.
func Classroom50Refusal(w io.Writer, why error, submission Classroom50Submission, points int) error {
	test := classroom50Test{Name: "program", MaxScore: points, Output: refusalText(why)}
	return JSON(w, classroom50Result{classroom50Schema, submission, 0, points, []classroom50Test{test}})
}
