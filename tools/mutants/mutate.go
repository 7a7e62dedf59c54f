package main

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// mutant is a solution with one line changed.
type mutant struct {
	file   string
	line   int
	text   string // the changed line
	source string
}

// key identifies the mutant in the file of survivors.
func (m mutant) key() string {
	return fmt.Sprintf("%s:%d %s", m.file, m.line, strings.TrimSpace(m.text))
}

// swaps lists what each operator becomes. The spaces keep it from matching in "<nil>" or "->".
var swaps = map[string][]string{
	" >= ": {" > ", " < ", " == "}, " > ": {" >= ", " < "}, " <= ": {" < ", " > ", " == "}, " < ": {" <= ", " > "},
	" == ": {" != "}, " != ": {" == "}, " === ": {" !== "}, " !== ": {" === "},
	" + ": {" - "}, " - ": {" + "}, " * ": {" + "}, " / ": {" * "}, " // ": {" * "},
	" += ": {" -= ", " = "}, "++": {"--"}, "--": {"++"},
	" && ": {" || "}, " || ": {" && "}, " and ": {" or "}, " or ": {" and "}, " ?? ": {" && "},
	" not ": {" "}, "!": {""}, " in ": {" not in "}, " is ": {" is not "},
	"min(": {"max("}, "true": {"false"}, "false": {"true"}, "True": {"False"}, "False": {"True"},
	"continue": {"break"}, "break": {"continue"}, "while ": {"if "},
}

var (
	site = regexp.MustCompile(` (?:[<>]=?|[=!]==?|[-+*/]|//|\+=|&&|\|\||\?\?|and|or|not|in|is) |\+\+|--|!|` +
		`\bmin\(|\bwhile |\b(?:true|false|True|False|continue|break|\d+)\b`)
	// notCode matches comments, imports, and buffer sizes, which say nothing about the lesson.
	notCode   = regexp.MustCompile(`^\s*(#|//|/\*|import |from |package |"\w+"$)|require\(|char .*\[\d+\]|slots\[\d+\]|%31s`)
	statement = map[string]*regexp.Regexp{
		".py": regexp.MustCompile(`^\s*[a-z].*[^:{,]$`),
		".go": regexp.MustCompile(`^\s+[a-z*].*[^:{,]$`),
		".js": regexp.MustCompile(`^\s*[a-z(].*;$`),
		".c":  regexp.MustCompile(`^\s+[a-z*].*;$`),
	}
	emptyStatement = map[string]string{".py": "pass", ".go": "{}", ".js": ";", ".c": ";"}
)

// mutate returns every mutant of a source: one operator, one constant or one deleted statement each.
func mutate(file, source string) []mutant {
	var mutants []mutant
	lines := strings.Split(source, "\n")
	for i, line := range lines {
		if notCode.MatchString(line) {
			continue
		}
		for _, text := range changes(path.Ext(file), line) {
			changed := slices.Clone(lines)
			changed[i] = text
			mutants = append(mutants, mutant{file: file, line: i + 1, text: text, source: strings.Join(changed, "\n")})
		}
	}
	return mutants
}

func changes(extension, line string) []string {
	var texts []string
	for _, at := range site.FindAllStringIndex(line, -1) {
		found := line[at[0]:at[1]]
		replacements := swaps[found]
		if n, err := strconv.Atoi(found); err == nil {
			replacements = []string{strconv.Itoa(n + 1), strconv.Itoa(n - 1)}
		}
		for _, replacement := range replacements {
			texts = append(texts, line[:at[0]]+replacement+line[at[1]:])
		}
	}
	// What a C function gives without its return depends on the compiler.
	undefined := extension == ".c" && strings.Contains(line, "return ")
	if statement[extension].MatchString(line) && !undefined {
		indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
		texts = append(texts, indent+emptyStatement[extension])
	}
	return texts
}
