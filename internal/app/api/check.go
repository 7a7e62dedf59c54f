package api

import (
	"cmp"
	"errors"
	"net/http"

	"github.com/mayfly-kv/mayfly/internal/app/link"
	"github.com/mayfly-kv/mayfly/internal/grader/grade"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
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
	if job.lesson.Cache != nil {
		return answer{}, badRequest(lessons.ErrOnlyFromSource.Error())
	}
	if request.Output == nil {
		return answer{}, missingField("output")
	}
	report, err := grade.Transcript(job.lesson, *request.Script, *request.Output)
	if errors.Is(err, grade.ErrTooLarge) {
		return answer{}, &refusal{http.StatusRequestEntityTooLarge, err.Error()}
	}
	if err != nil {
		return answer{}, badRequest(err.Error())
	}
	// The playground is served beside this API.
	link.AddTo(report, cmp.Or(r.URL.Scheme, "http")+"://"+r.Host+"/")
	return jsonAnswer(report)
}
