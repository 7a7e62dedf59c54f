package record

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/disk"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/sandbox"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
)

// dumpTime is how long a program whose time is up has to save its coverage.
const dumpTime = 250 * time.Millisecond

// nativeRecorder traces C and C++ through the compiler's coverage, which gives counts but no order.
type nativeRecorder struct {
	*Built
	gcov []string
}

func instrumentNative(ctx context.Context, b *Built) (*instrumented, error) {
	gcov, err := findGcov(ctx, b)
	if err != nil {
		return nil, err
	}
	handler, err := b.unpack("last_words.c")
	if err != nil {
		return nil, err
	}
	argv := slices.Concat(b.CompilerArgs(b.executable()), []string{handler, "--coverage", "-g", "-pthread"})
	if runtime.GOOS == "linux" {
		argv = append(argv, "-no-pie") // so that an address on the stack is the one in the file
	}
	// Optimising merges lines, but a C function that is only `inline` does not link without it.
	// Some compilers write their notes in the current folder, so that must not be the learner's.
	_, err = b.RunTool(ctx, b.folder, slices.Concat(argv, []string{"-O0"})...)
	if _, failed := errors.AsType[*toolchain.BuildError](err); failed {
		_, err = b.RunTool(ctx, b.folder, argv...)
	}
	n := nativeRecorder{b, gcov}
	recorder := folderRecorder{command: n.command, read: n.read}
	return &instrumented{b.recordFirst(recorder, dumpTime), recorder}, err
}

// findGcov returns the command that reads this compiler's coverage.
func findGcov(ctx context.Context, b *Built) ([]string, error) {
	version, err := b.RunTool(ctx, b.Scratch, "--version")
	if err != nil {
		return nil, err
	}
	if llvm := disk.Installed("llvm-cov"); llvm != "" && strings.Contains(version, "clang") {
		return []string{llvm, "gcov"}, nil
	}
	if gcov := disk.Installed("gcov"); gcov != "" {
		return []string{gcov}, nil
	}
	return nil, fmt.Errorf("%w: neither gcov nor llvm-cov is on PATH", trace.ErrUnavailable)
}

// command saves the program's counts in a folder, at the latest after a limit other than 0.
func (n nativeRecorder) command(folder string, limit time.Duration, _ trace.Options) (argv, env []string) {
	return []string{n.executable()}, []string{
		"GCOV_PREFIX=" + folder, "GCOV_PREFIX_STRIP=999",
		"MAYFLY_STACK=" + filepath.Join(folder, "stack"), "MAYFLY_MILLISECONDS=" + strconv.FormatInt(limit.Milliseconds(), 10),
	}
}

func (n nativeRecorder) read(ctx context.Context, folder string, seen program.Observation) (trace.Run, error) {
	report, err := n.report(ctx, folder)
	if err != nil {
		return trace.Run{}, err
	}
	run := readGcov(report, n.SourceDir)
	run.Seen = seen
	if seen.Ending == program.Crashed {
		addresses, _ := os.ReadFile(filepath.Join(folder, "stack")) // there are none if the program chose to exit
		run.Crash = n.innermostFrame(ctx, addresses)
	}
	return run, ctx.Err()
}

// runReader runs a program of the toolchain that reads what a run has saved.
func (n nativeRecorder) runReader(ctx context.Context, argv []string) (program.Observation, error) {
	return n.Variant(argv, n.folder, sandbox.View{Tools: argv[:1]}, "LC_ALL=C").Run(ctx, "", toolchain.BuildTimeout)
}

// report runs gcov on the counts in the folder. A program that was killed leaves none.
func (n nativeRecorder) report(ctx context.Context, folder string) (string, error) {
	counts := slices.DeleteFunc(toolchain.ProjectFiles(folder), func(path string) bool {
		return filepath.Ext(path) != ".gcda" || strings.Contains(filepath.Base(path), "last_words")
	})
	if len(counts) == 0 {
		return "", nil
	}
	for _, path := range counts {
		notes := strings.TrimSuffix(filepath.Base(path), ".gcda") + ".gcno"
		if err := disk.CopyFile(filepath.Join(n.folder, notes), filepath.Join(folder, notes)); err != nil {
			return "", err
		}
	}
	// To standard output, with the names of functions, and without the files of libraries.
	argv := slices.Concat(n.gcov, []string{"-t", "-b", "-m", "-r", "-s", n.SourceDir}, counts)
	seen, err := n.runReader(ctx, argv)
	if err == nil && seen.Ending != program.Exited {
		err = fmt.Errorf("%w: gcov failed: %s", trace.ErrUnavailable, strings.TrimSpace(seen.Stderr))
	}
	return seen.Stdout, err
}

var (
	gcovSource   = regexp.MustCompile(`^ *-: *0:Source:(.*)`)
	gcovFunction = regexp.MustCompile(`^function (.*) called \d`)
	gcovCount    = regexp.MustCompile(`^ *(\d+)\*?: *(\d+):`)
	// What a C++ name holds beside the name: arguments of templates, and tags.
	cppDecoration = regexp.MustCompile(`<[^<>]*>|\[abi:\w+\]|\(anonymous namespace\)::`)
)

func readGcov(report, dir string) trace.Run {
	var run trace.Run
	var place trace.Place
	// A template's lines come in total, and then again for each of its uses.
	listed := map[int]bool{}
	for line := range strings.Lines(report) {
		if match := gcovSource.FindStringSubmatch(line); match != nil {
			place = trace.Place{File: filepath.Join(dir, strings.TrimSpace(match[1]))}
			clear(listed)
		} else if match := gcovFunction.FindStringSubmatch(line); match != nil {
			place.Function = plainFunction(match[1])
		} else if match := gcovCount.FindStringSubmatch(line); match != nil {
			count, _ := strconv.Atoi(match[1])
			place.Line, _ = strconv.Atoi(match[2])
			if !listed[place.Line] {
				run.Hits = append(run.Hits, slices.Repeat([]int{len(run.Places)}, min(count, trace.MaxHits))...)
				run.Places = append(run.Places, place)
			}
			listed[place.Line] = true
		}
	}
	return run
}

// plainFunction turns "bool Store<int>::get(std::string const&)" into "Store::get".
func plainFunction(name string) string {
	for cppDecoration.MatchString(name) {
		name = cppDecoration.ReplaceAllString(name, "")
	}
	name, _, _ = strings.Cut(name, "(")
	return name[strings.LastIndex(name, " ")+1:]
}

// addressPlace matches what addr2line prints for a frame.
var addressPlace = regexp.MustCompile(`(?m)^(.*)\n(.+):(\d+)\b.*$`)

// innermostFrame finds the first of a crash's addresses that is in the learner's files.
func (n nativeRecorder) innermostFrame(ctx context.Context, stack []byte) *trace.Place {
	const (
		addressSize = 8
		// The handler and the return from it come first.
		crashed = 2
	)
	argv := []string{cmp.Or(disk.Installed("addr2line"), disk.Installed("llvm-addr2line")), "-f", "-C", "-i", "-e", n.executable()}
	if argv[0] == "" || len(stack) <= crashed*addressSize {
		return nil
	}
	for i := crashed; i < len(stack)/addressSize; i++ {
		address := binary.NativeEndian.Uint64(stack[i*addressSize:])
		if i > crashed {
			address-- // a caller's is that of the instruction after the call
		}
		argv = append(argv, "0x"+strconv.FormatUint(address, 16))
	}
	seen, _ := n.runReader(ctx, argv) // the trace stands without a place
	for _, frame := range addressPlace.FindAllStringSubmatch(seen.Stdout, -1) {
		if line, _ := strconv.Atoi(frame[3]); line > 0 && n.nameOf(frame[2]) != "" {
			return &trace.Place{File: frame[2], Line: line, Function: plainFunction(frame[1])}
		}
	}
	return nil
}
