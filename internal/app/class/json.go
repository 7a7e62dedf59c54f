package class

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/render"
)

const jsonVersion = 1

// WriteJSON writes the summary, then each row with its whole report.
func (r *Results) WriteJSON(w io.Writer) error {
	var text strings.Builder
	err := render.JSON(&text, struct {
		Version  int         `json:"version"`
		Seed     uint64      `json:"seed"`
		Isolated bool        `json:"isolated"`
		Passed   int         `json:"passed"`
		Failed   int         `json:"failed"`
		Ungraded int         `json:"ungraded"`
		Mistakes []Frequency `json:"mistakes"`
		Ignored  []string    `json:"ignored"`
	}{jsonVersion, r.Seed, r.Isolated, r.Passed, r.Failed, r.Ungraded, r.Mistakes, append([]string{}, r.Ignored...)})
	if err != nil {
		return err
	}
	// The rows are spliced in one by one, so that they are never all in memory.
	fmt.Fprint(w, strings.TrimSuffix(text.String(), "\n}\n"))
	separator := ",\n  \"submissions\": ["
	for _, row := range r.rows() {
		text.Reset()
		row.Public = nil
		if err := render.JSON(&text, row); err != nil {
			return err
		}
		fmt.Fprint(w, separator, strings.ReplaceAll("\n"+strings.TrimSpace(text.String()), "\n", "\n    "))
		separator = ","
	}
	_, err = fmt.Fprint(w, "\n  ]\n}\n")
	return errors.Join(r.readErr, err)
}
