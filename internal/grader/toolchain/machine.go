package toolchain

import (
	"cmp"
	"context"
	_ "embed" // for the samples
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/mayfly-kv/mayfly/internal/grader/program"
)

// This file tells the machine's faults from the learner's. No error here is, or wraps, a *BuildError.

// headroom is more than the build of a lesson's program writes, with Go's the largest. A compiler that
// fills the disk removes what it wrote, so less room than this is the only trace that it may leave.
const headroom = 32 << 20

//go:embed samples.txtar
var samples []byte

// machineFault returns what keeps a failed build from being held against its source, or nil.
func (b *builder) machineFault(failure *BuildError) error {
	if err := lackIn(failure.Message, b.files); err != nil {
		return err
	}
	if b.toolchain.compiles {
		if err := checkRoom(b.scratch); err != nil {
			return fmt.Errorf("the build failed with too little room in %s to tell why (%w). Free some, or set TMPDIR.\n%s",
				os.TempDir(), err, failure.Message)
		}
	}
	return b.checkToolchain(b.ctx)
}

// lackBehind returns what the machine lacks, if that is why a step of the build failed.
func (b *builder) lackBehind(err error) (lack *LackError, found bool) {
	if failure, ok := errors.AsType[*BuildError](err); ok {
		err = lackIn(failure.Message, b.files)
	}
	return errors.AsType[*LackError](err)
}

// neverCompiles matches the errors of Go and Rust that no newer version would pass.
var neverCompiles = regexp.MustCompile(`(?m)undefined: \w+$|declared and not used|imported (as \w+ )?and not used|error\[E0425\]: cannot find value`)

// afterOlderBuild returns the error of a build that was tried on an older version than its project asks for.
func afterOlderBuild(err error, need string) error {
	if failure, ok := errors.AsType[*BuildError](err); ok && !neverCompiles.MatchString(failure.Message) {
		return &LackError{need + ", and does not build with the one that is installed", failure.Message}
	}
	return err
}

// checkRoom writes a file, since the free space that a disk reports leaves out quotas.
func checkRoom(dir string) error {
	file, err := os.CreateTemp(dir, "room")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	block := make([]byte, 1<<20)
	for written := 0; written < headroom && err == nil; written += len(block) {
		_, err = file.Write(block)
	}
	return cmp.Or(err, file.Close())
}

// checkToolchain builds and runs a program that is known to be good, in the same way as the source.
func (b *builder) checkToolchain(ctx context.Context) error {
	dir, err := os.MkdirTemp(b.scratch, "sample")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	entry, err := writeSample(b.sample, dir)
	if err != nil {
		return err
	}
	// The submission may have spoilt its own.
	cell, err := b.Cell.OpenAnother(dir)
	if err != nil {
		return err
	}
	defer cell.Close()
	err = runSample(ctx, Source{Entry: entry, Language: b.Language, Cell: cell}, installation{b.toolchain, b.tool, b.runtime})
	if err == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	why := err.Error()
	if failure, ok := errors.AsType[*BuildError](err); ok {
		why = failure.Message
	}
	tools := b.tool
	if b.runtime != "" {
		tools += " with " + b.runtime
	}
	if b.Cell != nil {
		return fmt.Errorf("%s does not work in the sandbox, even for a minimal program:\n%s\nIf it works outside, see docs/isolation.md", tools, why)
	}
	return fmt.Errorf("%s does not work on this machine, even for a minimal program:\n%s\nTo get a toolchain: %s",
		tools, why, b.Language.Install)
}

// writeSample writes one folder of the samples under dir, and returns its entry point.
func writeSample(name, dir string) (entry string, err error) {
	var sample txtar.Archive
	for _, file := range txtar.Parse(samples).Files {
		if strings.HasPrefix(file.Name, name+"/") {
			sample.Files = append(sample.Files, file)
		}
	}
	return filepath.Join(dir, sample.Files[0].Name), txtar.Write(&sample, dir)
}

func runSample(ctx context.Context, sample Source, with installation) error {
	b, err := newBuilder(ctx, sample, with)
	if err != nil {
		return err
	}
	defer b.discard()
	p, err := b.build()
	if err != nil {
		return err
	}
	seen, err := p.Run(ctx, "", BuildTimeout)
	if err != nil || strings.Contains(seen.Stdout, "42") {
		return err
	}
	return errors.New(b.failure(seen.Stderr, seen.Stdout, seen.Detail, "It printed nothing.").Message)
}

var (
	// killed matches the end of a tool that a signal stopped, also as a shell script around it passes that on.
	killed = regexp.MustCompile(`^(signal: .*|exit status (137|143))$`)
	// starved matches a tool's report that a part of it was killed, or ran out of disk or memory.
	starved = regexp.MustCompile(`(?i)no space left on device|not enough space on the disk|quota exceeded|\bENOSPC\b|` +
		`(killed|terminated) signal terminated program|terminated with signal (9|15)\b|command: killed|signal: (killed|terminated|9\b|15\b)|` +
		`out of memory|OutOfMemoryError|memory exhausted|cannot allocate memory`)
)

// interruption returns the error for a tool that was cut short, or nil. No experiment shows that
// afterwards: a minimal program needs less memory, and whoever killed the tool has gone.
func (b *builder) interruption(tool string, seen program.Observation) error {
	if killed.MatchString(seen.Detail) {
		return fmt.Errorf("%s was killed while it built the program (%s)", tool, seen.Detail)
	}
	for _, output := range []string{seen.Stderr, seen.Stdout} {
		for _, phrase := range starved.FindAllString(output, -1) {
			// A compiler quotes the source, and a store may well say "out of memory".
			if !strings.Contains(b.text(), phrase) {
				return fmt.Errorf("%s was killed, or ran out of disk or memory:\n%s", tool, b.failure(output).Message)
			}
		}
	}
	return nil
}
