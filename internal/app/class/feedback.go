package class

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/mayfly-kv/mayfly/internal/app/class/download"
	"github.com/mayfly-kv/mayfly/internal/app/wholefile"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
)

// maxStem leaves room for an ending within the 255 bytes that a file's name may have.
const maxStem = 230

// unportable matches what some system refuses in a file's name.
var unportable = regexp.MustCompile(`[<>:"/\\|?*\p{Cc}]`)

// feedback is what one student's page shows.
type feedback struct {
	Row
	// Points and Maximum are empty unless the gradebook got a mark.
	Points, Maximum string
	// Hidden names the failed checks whose scripts the student may not see.
	Hidden []string
}

// WriteFeedback writes a page for each student into dir. It holds nothing of any other student, nor the seed.
// A page that somebody edited stays, and is listed in log.
func (r *Results) WriteFeedback(dir string, log io.Writer) error {
	pages, err := r.templates()
	if err != nil {
		return err
	}
	names := feedbackNames(r.submissions)
	var edited, outdated []string
	for i, row := range r.rows() {
		var page bytes.Buffer
		if err := writeSealed(&page, func(w io.Writer) error { return pages.ExecuteTemplate(w, "feedback.html", r.feedbackOn(i, row)) }); err != nil {
			return err
		}
		path := filepath.Join(dir, names[i])
		if MayReplace(path) {
			if err := wholefile.ReplaceText(path, page.String()); err != nil {
				return err
			}
			continue
		}
		old, _ := os.ReadFile(path) // what cannot be read is not known to be current
		if newSeal := page.Bytes()[bytes.LastIndex(page.Bytes(), []byte(sealStart)):]; bytes.Contains(old, bytes.TrimSpace(newSeal)) {
			edited = append(edited, path)
		} else {
			outdated = append(outdated, path)
		}
	}
	writeList(log, "Edited pages were kept", edited)
	writeList(log, "Edited pages were kept, but may not show this run's results. Move them away and run again", outdated)
	return r.readErr
}

func (r *Results) feedbackOn(i int, row Row) feedback {
	record := r.record(i)
	page := feedback{Row: row, Points: record.Points, Maximum: record.Maximum}
	if record.Student != "" {
		page.Name, page.ID = record.Student, gradebookID(row.Name, row.ID)
	}
	if row.Public == nil {
		return page
	}
	for _, check := range row.Report.Checks {
		failsToo := func(public report.Check) bool { return public.Name == check.Name && public.Status == report.Fail }
		if check.Status == report.Fail && !slices.ContainsFunc(row.Public.Checks, failsToo) {
			page.Hidden = append(page.Hidden, check.Name)
		}
	}
	if row.Public.Verdict == report.Pass { // the submission did not, so it is not told to go on
		row.Public.Next, row.Public.Untested = "", ""
	}
	page.Report, row.Public.Checks = row.Public, row.Report.Checks
	return page
}

// feedbackNames gives each submission a file's name of its own, even where letter case does not count.
func feedbackNames(submissions []*download.Submission) (names []string) {
	taken := map[string]bool{}
	for _, s := range submissions {
		stem := s.Name
		if s.Prefix != "" {
			stem = s.Prefix + "feedback"
		}
		// A long name loses its start, since the ids are at its end.
		stem = norm.NFC.String(stem)
		stem = strings.ToValidUTF8(stem[max(len(stem)-maxStem, 0):], "")
		stem = unportable.ReplaceAllString(stem, "-")
		for taken[strings.ToLower(stem)] {
			stem += "+"
		}
		taken[strings.ToLower(stem)] = true
		names = append(names, stem+".html")
	}
	return names
}
