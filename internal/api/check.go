package api

import (
	"cmp"
	"net/http"

	"github.com/mayfly-kv/mayfly/internal/grade"
	"github.com/mayfly-kv/mayfly/internal/link"
)

func check(r *http.Request) (answer, error) {
	body, err := readBody(r)
	if err != nil {
		return answer{}, err
	}
	request := scriptRequest{Lesson: r.URL.Query().Get("lesson")}
	if err := decodeJSON(body, &request); err != nil {
		return answer{}, err
	}
	job, err := request.job()
	if err != nil {
		return answer{}, err
	}
	if request.Output == nil {
		return answer{}, missingField("output")
	}
	report, err := grade.Transcript(job.lesson, *request.Script, *request.Output)
	if err != nil {
		return answer{}, badRequest(err.Error())
	}
	addLinks(report, cmp.Or(r.URL.Scheme, "http")+"://"+r.Host+"/")
	return jsonAnswer(report)
}

// addLinks points each finding at the playground that is served beside this API.
func addLinks(report *grade.Report, base string) {
	for i := range report.Findings {
		finding := &report.Findings[i]
		state := link.State{Lesson: report.Lesson, Script: finding.Script, Output: &finding.Output, Readings: report.Readings}
		if len(finding.Candidates) > 0 {
			state.Mistake = finding.Candidates[0]
		}
		finding.Link = link.Encode(base, state)
	}
}
