package render

import (
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/report"
)

var (
	commandData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	commandProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// Annotations writes one GitHub Actions workflow command for each finding and warning, at its first place.
// The entry is the program's first file, from the root of the checkout. It may be empty.
func Annotations(w io.Writer, r *report.Report, entry string) error {
	folder := path.Dir(entry)
	for i, finding := range slices.Concat(r.Findings, r.Warnings) {
		command, title := "error", Label(finding)
		if i >= len(r.Findings) {
			command, title = "warning", "beyond the lesson"
		}
		properties := "title=" + commandProperty.Replace("Mayfly: "+OneLine(title))
		file := entry
		if len(finding.Code) > 0 {
			first := finding.Code[0]
			file, properties = path.Join(folder, first.File), fmt.Sprintf("line=%d,endLine=%d,%s", first.Line, first.End, properties)
		}
		if file != "" {
			properties = "file=" + commandProperty.Replace(OneLine(file)) + "," + properties
		}
		text := FindingText(r, finding, Style{Folder: folder})
		if _, err := fmt.Fprintf(w, "::%s %s::%s\n", command, properties, commandData.Replace(strings.TrimSpace(text))); err != nil {
			return err
		}
	}
	return nil
}
