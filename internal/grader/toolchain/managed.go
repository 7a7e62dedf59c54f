package toolchain

import (
	"errors"
	"fmt"
	"html"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/disk"
)

var (
	javaPackage         = regexp.MustCompile(`(?m)^\s*package\s+([\w.]+)\s*;`)
	javaPublicClass     = regexp.MustCompile(`should be declared in a file named (\S+\.java)`)
	javaRecord          = regexp.MustCompile(`(?m)^\s*(\w+ )*record [A-Z]\w*\s*[(<]`)
	javacWithoutRecords = regexp.MustCompile(`^javac (9|1[0-5])\b`)
	// quickJVM starts sooner, and leaves no file of statistics in /tmp when it is killed.
	quickJVM = []string{"-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"}
)

// jvm starts the runtime. It is told a sandbox's cap, or it would let its heap grow by the machine's memory before it collects.
func (b *builder) jvm() []string {
	argv := append([]string{b.runtime}, quickJVM...)
	if b.Cell != nil {
		argv = append(argv, fmt.Sprintf("-Xmx%dk", b.Cell.Memory()>>10*2/3)) // the rest is for the JVM itself
	}
	return argv
}

func buildJava(b *builder) ([]string, error) {
	source := disk.ReadSource(b.Entry)
	classes := filepath.Join(b.scratch, "classes")
	flags := []string{"-J-Duser.language=en", "-nowarn", "-proc:none", "-d", classes, "-cp", classes, "-sourcepath", javaSourcePath(b.dir, source)}
	for _, flag := range quickJVM {
		flags = append(flags, "-J"+flag)
	}
	javac := func(files []string) error {
		files, err := b.usualCopies(files)
		if err != nil {
			return err
		}
		err = b.compile(slices.Concat(flags, []string{"-encoding", "UTF-8"}, files))
		if isBuildError(err) && strings.Contains(err.Error(), "unmappable character") {
			// Latin-1 reads any byte, and has the letters of Windows-1252, in which many editors save.
			err = b.compile(slices.Concat(flags, []string{"-encoding", "ISO-8859-1"}, files))
		}
		return err
	}

	entry := b.Entry
	err := b.compileWithHelpers(entry, javac)
	if err != nil {
		// A file that was handed in under the student's name no longer has the name of its class.
		if match := javaPublicClass.FindStringSubmatch(err.Error()); match != nil {
			entry = filepath.Join(b.scratch, filepath.Base(match[1]))
			if err = os.WriteFile(entry, []byte(source), 0o644); err == nil {
				err = b.compileWithHelpers(entry, javac)
			}
		}
	}
	if failure, refused := errors.AsType[*BuildError](err); refused && javaRecord.MatchString(source) {
		// A javac that has no records takes one for a method, and complains of some line inside it.
		if version, _ := b.run(b.scratch, b.tool, "-version"); javacWithoutRecords.MatchString(version) {
			return nil, &LackError{"a newer Java", failure.Message}
		}
	}
	if err != nil {
		return nil, err
	}
	class := mainClass(classes, strings.TrimSuffix(filepath.Base(entry), filepath.Ext(entry)))
	if class == "" {
		return nil, errNoMain
	}
	return slices.Concat(b.jvm(), []string{"-cp", classes, class}), nil
}

// javaSourcePath returns the root of the packages, given a source and its folder.
func javaSourcePath(dir, source string) string {
	if match := javaPackage.FindStringSubmatch(source); match != nil {
		return strings.TrimSuffix(dir, filepath.FromSlash(strings.ReplaceAll(match[1], ".", "/")))
	}
	return dir
}

// mainClass returns the compiled class that has a main method; of several, the preferred one.
func mainClass(classes, preferred string) (class string) {
	const mainConstant = "\x01\x00\x04main" // how a class file's constant pool spells the name
	_ = fs.WalkDir(os.DirFS(classes), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !strings.Contains(disk.ReadSource(filepath.Join(classes, path)), mainConstant) {
			return err
		}
		if class == "" || entry.Name() == preferred+".class" {
			class = strings.ReplaceAll(strings.TrimSuffix(path, ".class"), "/", ".")
		}
		return nil
	})
	return class
}

func buildKotlin(b *builder) ([]string, error) {
	jar := filepath.Join(b.scratch, "program.jar")
	return slices.Concat(b.jvm(), []string{"-jar", jar}), b.compileWithHelpers(b.Entry, func(files []string) error {
		files, err := b.usualCopies(files)
		if err != nil {
			return err
		}
		return b.compile(slices.Concat(files, []string{"-nowarn", "-include-runtime", "-d", jar}))
	})
}

func buildMono(b *builder) ([]string, error) {
	program := filepath.Join(b.scratch, "program.exe")
	return []string{b.runtime, program}, b.compileWithHelpers(b.Entry, func(files []string) error {
		return b.compile(slices.Concat([]string{"-warn:0", "-out:" + program}, files))
	})
}

// dotnetProject targets the installed SDK's own framework, so that nothing is downloaded.
const dotnetProject = `<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework>
    <ImplicitUsings>enable</ImplicitUsings>
    <InvariantGlobalization>true</InvariantGlobalization>
    <UseAppHost>false</UseAppHost>
    <NuGetAudit>false</NuGetAudit>
    <EnableDefaultCompileItems>false</EnableDefaultCompileItems>
  </PropertyGroup>
  <ItemGroup><Compile Include="FILES" /></ItemGroup>
</Project>
`

func buildDotnet(b *builder) ([]string, error) {
	b.env = append(b.env, "DOTNET_CLI_TELEMETRY_OPTOUT=1", "DOTNET_NOLOGO=1", "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1",
		"DOTNET_GENERATE_ASPNET_CERTIFICATE=false", "DOTNET_EnableDiagnostics=0", "MSBUILDDISABLENODEREUSE=1")
	out := filepath.Join(b.scratch, "out")
	return []string{b.tool, filepath.Join(out, "program.dll")}, b.compileWithHelpers(b.Entry, func(files []string) error {
		project := strings.Replace(dotnetProject, "FILES", html.EscapeString(strings.Join(files, ";")), 1)
		if err := os.WriteFile(filepath.Join(b.scratch, "program.csproj"), []byte(project), 0o644); err != nil {
			return err
		}
		_, err := b.run(b.scratch, b.tool, "build", "program.csproj", "--output", out, "--verbosity", "quiet",
			"-p:UseSharedCompilation=false", "-consoleLoggerParameters:ErrorsOnly;NoSummary")
		return err
	})
}
