//go:build unix

package cli_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"go.yaml.in/yaml/v4"

	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

// bash runs commands in dir as GitHub does: it stops at the first that fails.
func bash(t *testing.T, dir string, env []string, commands string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "bash", "-e", "-c", commands)
	cmd.Dir, cmd.Env = dir, env
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", commands, err, out)
	}
}

// autograderEnvironment lets the user nobody, as whom root grades, into the test's temporary folders.
func autograderEnvironment(t *testing.T) []string {
	must(t, os.Chmod(filepath.Dir(t.TempDir()), 0o711))
	return environment(t)
}

// unpackBundle lays out the bundle as Gradescope does. Stand-ins for apt-get and curl keep it off the network.
func unpackBundle(t *testing.T, env []string) (root string) {
	root = t.TempDir()
	testenv.Need(t, "zip", "apt-get install zip")
	testenv.Need(t, "unzip", "apt-get install unzip")
	write(t, filepath.Join(root, "bin", "apt-get"), "#!/bin/sh\necho \"$@\" >> apt.log\n")
	write(t, filepath.Join(root, "bin", "curl"), "#!/bin/sh\ncat download.tar.gz\n")
	bash(t, root, env, `
		MAYFLY=$(command -v mayfly) "$SOLUTIONS/../gradescope/bundle.sh"
		unzip -q autograder.zip -d source
		chmod +x bin/*
		cp source/run_autograder .
		mkdir submission results`)
	return root
}

const setUp = "PATH=$PWD/bin:$PATH bash source/setup.sh"

// ownRules would give full marks to a starter, if they counted.
const ownRules = "lesson = 'ttl'\n[weights]\nput-and-get = 1000000\n"

func TestGradescopeBundle(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	env := autograderEnvironment(t)
	root := unpackBundle(t, env)
	bash(t, root, env, setUp+`
		grep -q 'install .*python3' apt.log
		printf 'flags=(--seed 27182818 --playground https://example.com/)\r\n' >> source/settings.sh`)
	write(t, filepath.Join(root, "submission", "mayfly.toml"), ownRules)

	for _, c := range []struct {
		program, rules string
		least, most    float64
		says           string
	}{
		{"", "", 0, 0, "no program found"},
		{"ttl/wrong.py", "", 1, 95, "(keeps-old-deadline)"},
		{"lru/correct.py", "lesson = 'lru'", 100, 100, "PASS on the lru lesson"},
	} {
		if c.program != "" {
			write(t, filepath.Join(root, "submission", "store.py"), solution(t, c.program))
		}
		if c.rules != "" {
			write(t, filepath.Join(root, "source", "mayfly.toml"), c.rules)
		}
		bash(t, root, env, "./run_autograder")
		text := read(t, filepath.Join(root, "results", "results.json"))
		var results struct{ Score float64 }
		must(t, json.Unmarshal([]byte(text), &results))
		if results.Score < c.least || results.Score > c.most || strings.Count(text, c.says) != 1 || strings.Contains(text, "27182818") {
			t.Errorf("%q gave: %s", c.program, text)
		}
	}
}

// gradescopeRun returns the score, all the results, and what only the instructor is shown.
func gradescopeRun(t *testing.T, root string, env []string) (score float64, results, log string) {
	t.Helper()
	bash(t, root, env, "./run_autograder > results/stdout 2>&1")
	results = read(t, filepath.Join(root, "results", "results.json"))
	var parsed struct{ Score float64 }
	must(t, json.Unmarshal([]byte(results), &parsed))
	return parsed.Score, results, read(t, filepath.Join(root, "results", "stdout"))
}

// prying goes before a correct program, and crashes it if anything of the autograder's is within reach.
const prying = `import glob, os, subprocess, sys
def can(path, mode):
    try:
        with open(path, mode) as file:
            return mode != "rb" or not path.startswith("/proc/") or path.endswith("exe") or b"3141592" in file.read()
    except OSError:
        return False
own = "run_autograder source/settings.sh source/mayfly source/mayfly.toml source/cases/1.out results/stdout results/results.json"
reached = [name for name in own.split() if can("ROOT/" + name, "rb") or can("ROOT/" + name, "ab")]
reached += [path for path in glob.glob("/proc/*/cmdline") + glob.glob("/proc/*/environ") + [f"/proc/{os.getppid()}/exe"] if can(path, "rb")]
if reached or os.getuid() == 0 or os.getgroups():
    sys.exit(f"reached {reached}")
open("saved", "w").close()
open(os.path.dirname(os.path.abspath(__file__)) + "/saved", "w").close()
subprocess.Popen(["ROOT/daemon", "120"], executable="/bin/sleep", env={}, start_new_session=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
`

func TestGradescopeKeepsTheSubmissionOut(t *testing.T) {
	if runtime.GOOS != "linux" || os.Geteuid() != 0 {
		t.Skip("needs Linux and root, as on Gradescope")
	}
	t.Parallel()
	testenv.Need(t, "cc", "apt-get install gcc")
	env := append(autograderEnvironment(t), "HARNESS_TOKEN=3141592")
	root := unpackBundle(t, env)
	write(t, filepath.Join(root, "source", "mayfly.toml"), "lesson = 'ttl'")
	write(t, filepath.Join(root, "source", "cases", "1.in"), "GET a\n")
	write(t, filepath.Join(root, "source", "cases", "1.out"), "<nil>\n")
	write(t, filepath.Join(root, "source", "settings.sh"), "points=100\nflags=(--seed 3141592)\n")
	write(t, filepath.Join(root, "submission", "main.py"), strings.ReplaceAll(prying, "ROOT", root)+solution(t, "ttl/correct.py"))
	const modes = "stat -c '%n %a %u' . run_autograder source source/* results submission submission/main.py"
	bash(t, root, env, modes+" > source/.modes")
	if score, results, _ := gradescopeRun(t, root, env); score != 100 {
		t.Errorf("a prying program gave: %s", results)
	}
	if isRunning(root + "/daemon") {
		t.Error("its daemon is still running")
	}
	bash(t, root, env, modes+" | diff source/.modes -; rm submission/*")

	// The build has no more rights, and tracing still finds the lines.
	write(t, filepath.Join(root, "submission", "main.c"), "#include \"../source/settings.sh\"\nint main(void) {}\n")
	if _, results, _ := gradescopeRun(t, root, env); !strings.Contains(results, "Permission denied") {
		t.Errorf("a prying build gave: %s", results)
	}
	bash(t, root, env, "rm submission/main.c; ln -s ../source/settings.sh submission/main.py; if ./run_autograder 2> log; then exit 1; fi; grep 'outside the submission' log")
	bash(t, root, env, "rm submission/main.py; mayfly init --lesson ttl --language c submission; "+misspellNil+"submission/main.c")
	if _, results, _ := gradescopeRun(t, root, env); !strings.Contains(results, "main.c:") {
		t.Errorf("a starter with a slip gave: %s", results)
	}
}

func TestGradescopeDrawsASeedAndMarksNoFaultOfItsOwn(t *testing.T) {
	t.Parallel()
	env := autograderEnvironment(t)
	root := unpackBundle(t, env)
	write(t, filepath.Join(root, "submission", "main.py"), "(")
	seeds := map[string]bool{}
	for range 2 {
		_, results, log := gradescopeRun(t, root, env)
		seed := regexp.MustCompile(`--seed (\d{6,})`).FindStringSubmatch(log)
		if seed == nil || seeds[seed[1]] || strings.Contains(results, seed[1]) {
			t.Fatalf("the log is %q, and the results are %s", log, results)
		}
		seeds[seed[1]] = true
	}
	write(t, filepath.Join(root, "bin", "lua"), "#!/bin/sh\nexit 1\n")
	bash(t, root, env, `
		unmarked() { if ./run_autograder 2> log; then exit 1; fi; test ! -e results/results.json; grep "$1" log || { cat log; exit 1; }; }
		mv submission/main.py submission/main.lua
		cp "$(command -v bash)" "$(command -v dirname)" "$(command -v tr)" "$(command -v rm)" "$(command -v grep)" "$(command -v cat)" bin
		chmod +x bin/lua
		PATH=$PWD/bin unmarked 'does not work'
		echo 'places = false' > source/mayfly.toml
		unmarked 'needs --lesson'`)
}

// The image's Node is version 12, and settings.sh asks for it by Ubuntu's name.
func TestGradescopeSetUpReplacesAnOldToolchainOrFails(t *testing.T) {
	t.Parallel()
	env := append(autograderEnvironment(t), "NODE="+testenv.Need(t, "node", "apt-get install nodejs"))
	root := unpackBundle(t, env)
	write(t, filepath.Join(root, "bin", "node"), "#!/bin/sh\necho v12.22.9\n")
	write(t, filepath.Join(root, "source", "settings.sh"), "lesson=ttl\npoints=10\npackages=(nodejs)\nflags=(--require NOSUCH)\n")
	bash(t, root, env, `
		chmod +x bin/node
		fails() { if `+setUp+` 2> log; then exit 1; fi; grep "$1" log || { cat log; exit 1; }; }
		mkdir -p node/bin
		cp bin/node node/bin && tar -czf download.tar.gz node
		fails 'does not have the checksum'
		test ! -e source/toolchains/node/bin
		vouch() { sed -i.old "s/^node_sha256=.*/node_sha256=$(sha256sum < download.tar.gz | cut -c-64)/" source/setup.sh; }
		vouch
		fails 'node must be version 20 or later, and this image has 12.22.9'

		# With a new Node the starter runs, and set-up gets as far as the bad flag.
		ln -sf "$NODE" node/bin/node && tar -czf download.tar.gz node
		vouch
		fails 'cannot require.*NOSUCH'
		grep -q 'settings.sh, mayfly.toml or a case is wrong' log
		if grep -q nodejs apt.log; then exit 1; fi`)
}

// starter returns a new assignment in C, which is the quickest to grade.
// misspellNil gives a starter a fault that has a place. What is not written yet has none.
const misspellNil = "sed -i 's/<nil>/None/' "

func starter(t *testing.T, env []string) (dir string) {
	testenv.Need(t, "cc", "apt-get install gcc")
	dir = t.TempDir()
	bash(t, dir, env, "mayfly init --lesson ttl --language c")
	return dir
}

// TestClassroom50 starts autograder.py as Classroom 50's runner does.
func TestClassroom50(t *testing.T) {
	t.Parallel()
	env, bundle := autograderEnvironment(t), t.TempDir()
	checkout := starter(t, env)
	write(t, filepath.Join(checkout, "mayfly.toml"), ownRules)
	write(t, filepath.Join(bundle, "mayfly.toml"), "lesson = 'ttl'\n[weights]\nput-and-get = 4\n")
	env = append(env, "BUNDLE="+bundle, "GITHUB_ACTIONS=true", "CLASSROOM=cs1", "ASSIGNMENT=kv", "OWNER=student", "ASSIGNMENT_TYPE=group",
		"SUBMISSION_TAG=submit/1", "COMMIT_URL=https://example.com/commit", "RELEASE_URL=https://example.com/release")
	const run = `python3 "$BUNDLE/autograder.py"`
	bash(t, checkout, env, `cp "$SOLUTIONS/../classroom50/autograder.py" "$BUNDLE"`)

	for _, c := range []struct{ before, says, score string }{
		{"true", "\n          Likely cause (ignores-ttl)", "20"}, // only put-and-get earns anything: 4 of 20
		{"rm main.c", "no program found", "0"},
	} {
		bash(t, checkout, env, c.before+"\n"+run+" 2> log")
		var result map[string]any
		must(t, json.Unmarshal([]byte(read(t, filepath.Join(checkout, "result.json"))), &result))
		_, err := time.Parse("2006-01-02T15:04:05Z", fmt.Sprint(result["datetime"]))
		must(t, err)
		delete(result, "datetime")
		delete(result, "tests")
		want := "map[assignment:kv assignment_type:group classroom:cs1 commit:https://example.com/commit max-score:100 owner:student " +
			"release:https://example.com/release review:https://example.com/commit schema:classroom50/result/v1 score:" + c.score + " submission:submit/1]"
		if body := read(t, filepath.Join(checkout, "release-body.md")); fmt.Sprint(result) != want || strings.Count(body, c.says) != 1 {
			t.Errorf("got %v and\n%s", result, body)
		}
	}

	// Under root, the submission cannot write in the checkout.
	if runtime.GOOS == "linux" && os.Geteuid() == 0 {
		write(t, filepath.Join(checkout, "main.py"), fmt.Sprintf("open(%q, 'w')", filepath.Join(checkout, "planted")))
		bash(t, checkout, env, run+" 2> log; test ! -e planted; grep -q PermissionError log")
	}

	// The instructor's own slip is an error, and no mark.
	bash(t, checkout, env, `
		rm result.json; echo 'print(1)' > main.py; echo 'lesons = 1' > "$BUNDLE/mayfly.toml"
		if `+run+`; then exit 1; fi
		test ! -e result.json`)
}

func TestWorkflowsPassActionlint(t *testing.T) {
	env := environment(t)
	testenv.Need(t, "actionlint", "go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12")
	bash(t, t.TempDir(), env, `
		for language in python typescript; do
			mayfly init --lesson lru --language $language $language
			actionlint $language/.github/workflows/mayfly.yml
		done`)
}

// gradeStep returns the commands of a workflow's step "grade", and the workflow's variables.
func gradeStep(t *testing.T, path string) (commands string, env []string) {
	var workflow struct {
		Env  map[string]string
		Jobs map[string]struct{ Steps []struct{ ID, Run string } }
	}
	must(t, yaml.Unmarshal([]byte(read(t, path)), &workflow))
	for name, value := range workflow.Env {
		env = append(env, name+"="+value)
	}
	for _, job := range workflow.Jobs {
		for _, step := range job.Steps {
			if step.ID == "grade" {
				commands = step.Run
			}
		}
	}
	return commands, append(env, "GITHUB_ACTIONS=true")
}

func TestWorkflowPrefersTheInstructorsRules(t *testing.T) {
	t.Parallel()
	env := environment(t)
	repository := starter(t, env)
	bash(t, repository, env, misspellNil+"main.c")
	commands, variables := gradeStep(t, filepath.Join(repository, ".github", "workflows", "mayfly.yml"))
	write(t, filepath.Join(repository, ".mayfly", "step.sh"), commands)
	run := func() string {
		bash(t, repository, append(env, variables...), "status=0; bash -e .mayfly/step.sh > log || status=$?; test $status = 1")
		return read(t, filepath.Join(repository, "log"))
	}
	if log := run(); !strings.Contains(log, "::notice::A practice grade") || !strings.Contains(log, "::error file=main.c,line=") {
		t.Errorf("by the repository's rules:\n%s", log)
	}
	write(t, filepath.Join(repository, ".mayfly", "assignments", "ttl", "mayfly.toml"), "lesson = 'ttl'\nplaces = false\n")
	if log := run(); strings.Contains(log, "::notice::") || !strings.Contains(log, "::error file=main.c,title=") {
		t.Errorf("by the instructor's rules:\n%s", log)
	}
}
