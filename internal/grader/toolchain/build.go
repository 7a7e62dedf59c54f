// Package toolchain knows the languages: it finds a program's files and the tools for them, builds it, and tells
// the learner's faults from the machine's. Build returns a process that is ready to run, isolated or not.
package toolchain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/disk"
	"github.com/mayfly-kv/mayfly/internal/grader/process"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/sandbox"
	"github.com/mayfly-kv/mayfly/internal/grader/tempdir"
)

const (
	// BuildTimeout is the time that one call of a tool may take.
	BuildTimeout = 3 * time.Minute
	// maxMessage is how much of a compiler's message is kept: its first errors are the useful ones.
	maxMessage = 4 << 10
)

// Source is a program that is yet to be built.
type Source struct {
	// Entry is the path of the file that starts the program.
	Entry string
	// Language is by default the one of Entry's extension.
	Language *Language
	// Alone says that the files beside Entry are other people's programs.
	Alone bool
	// Root, if set, is a folder above Entry from which Python's imports may also start.
	Root string
	// Cell, if set, isolates the build, the program and its tracing.
	Cell *sandbox.Cell
	// Driver is set if Entry is no program. It writes one that calls it, which is built in its place and confined to memory.
	Driver func(Stage) (Driver, error)
}

// Stage is where a driver is written.
type Stage struct {
	// Entry is the source to drive, which may be a copy, and Dir an empty folder.
	Entry, Dir string
	// MayRead reports whether Mayfly may copy or quote a file for the program.
	MayRead func(path string) bool
}

// Driver is a program that has been written on a Stage.
type Driver struct {
	Entry string
	Env   []string
}

// BuildError says that the source does not compile: the program's fault, not Mayfly's.
type BuildError struct {
	// Message is the start of what the compiler printed, and Whole is all of it.
	Message, Whole string
}

func (e *BuildError) Error() string { return "the program does not build:\n" + e.Message }

// Build compiles the source, or checks its syntax, in a temporary folder.
// The error is a *BuildError if the source is at fault, and only then.
func Build(ctx context.Context, source Source) (*Built, error) {
	source, err := source.resolve()
	if err != nil {
		return nil, err
	}
	candidates, err := installations(source)
	if err != nil {
		return nil, err
	}
	var firstFault error
	for _, candidate := range candidates {
		built, err := buildWith(ctx, source, candidate)
		if err == nil || isBuildError(err) || ctx.Err() != nil {
			return built, err
		}
		firstFault = cmp.Or(firstFault, err)
	}
	return nil, firstFault
}

// resolve fills in the language, and makes the entry point's path absolute.
func (s Source) resolve() (Source, error) {
	s.Language = cmp.Or(s.Language, LanguageOf(s.Entry))
	if s.Language == nil {
		return s, fmt.Errorf("cannot tell the language of %s from its extension", s.Entry)
	}
	if _, err := os.Stat(s.Entry); errors.Is(err, os.ErrNotExist) {
		return s, fmt.Errorf("no such program: %s", s.Entry)
	}
	var err error
	s.Entry, err = filepath.Abs(s.Entry)
	return s, err
}

func buildWith(ctx context.Context, source Source, with installation) (*Built, error) {
	// This cannot wait for the build to fail: php takes such a file for a page to print.
	if isUTF16(source.Entry) && !with.readsUTF16 {
		return nil, savedAsUTF16(source.Entry)
	}
	b, err := newBuilder(ctx, source, with)
	if err != nil {
		return nil, err
	}
	plain, err := b.build()
	if err == nil {
		return &Built{
			Process: plain, Source: b.Source, SourceDir: b.dir, Scratch: b.scratch, Tool: b.tool, Runtime: b.runtime,
			build: b, forker: b.pythonForker(plain),
		}, nil
	}
	defer b.discard()
	failure, ok := errors.AsType[*BuildError](err)
	if !ok {
		return nil, err
	}
	if fault := b.machineFault(failure); fault != nil {
		return nil, fault
	}
	if with.readsUTF16 {
		return nil, failure
	}
	return nil, blameEncoding(source, failure)
}

func isBuildError(err error) bool {
	_, ok := errors.AsType[*BuildError](err)
	return ok
}

// builder is one build in progress. All its paths are absolute.
type builder struct {
	Source
	ctx       context.Context
	dir       string // holds Entry
	temp      *tempdir.Dir
	scratch   string // the Path of temp, or a folder in it
	toolchain *Toolchain
	tool      string
	runtime   string
	env       []string // for the tools and for the program
	workDir   string   // where compile runs the tool, if not in dir
	renamed   []string // pairs of a name that the tools were given and the learner's own
	compiled  []string // the arguments of the last compilation, which tracing repeats
	sample    string   // the folder of samples.txtar that is built in the same way
	// text is the Text of the source as it was given. It is a field because Text depends on Languages.
	text func() string
	// files lists all files of the source's project.
	files func() []string
}

func newBuilder(ctx context.Context, source Source, with installation) (*builder, error) {
	b := &builder{
		Source: source, ctx: ctx, dir: filepath.Dir(source.Entry), text: sync.OnceValue(source.Text),
		toolchain: with.Toolchain, tool: with.tool, runtime: with.runtime, sample: source.Language.Name,
		files: sync.OnceValue(source.projectFiles),
	}
	var err error
	if b.temp, err = tempdir.New(); err != nil {
		return nil, err
	}
	b.scratch = b.temp.Path
	b.Cell.ShowToGuest(b.scratch)
	// A compiler that is killed cannot remove its own temporary files.
	b.env = []string{"TMPDIR=" + b.scratch, "TMP=" + b.scratch, "TEMP=" + b.scratch}
	return b, nil
}

func (b *builder) discard() { _ = b.temp.Remove() } // a later run tries again

func (b *builder) build() (*process.Process, error) {
	if err := b.setApart(); err != nil {
		return nil, err
	}
	if !b.mayRead(b.Entry) {
		return nil, errors.New(filepath.Base(b.Entry) + " is a link to a file outside the submission, which an isolated program cannot see")
	}
	if err := b.writeDriver(); err != nil {
		return nil, err
	}
	argv, err := b.toolchain.build(b)
	if err != nil {
		return nil, err
	}
	p := b.process(argv, b.scratch, sandbox.View{Lasts: true})
	p.InMemory = b.Driver != nil
	p.FindLack = func(output string) error { return lackIn(output, b.files) }
	if b.toolchain.inPlace && b.namesAnotherFile() {
		p.Dir, p.Fresh = b.dir, false
	}
	return p, nil
}

func (b *builder) writeDriver() error {
	if b.Driver == nil {
		return nil
	}
	stage := Stage{Entry: b.Entry, Dir: filepath.Join(b.scratch, "stage"), MayRead: b.mayRead}
	driver, err := b.Driver(stage)
	b.Entry, b.dir, b.Alone, b.env = driver.Entry, filepath.Dir(driver.Entry), false, append(b.env, driver.Env...)
	return err
}

// namesAnotherFile reports whether the entry point may load a file or a folder beside or above it.
func (b *builder) namesAnotherFile() bool {
	source := disk.ReadSource(b.Entry)
	siblings, _ := os.ReadDir(b.dir) // an unreadable folder holds nothing to load
	return strings.Contains(source, "../") || slices.ContainsFunc(siblings, func(sibling os.DirEntry) bool {
		name := sibling.Name()
		return name != filepath.Base(b.Entry) && strings.Contains(source, cmp.Or(strings.TrimSuffix(name, filepath.Ext(name)), name))
	})
}

// setApart builds a lone source from a copy. Otherwise a neighbour called queue.py would be
// imported in place of the library's.
func (b *builder) setApart() error {
	if !b.Alone {
		return nil
	}
	original := b.Entry
	b.dir = filepath.Join(b.scratch, "source")
	b.Entry = filepath.Join(b.dir, filepath.Base(original))
	return disk.CopyFile(original, b.Entry)
}

// run runs a tool in dir and returns its standard output. A tool that refuses gives a *BuildError.
func (b *builder) run(dir string, argv ...string) (string, error) {
	view := sandbox.View{Tools: append(sandbox.EveryTool(), b.tool, b.runtime), Writable: []string{b.temp.Path}, Builds: true, Caches: true}
	seen, err := b.Cell.Isolate(&process.Process{Argv: argv, Env: b.env, Dir: dir}, view).Run(b.ctx, "", BuildTimeout)
	switch {
	case err != nil:
		return "", err
	case seen.Ending == program.Exited:
		return seen.Stdout, nil
	case seen.Ending == program.TimedOut:
		return "", fmt.Errorf("%s took more than %s to build the program, as on a busy machine or a stalled download", argv[0], BuildTimeout)
	}
	if err := b.interruption(argv[0], seen); err != nil {
		return "", err
	}
	return seen.Stdout, b.failure(seen.Stderr, seen.Stdout, seen.Detail)
}

// failure makes the error from the first of the texts that says anything.
func (b *builder) failure(texts ...string) *BuildError {
	for _, text := range texts {
		text = strings.Trim(text, "\r\n")
		text = b.inLearnersTerms(text)
		whole := text
		if len(text) > maxMessage {
			text = strings.ToValidUTF8(text[:maxMessage], "") + "\n…"
		}
		if text != "" {
			return &BuildError{Message: text, Whole: whole}
		}
	}
	return &BuildError{}
}

// inLearnersTerms gives files their own names back, and drops the folders before them.
func (b *builder) inLearnersTerms(message string) string {
	const separator = string(filepath.Separator)
	message = strings.NewReplacer(b.renamed...).Replace(message)
	// A tool that runs in the scratch folder may spell the way from there.
	return strings.NewReplacer(b.dir+separator, "", disk.Relative(b.scratch, b.dir)+"/", "", b.scratch+separator, "").Replace(message)
}

// compile runs the tool beside the source, with each list of arguments in turn until one builds.
// If none does, the error is that of the first.
func (b *builder) compile(attempts ...[]string) error {
	var first error
	for _, args := range attempts {
		_, err := b.run(cmp.Or(b.workDir, b.dir), append([]string{b.tool}, args...)...)
		if !isBuildError(err) {
			b.compiled = args
			return err
		}
		if first == nil {
			first = err
		}
	}
	return first
}

// missingSymbol matches each compiler's complaint about something that another file may define.
var missingSymbol = regexp.MustCompile(`(?i)undefined (reference|symbol)|unresolved|cannot find symbol|CS0103|CS0246`)

// compileWithHelpers compiles the entry point alone, as the courses do. While that leaves
// something undefined, it adds the source files around it, the likeliest first.
func (b *builder) compileWithHelpers(entry string, compile func(files []string) error) error {
	err := compile([]string{entry})
	var tried []string
	for i, skipped := range [][]string{asideFolders, testFolders, nil} {
		if failure, ok := errors.AsType[*BuildError](err); !ok || !missingSymbol.MatchString(failure.Message) {
			break
		}
		helpers := b.helpers(skipped)
		if slices.Equal(helpers, tried) {
			continue
		}
		tried = helpers
		wider := compile(append([]string{entry}, helpers...))
		// An error among tests or build output would hide the learner's own.
		if !isBuildError(wider) || i == 0 {
			err = wider
		}
	}
	return err
}

// helpers lists the source files beside and below the entry point that start no program themselves.
func (b *builder) helpers(skippedFolders []string) []string {
	var files []string
	for _, path := range listFiles(b.dir, skippedFolders, b.Language.owns) {
		if path != b.Entry && b.mayRead(path) && !b.Language.StartsProgram(path) {
			files = append(files, path)
		}
	}
	return files
}

// executable is where a compiler should put the program.
func (b *builder) executable() string {
	if runtime.GOOS == "windows" {
		return filepath.Join(b.scratch, "program.exe")
	}
	return filepath.Join(b.scratch, "program")
}

// errNoMain is the failure of a source that compiles into a library.
var errNoMain = &BuildError{Message: "The source compiles, but not into a program: it has no main function."}
