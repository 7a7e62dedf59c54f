// Package lab runs the engine on a workload, to compare ways of evicting and of expiring keys.
// The playground and the command line both show its results as they are.
package lab

import (
	"context"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/app/lab/own"
)

// Result is one table of numbers, whose columns are grouped into charts.
type Result struct {
	Summary string  `json:"summary"`
	X       Series  `json:"x"`
	Charts  []Chart `json:"charts"`
	// ReadAs is the format of the workload Own, as it was chosen or guessed.
	ReadAs string `json:"readAs,omitempty"`
	// Notes say how the workload Own was read, and which settings had no effect.
	Notes []string `json:"notes,omitempty"`
	// Unused names the Parameters that had none.
	Unused []string `json:"unused,omitempty"`
}

func (r *Result) note(sentence string, unused ...string) {
	r.Notes, r.Unused = append(r.Notes, sentence), append(r.Unused, unused...)
}

// Chart holds series that share a unit.
type Chart struct {
	Title  string   `json:"title"`
	Series []Series `json:"series"`
}

// Series is one column.
type Series struct {
	// Name heads the column in CSV, and Label is for people.
	Name   string    `json:"name"`
	Label  string    `json:"label"`
	Values []float64 `json:"values"`
}

// Run runs an experiment. It calls progress, if that is not nil, a few hundred times at most.
func Run(ctx context.Context, spec Spec, progress func(done, total int)) (*Result, error) {
	spec, err := spec.complete()
	if err != nil {
		return nil, err
	}
	requests, err := spec.requests()
	if err != nil {
		return nil, err
	}
	compare := compareEviction
	if spec.Experiment == Expiry {
		compare = compareExpiry
	}
	result, err := compare(spec, requests, &meter{ctx: ctx, progress: progress})
	if err == nil && spec.Workload == Own {
		result.ReadAs, result.Notes = requests.Format, slices.Insert(result.Notes, 0, requests.Description)
		if requests.Format == own.Table {
			result.note("Each row is one request, in the order given and at the pace of the rate: times in the table are not used.")
		}
	}
	return result, err
}

// Rows returns the table, with the columns' names for a first row.
func (r *Result) Rows() [][]string {
	columns := []Series{r.X}
	for _, chart := range r.Charts {
		columns = append(columns, chart.Series...)
	}
	rows := make([][]string, 1+len(r.X.Values))
	for _, column := range columns {
		rows[0] = append(rows[0], column.Name)
		for i, value := range column.Values {
			rows[i+1] = append(rows[i+1], strconv.FormatFloat(value, 'f', -1, 64))
		}
	}
	return rows
}

// CSV returns the table. It holds none of the user's words.
func (r *Result) CSV() string {
	var text strings.Builder
	_ = csv.NewWriter(&text).WriteAll(r.Rows()) // a Builder cannot fail
	return text.String()
}

// meter counts requests towards a total.
type meter struct {
	ctx         context.Context
	progress    func(done, total int)
	done, total int
	next        int // the count at which to report again
}

// count adds requests that are done, and returns an error once the run is cancelled.
func (m *meter) count(requests int) error {
	if m.done += requests; m.done >= m.next && m.progress != nil {
		m.next = m.done + max(m.total/200, 1)
		m.progress(m.done, m.total)
	}
	return m.ctx.Err()
}

// cache is an engine, with a clock that counts from the start of the workload.
type cache struct {
	*engine.Engine
	elapsed int64
}

func newCache(spec Spec, onEvent func(engine.Event)) *cache {
	return &cache{Engine: engine.New(engine.Options{Lesson: engine.LRU, Seed: spec.seed(), Bounded: true, OnEvent: onEvent})}
}

func (c *cache) waitUntil(millis int64) {
	c.Do("WAIT", strconv.FormatInt(millis-c.elapsed, 10))
	c.elapsed = millis
}

// count spells a number with its thousands set apart, and then its noun.
func count(n int, noun string) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	if n != 1 {
		noun += "s"
	}
	return digits + " " + noun
}
