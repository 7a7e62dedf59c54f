//go:build unix

package cli_test

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

// sent is what one student uploads to Canvas, and what should come back.
type sent struct {
	name  string
	files map[string]string
	// mark is a pattern for their cell of the gradebook, and feedback a text on their page.
	mark, feedback string
}

func zipped(t *testing.T, files map[string]string) string {
	t.Helper()
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for name, text := range files {
		w, err := archive.Create(name)
		must(t, err)
		fmt.Fprint(w, text)
	}
	must(t, archive.Close())
	return out.String()
}

func mixedClass(t *testing.T, starter string) []sent {
	type files = map[string]string
	correct, wrong := solution(t, "ttl/correct.py"), solution(t, "ttl/wrong.py")
	project := zipped(t, files{"lab/main.py": correct, "lab/notes.md": "", "__MACOSX/lab/._main.py": "\x00"})
	const full, part, none, passed = `20\.00`, `1?\d\.\d\d`, "", "Every check passed"
	return []sent{
		{"plain", files{"main.py": correct}, full, passed},
		{"plain", files{"main.py": "def main(:\n"}, `0\.00`, "SyntaxError"},
		{"tardy_LATE", files{"main-1.py": correct}, full, "main-1.py was read as main.py"},
		{"twofiles", files{"main-1.py": "import store\n", "store-1.py": correct}, full, passed},
		{"twoversions", files{"main-1.py": "def main(:\n", "main-2.py": correct}, full, "Graded from <code>main-2.py"},
		{"twolibraries", files{"main.py": "import store\n", "store.py": correct, "store-1.py": wrong}, none, "cannot tell which"},
		{"withessay", files{"kv.py": correct, "essay.pdf": "%PDF"}, full, passed},
		{"zipped", files{"lab.zip": project}, full, passed},
		{"zippedtwice", files{"final.zip": zipped(t, files{"lab.zip": project})}, full, passed},
		{"notepad", files{"main.py.txt": "\uFEFF" + strings.ReplaceAll(correct, "\n", "\r\n")}, full, passed},
		{"windows", files{"Lab 1.ZIP": zipped(t, files{`lab\src\main.py`: correct})}, full, passed},
		{"例花子", files{"課題.py": correct}, full, "例花子"},
		{"примеранна", files{"main.py": correct}, full, "примеранна"},
		{"overwrite", files{"main.py": wrong}, `1\d\.\d\d`, "keeps-old-deadline"},
		{"ownrules", files{"lab.zip": zipped(t, files{"main.py": wrong, "mayfly.toml": "lesson = \"lru\"\n"})}, `1\d\.\d\d`, "keeps-old-deadline"},
		{"starter", files{"main.py": starter}, part, "What to fix"},
		{"markup", files{"main.py": "<script>alert(1)</script>\n"}, `0\.00`, "&lt;script&gt;"},
		{"unfinished", files{"lab.zip": zipped(t, files{"lab/main.py": "if True\n"})}, `0\.00`, "SyntaxError"},
		{"emptyzip", files{"lab.zip": zipped(t, nil)}, `0\.00`, "the submission is empty"},
		{"essay", files{"essay.pdf": "%PDF"}, none, "essay.pdf"},
		{"screenshot", files{"code.png": "", "code.docx": ""}, none, "code.docx, code.png"},
		{"haskell", files{"Main.hs": "main = pure ()\n"}, none, "Main.hs"},
		{"rar", files{"lab.rar": "Rar!"}, none, "lab.rar"},
		{"bytecode", files{"lab.zip": zipped(t, files{"Main.class": ""})}, none, "Main.class"},
		{"truncated", files{"lab.zip": project[:100]}, none, "not a valid zip file"},
		{"notatar", files{"lab.tar.gz": correct}, none, "cannot unpack lab.tar.gz"},
		{"outside", files{"lab.zip": zipped(t, files{"../main.py": correct})}, none, "outside its folder"},
		{"toodeep", files{"a.zip": zipped(t, files{"b.zip": zipped(t, files{"c.zip": project})})}, none, "nested two deep"},
		{"twoprograms", files{"a.py": correct, "b.py": wrong}, none, "a.py or b.py"},
		{"excused", files{"main.py": "def main(:\n"}, none, "SyntaxError"},
		{"dropped", files{"main.py": "def main(:\n"}, none, "SyntaxError"},
	}
}

// TestRoundTrip is the walk of docs/teaching.md: from init, through Canvas's zip, to marks and feedback.
func TestRoundTrip(t *testing.T) {
	testenv.Slow(t)
	testenv.NeedIsolation(t)
	t.Parallel()
	dir := t.TempDir()
	must(t, mayfly(t, "init", "--lesson", "ttl", "--language", "python", dir).Run())
	students := mixedClass(t, read(t, filepath.Join(dir, "main.py")))

	const firstID = 1001
	download, attachment := map[string]string{}, 55000
	lines := []string{"Student,ID,SIS Login ID,Section,Quiz (500),Lab 1 (501)", "    Points Possible,,,,5.00,20.00"}
	for i, s := range students {
		for _, name := range slices.Sorted(maps.Keys(s.files)) {
			attachment++
			download[fmt.Sprintf("%s_%d_%d_%s", s.name, firstID+i, attachment, name)] = s.files[name]
		}
		if s.name != "dropped" {
			lines = append(lines, fmt.Sprintf(`"Example, %s",%d,007,"A",4.50,%s`, s.name, firstID+i, map[string]string{"excused": "EX"}[s.name]))
		}
	}
	export := strings.Join(append(lines, `"Example, absent",2000,007,"A",4.50,`, ""), "\r\n")
	write(t, filepath.Join(dir, "export.csv"), export)
	write(t, filepath.Join(dir, "submissions.zip"), zipped(t, download))

	const seed = "918273645"
	var marks, log bytes.Buffer
	cmd := mayfly(t, "class", "--seed", seed, "--gradebook", "export.csv", "--column", "Lab 1", "--feedback", "feedback", "--html", "class.html", "submissions.zip")
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &marks, &log
	must(t, cmd.Start())
	wantStatus(t, cmd, 1)
	for _, want := range []string{
		"11 of 31 submissions passed, 11 could not be graded",
		"Late, with no points taken off:\n  tardy (1003)\n",
		"Not matched to a row of the gradebook:\n  dropped (1031)\n",
		"no submission has their id:\n  Example, absent (2000)\n",
		"Filled in 18 marks.",
	} {
		if !strings.Contains(log.String(), want) {
			t.Errorf("no %q in:\n%s", want, &log)
		}
	}

	rows, err := csv.NewReader(&marks).ReadAll()
	must(t, err)
	if header := strings.Join(rows[0], ","); header != "\uFEFFStudent,ID,SIS Login ID,Section,Lab 1 (501)" || len(rows) != 2+18 {
		t.Errorf("Canvas would import more than the marks: %q", rows)
	}
	markOf := map[string]string{}
	for _, row := range rows {
		markOf[row[1]] = row[4]
	}
	if pages, _ := os.ReadDir(filepath.Join(dir, "feedback")); len(pages) != len(students) {
		t.Errorf("%d pages for %d students", len(pages), len(students))
	}
	for i, s := range students {
		if mark := markOf[fmt.Sprint(firstID+i)]; !regexp.MustCompile("^" + s.mark + "$").MatchString(mark) {
			t.Errorf("%s has the mark %q, want %s", s.name, mark, s.mark)
		}
		pages, _ := filepath.Glob(filepath.Join(dir, "feedback", fmt.Sprintf("%s_%d_*_feedback.html", s.name, firstID+i)))
		if len(pages) != 1 {
			t.Fatalf("%s has the pages %q", s.name, pages)
		}
		page := read(t, pages[0])
		if !strings.Contains(page, s.feedback) || strings.Contains(page, "keeps-old-deadline") != (s.feedback == "keeps-old-deadline") {
			t.Errorf("%s's page should have %q, and nobody else's findings:\n%s", s.name, s.feedback, page)
		}
		for _, id := range regexp.MustCompile(`\(10\d\d\)`).FindAllString(page, -1) {
			if id != fmt.Sprintf("(%d)", firstID+i) {
				t.Errorf("%s's page names the student %s", s.name, id)
			}
		}
		if found := regexp.MustCompile(`<script|<link|src=|https?://|/mayfly-|` + seed).FindString(page); found != "" {
			t.Errorf("%s's page has %q", s.name, found)
		}
	}
}
