package toolchain

import (
	"regexp"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/disk"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
)

var (
	// takesInput matches the usual ways to read standard input or a socket, in any language.
	takesInput = regexp.MustCompile(`(?i)stdin|\bw?cin\b|scanf|\bf?gets\b|\bgetc|\bgetline\b|\bread(ln|line)|\bread\(\s*0|` +
		`System\.\W?in\b|Console\.(In|OpenStandardInput)\b|listen|start_server|serve_forever|\baccept\(`)
)

// StartsProgram reports whether a source file looks like an entry point rather than a library.
func (l *Language) StartsProgram(path string) bool {
	source := disk.ReadSource(path)
	return matches(l.main, source) || matches(l.reads, source)
}

// Outline is what the text of a source file shows of its part in a program.
type Outline struct {
	// Code is its program.CodeLines.
	Code []string
	// Main says that it has a main function or block, and Reads that it takes input.
	Main, Reads bool
	// Script says that its language runs a file from the top, and loads other files only by name.
	Script bool
}

// OutlineOf reads a source file or a header.
func OutlineOf(path string) Outline {
	o := Outline{Code: program.CodeLines(disk.ReadSource(path))}
	code := strings.Join(o.Code, "\n")
	o.Reads = takesInput.MatchString(code)
	if l := LanguageOf(path); l != nil {
		o.Main, o.Reads, o.Script = matches(l.main, code), o.Reads || matches(l.reads, code), l.reads != nil
	}
	return o
}

func matches(pattern *regexp.Regexp, source string) bool {
	return pattern != nil && pattern.MatchString(source)
}
