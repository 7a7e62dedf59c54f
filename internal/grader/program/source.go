package program

import (
	"regexp"
	"strings"
)

// commentLine leaves C's directives and a line such as *p = 0 alone.
var commentLine = regexp.MustCompile(`^(//|/\*|\*(/|\s|$)|--\s|#(\s|$|[#!]))`)

// CodeLines returns the lines of a source without their indentation, but for empty ones and comments.
func CodeLines(source string) (lines []string) {
	for line := range strings.Lines(source) {
		if line = strings.TrimSpace(line); line != "" && !commentLine.MatchString(line) {
			lines = append(lines, line)
		}
	}
	return lines
}
