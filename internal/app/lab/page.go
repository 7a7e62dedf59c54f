package lab

import (
	"cmp"
	"context"

	"github.com/mayfly-kv/mayfly/internal/app/lab/own"
)

// Menu is what the page's form is made from.
type Menu struct {
	Workloads  []Workload  `json:"workloads"`
	Parameters []Parameter `json:"parameters"`
}

// Outcome is what the page gets for a Spec: a Result with its CSV and what a link to it holds, or else an Error.
type Outcome struct {
	Result *Result `json:"result,omitempty"`
	CSV    string  `json:"csv"`
	Shared *Spec   `json:"shared,omitempty"`
	Error  string  `json:"error"`
	// Columns labels those of a table. It comes with an Error too, so that the user can choose one.
	Columns []string `json:"columns,omitempty"`
}

// RunForPage is Run with all that the page shows.
func RunForPage(spec Spec, progress func(done, total int)) (outcome Outcome) {
	if spec.Workload == Own {
		outcome.Columns = own.Columns(spec.Text, spec.choices())
	}
	shared, linkErr := forLink(spec)
	result, err := Run(context.Background(), spec, progress)
	if err = cmp.Or(err, linkErr); err != nil {
		outcome.Error = err.Error()
	} else {
		outcome.Result, outcome.CSV, outcome.Shared = result, result.CSV(), &shared
	}
	return outcome
}
