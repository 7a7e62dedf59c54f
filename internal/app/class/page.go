package class

import (
	"embed"
	"errors"
	"html/template"
	"io"
	"iter"
	"path/filepath"
	"slices"

	"github.com/mayfly-kv/mayfly/internal/grader/render"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
)

//go:embed *.html page.css
var pageFiles embed.FS

// WriteHTML writes one page that needs no other file and runs no script.
func (r *Results) WriteHTML(w io.Writer) error {
	folder, err := filepath.Abs(r.Folder)
	if err != nil {
		return err
	}
	pages, err := r.templates()
	if err != nil {
		return err
	}
	page := struct {
		*Results
		Title     string
		MeanScore *float64
		Rows      iter.Seq2[int, Row]
	}{r, filepath.Base(folder), &r.Mean, r.rows()}
	err = writeSealed(w, func(w io.Writer) error { return pages.ExecuteTemplate(w, "page.html", page) })
	return errors.Join(r.readErr, err)
}

func (r *Results) templates() (*template.Template, error) {
	return template.New("").Funcs(template.FuncMap{
		"line":     render.OneLine,
		"inert":    render.Inert,
		"prose":    render.Prose,
		"log":      render.Log,
		"next":     render.NextStep,
		"places":   render.PlacesText,
		"progress": render.ProgressLines,
		"concat":   slices.Concat[[]report.Finding],
		"label":    render.Label,
		"tally":    render.Tally,
		"count":    render.Count,
		"percent":  percent,
		"excerpt": func(f report.Finding, r *report.Report) render.Excerpt {
			return render.ExcerptOf(f, render.DialectOf(r))
		},
		"hosted": func() bool { return r.hosted },
		"bar":    func(f Frequency) int { return max(100*f.Count/r.Mistakes[0].Count, 1) },
		"who":    func(f Frequency) []int { return f.rows },
	}).ParseFS(pageFiles, "*")
}
