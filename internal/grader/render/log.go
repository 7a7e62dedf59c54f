package render

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/report"
)

// The most lines that a short finding shows of a compiler's message, and of what a program logged.
const (
	buildLines = 16
	logLines   = 6
)

var (
	// namesError matches the line of a traceback that says what happened. Frames are indented.
	namesError = regexp.MustCompile(`(?i)^(\S.*)?(error|exception|panic|fatal)`)
	// loggedPing matches a PING or its reply in a log, as words or as the bytes of RESP.
	loggedPing = regexp.MustCompile(`(?im)^(\*1\n\$4\n)?.*(\b|\\n)p[io]ng\b.*\n?`)
)

// Log returns the part of a finding's detail that a short report shows, safe to print.
func Log(f report.Finding) string { return strings.Join(shortLog(f, logLines), "\n") }

func shortLog(f report.Finding, limit int) []string {
	detail := Inert(f.Detail)
	// Mayfly sends a server PINGs of its own, which are in no script.
	if f.Kind != report.KindBuild && !loggedPing.MatchString(f.Message+"\n"+f.Script) {
		detail = loggedPing.ReplaceAllStringFunc(detail, func(line string) string {
			if namesError.MatchString(line) {
				return line
			}
			return ""
		})
	}
	lines := slices.DeleteFunc(strings.Split(detail, "\n"), func(line string) bool { return strings.TrimSpace(line) == "" })
	if f.Kind == report.KindBuild {
		return around(lines, slices.IndexFunc(lines, namesError.MatchString)-3, buildLines-logLines+limit)
	}
	for i, line := range slices.Backward(lines) {
		if namesError.MatchString(line) {
			return around(lines, i, limit)
		}
	}
	return around(lines, len(lines), limit)
}

// around returns count lines that start at from, or as near to it as there are so many.
func around(lines []string, from, count int) []string {
	from = max(0, min(from, len(lines)-count))
	return lines[from:min(from+count, len(lines))]
}
