package toolchain

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Language says how to build and run programs in one language.
type Language struct {
	// Name is the value of "language" in a course's manifest.
	Name       string
	Extensions []string
	// Toolchains are tried in order; the first that is installed and works is used.
	Toolchains []Toolchain
	// Install says how to get a toolchain.
	Install string
	// main matches the source of a file that starts a program, where the language marks one.
	main *regexp.Regexp
	// reads matches a script that reads standard input, in a language that needs no main.
	// It is nil where there are too many ways to list.
	reads *regexp.Regexp
	// manifest names the file that marks the root of a project.
	manifest string
}

// Toolchain is one way to build and run a language.
type Toolchain struct {
	// Tools are the names under which its main program may be installed.
	Tools []string
	// Runtime is a second program that it needs, if any.
	Runtime string
	// build checks or compiles the source, and returns the command that runs it.
	build func(*builder) ([]string, error)
	// compiles says that a build writes to the disk.
	compiles bool
	// readsUTF16 says that it accepts a source in that encoding.
	readsUTF16 bool
	// inPlace says that a program looks for its other files in the folder in which it runs.
	inPlace bool
}

var (
	cMain     = regexp.MustCompile(`(?m)^\s*(\w+\s+)?main\s*\(`)
	nodeMain  = regexp.MustCompile(`\brequire\.main\b|\bimport\.meta\.main\b`)
	nodeReads = regexp.MustCompile(`\bstdin\b|readFileSync\(\s*0|\breadline\b`)
	jvmMain   = regexp.MustCompile(`\b(void|fun)\s+main\s*\(`)
)

// Languages is the one table of the languages that Mayfly builds. Any other runs as a command.
var Languages = []*Language{
	{
		Name: "python", Extensions: []string{".py"}, Install: "https://www.python.org/downloads/ or apt-get install python3",
		Toolchains: []Toolchain{{Tools: pythonNames(), build: buildPython}},
		main:       regexp.MustCompile(`__name__\s*==\s*.__main__`),
		reads:      regexp.MustCompile(`\bstdin\b|\binput\(|\bopen\(\s*0`),
	},
	{
		Name: "javascript", Extensions: []string{".js", ".mjs", ".cjs"}, Install: "https://nodejs.org/ or apt-get install nodejs",
		Toolchains: []Toolchain{{Tools: []string{"node", "nodejs"}, build: buildJavaScript}},
		main:       nodeMain, reads: nodeReads, manifest: "package.json",
	},
	{
		Name: "typescript", Extensions: []string{".ts", ".mts", ".cts"}, Install: "npm install --global typescript",
		Toolchains: []Toolchain{
			{Tools: []string{"tsc"}, Runtime: "node", build: buildTypeScript, compiles: true, readsUTF16: true},
			{Tools: []string{"tsx"}, build: buildTsx},
		},
		main: nodeMain, reads: nodeReads, manifest: "package.json",
	},
	{
		Name: "go", Extensions: []string{".go"}, Install: "https://go.dev/dl/",
		Toolchains: []Toolchain{{Tools: []string{"go"}, build: buildGo, compiles: true}},
		main:       regexp.MustCompile(`(?m)^func main\(`),
		manifest:   "go.mod",
	},
	{
		Name: "c", Extensions: []string{".c"}, Install: "apt-get install gcc, or xcode-select --install",
		Toolchains: []Toolchain{{Tools: []string{"cc", "gcc", "clang"}, build: buildNative("c", "-std=gnu17", "-std=gnu2x"), compiles: true}},
		main:       cMain,
	},
	{
		Name: "cpp", Extensions: []string{".cpp", ".cc", ".cxx"}, Install: "apt-get install g++, or xcode-select --install",
		Toolchains: []Toolchain{{Tools: []string{"c++", "g++", "clang++"}, build: buildNative("c++", "-std=gnu++2a", "-std=gnu++17", "-std=gnu++2b"), compiles: true}},
		main:       cMain,
	},
	{
		Name: "rust", Extensions: []string{".rs"}, Install: "https://rustup.rs/ or apt-get install rustc cargo",
		Toolchains: []Toolchain{{Tools: []string{"rustc"}, build: buildRust, compiles: true}},
		main:       regexp.MustCompile(`\bfn\s+main\s*\(`),
		manifest:   "Cargo.toml",
	},
	{
		Name: "java", Extensions: []string{".java"}, Install: "https://adoptium.net/ or apt-get install default-jdk-headless",
		Toolchains: []Toolchain{{Tools: []string{"javac"}, Runtime: "java", build: buildJava, compiles: true}},
		main:       jvmMain,
	},
	{
		Name: "kotlin", Extensions: []string{".kt"}, Install: "https://kotlinlang.org/docs/command-line.html or apt-get install kotlin",
		Toolchains: []Toolchain{{Tools: []string{"kotlinc"}, Runtime: "java", build: buildKotlin, compiles: true}},
		main:       jvmMain,
	},
	{
		Name: "csharp", Extensions: []string{".cs"}, Install: "https://dotnet.microsoft.com/download or apt-get install mono-mcs",
		Toolchains: []Toolchain{
			{Tools: []string{"dotnet"}, build: buildDotnet, compiles: true, readsUTF16: true},
			{Tools: []string{"mcs"}, Runtime: "mono", build: buildMono, compiles: true, readsUTF16: true},
		},
		main: regexp.MustCompile(`\bstatic\b.*\bMain\s*\(`),
	},
	{
		Name: "ruby", Extensions: []string{".rb"}, Install: "https://www.ruby-lang.org/ or apt-get install ruby",
		Toolchains: []Toolchain{{Tools: []string{"ruby"}, build: interpret("-c"), inPlace: true}},
		main:       regexp.MustCompile(`__FILE__\s*==|==\s*__FILE__`),
		reads:      regexp.MustCompile(`\b(STDIN|ARGF|readlines?)\b|\$stdin|\$<|(?m)^[^#\n]*\bgets\b`),
	},
	{
		Name: "php", Extensions: []string{".php"}, Install: "https://www.php.net/downloads or apt-get install php-cli",
		Toolchains: []Toolchain{{Tools: []string{"php"}, build: interpret("-l"), inPlace: true}},
		reads:      regexp.MustCompile(`\bSTDIN\b|php://stdin|/dev/stdin|\breadline\(`),
	},
	{
		Name: "perl", Extensions: []string{".pl"}, Install: "https://www.perl.org/get.html or apt-get install perl",
		Toolchains: []Toolchain{{Tools: []string{"perl"}, build: interpret("-c"), inPlace: true, readsUTF16: true}},
		reads:      regexp.MustCompile(`\bSTDIN\b|<>|<ARGV>`),
	},
	{
		Name: "lua", Extensions: []string{".lua"}, Install: "https://www.lua.org/download.html or apt-get install lua5.4",
		Toolchains: []Toolchain{{Tools: []string{"lua", "lua5.4", "lua5.3", "luajit"}, build: buildLua, inPlace: true}},
		reads:      regexp.MustCompile(`\bio\.(read|lines|stdin|input)\b`),
	},
	{
		Name: "bash", Extensions: []string{".sh", ".bash"}, Install: "https://gitforwindows.org/ or apt-get install bash",
		Toolchains: []Toolchain{{Tools: []string{"bash"}, build: buildBash, inPlace: true}},
		reads:      regexp.MustCompile(`(?m)^[^#\n]*\b(read|mapfile|readarray|stdin)\b`),
	},
}

// LanguageNamed returns the language of that name, or nil.
func LanguageNamed(name string) *Language {
	for _, language := range Languages {
		if strings.EqualFold(language.Name, name) {
			return language
		}
	}
	return nil
}

// LanguageOf returns the language that a file's extension stands for, or nil.
func LanguageOf(path string) *Language {
	for _, language := range Languages {
		if language.owns(path) {
			return language
		}
	}
	return nil
}

func (l *Language) owns(path string) bool {
	return slices.Contains(l.Extensions, strings.ToLower(filepath.Ext(path)))
}

// RunsWith reports whether a program is one of the language's tools. The language may be nil.
func (l *Language) RunsWith(program string) bool {
	return l != nil && slices.ContainsFunc(l.Toolchains, func(t Toolchain) bool {
		return slices.Contains(t.Tools, strings.TrimSuffix(filepath.Base(program), ".exe"))
	})
}
