package record

import (
	"context"
	"encoding/json"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/disk"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
)

var (
	javaClassicMain = regexp.MustCompile(`static\s+void\s+main\s*\(\s*[^\s)]`)
	// javaOwnsProcess matches what a second run in the same JVM would not find afresh.
	javaOwnsProcess = regexp.MustCompile(`FileDescriptor|/dev/(std|fd)|\b(console|readln|addShutdownHook|inheritIO)\b`)
)

// instrumentJava repeats the build with a call before each statement of the learner's files.
func instrumentJava(ctx context.Context, b *Built) (*instrumented, error) {
	instrumenter, err := b.unpack("Instrument.java")
	if err != nil {
		return nil, err
	}
	home, classes := filepath.Dir(instrumenter), filepath.Join(b.folder, "classes")
	args := slices.DeleteFunc(b.CompilerArgs(""), func(arg string) bool { return strings.HasPrefix(arg, "-J") })
	args[slices.Index(args, "-cp")+1], args[slices.Index(args, "-d")+1] = home, classes
	jvm, mainClass := b.Argv[:slices.Index(b.Argv, "-cp")], b.Argv[len(b.Argv)-1]
	build := b.writing([]string{b.folder}, slices.Concat(jvm, []string{instrumenter, home}, args))
	if seen, err := build.Run(ctx, b.ownJavaFiles(args), toolchain.BuildTimeout); err != nil {
		return nil, err
	} else if seen.Ending != program.Exited {
		return nil, &toolchain.BuildError{Message: seen.Stderr}
	}
	alone := b.interpretedServer(nil) // for its way to read a log
	alone.logsAtOnce = true
	alone.command = func(folder string, _ time.Duration, _ trace.Options) (argv, env []string) {
		classPath := home + string(filepath.ListSeparator) + classes
		return slices.Concat(jvm, []string{"-cp", classPath, mainClass}), []string{"MAYFLY_LOG=" + filepath.Join(folder, logName)}
	}
	text := strings.Join(slices.Collect(maps.Values(b.Sources())), "\n")
	if javaOwnsProcess.MatchString(text) || b.Source.Driver == nil && !javaClassicMain.MatchString(text) {
		return &instrumented{b.recordFirst(alone, 0), alone}, nil
	}
	return &instrumented{b.batch(slices.Concat(jvm, []string{"-cp", home, "mayflyrecorder.MayflyRecorder", classes})), alone}, nil
}

// ownJavaFiles lists the files to record, as Instrument.java reads them.
func (b *Built) ownJavaFiles(compilerArgs []string) string {
	sources, list := b.Sources(), ""
	for path, name := range b.names {
		quoted, _ := json.Marshal(path) // strings always encode
		list += path + "\x00" + string(quoted) + "\x00"
		for _, arg := range compilerArgs {
			// A file whose name or byte-order mark javac refuses was built from a copy.
			if filepath.Ext(arg) == ".java" && b.nameOf(arg) == "" && disk.ReadSource(arg) == sources[name] {
				list += disk.RealPath(arg) + "\x00" + string(quoted) + "\x00"
			}
		}
	}
	return list
}
