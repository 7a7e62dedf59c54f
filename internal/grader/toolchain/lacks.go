package toolchain

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/disk"
)

// This file reads from a failed build or run what the machine lacks. No experiment shows that, since
// the program cannot be tried with a package or a version that is not there.

// LackError says that a program needs something that this machine does not have, so it cannot be graded.
type LackError struct {
	// Need completes "the program needs".
	Need string
	// Output is what the tool or the program printed.
	Output string
}

func (e *LackError) Error() string {
	return "the program needs " + e.Need + ":\n" + strings.TrimRight(e.Output, "\r\n")
}

// sign is a message that shows a lack. In need, $1 stands for the pattern's first group.
type sign struct {
	need    string
	pattern *regexp.Regexp
	// isSlip, if set, reports whether the group shows the learner's own mistake.
	isSlip func(name string, files []string) bool
}

func signOf(need, pattern string, isSlip func(string, []string) bool) sign {
	return sign{need, regexp.MustCompile(`(?m)` + pattern), isSlip}
}

const (
	newerRust = "a newer Rust"
	absent    = ", which is neither installed nor among its files"
	// pythonSays passes from a line that Python quotes to its message, over the marks below the line.
	pythonSays = `.*\n(?:[ ~^]+\n)?`
)

func python(version string) string { return "Python " + version + " or later" }

var signs = []sign{
	signOf("a download that could not be made, so fetch its packages first",
		`disabled by GOPROXY=off|toolchain not available|go: download go1|@v\S+: (?:Get "|reading |verifying )|/cache/download\S*: read-only|`+
			`offline mode \(|--offline was specified|error: failed to download|failed to query replaced source|[Uu]nable to update (?:registry|https?:)|download of \S+ failed|`+
			`(?i:could not resolve host|could not transfer artifact)|npm (?:ERR!|error) (?:network|code E(?:AI_AGAIN|NOTFOUND|CONNREFUSED))`, nil),

	signOf("the Python package $1"+absent, `^ModuleNotFoundError: No module named '(\w+)'`, isMisspelt),
	signOf("the package $1"+absent, `^Error.*: Cannot find (?:module|package) '([\w@][\w@./-]*)'`, isMisspelt),
	signOf("the header $1"+absent, `fatal error: .*(?:No such file or directory|file not found)\n.*#\s*include\s*<(.+)>`, isMisspelt),
	signOf("the library $1"+absent, `(?:error while loading shared libraries: |cannot find -l|library not found for -l)([^\s:]+)`, nil),
	signOf("to be linked with the library of $1, so build it yourself and name the command",
		`undefined reference to .((?:sqlite3_|EVP_|SHA\d+_|MD5_|uv_|g_hash_table_|boost::|fmt::)[\w:]+)`, nil),
	signOf("the Java package $1"+absent, `error: package ((?:com|org|io|net|redis|lombok|javax|jakarta|javafx)\b\S*) does not exist\n\s*import`, isOwnJavaPackage),
	signOf("the Go package $1"+absent, `(?:no required module provides|missing go.sum entry for module providing) package ([^\s;:]+)`, isInOwnGoModule),
	signOf("the gem $1"+absent, `cannot load such file -- (\w[\w/-]*) \(LoadError\)`, isMisspelt),
	signOf("the Perl module $1"+absent, `in @INC \(you may need to install the (\S+) module\)`, isMisspelt),
	signOf("the Lua module $1"+absent, `module '(\w+)' not found:\n\s+no field package`, isMisspelt),
	signOf("the program $1"+absent, `: (g?awk|bc|dc|jq|sqlite3|perl|python3?|node|nc|socat): (?:command )?not found$`, nil),

	// What the scripts of CodeCrafters ask for.
	signOf("vcpkg, in the folder that VCPKG_ROOT names", `Could not find toolchain file:\s+.*vcpkg`, nil),
	signOf("the CMake package $1", `Could not find a package configuration file provided by\s+"(.+?)"`, nil),
	signOf("a newer CMake", `CMake \S+ or higher is required|requires the language dialect`, nil),
	signOf("the Python that its project pins", `No interpreter found for Python|Python \S+ was not found on your system|`+
		`Failed to download .*python|pyenv: version .* is not installed|incompatible with the project's Python requirement`, nil),
	signOf("a newer .NET", `error NETSDK1045`, nil),

	signOf(python("3.9"), `\b(?:dict|list|set|tuple|deque|defaultdict|OrderedDict)\[`+pythonSays+`TypeError: 'type' object is not subscriptable|`+
		`'(?:str|bytes)' object has no attribute 'remove(?:pre|suf)fix'|\bwith \((?:.* as .*)`+pythonSays+`SyntaxError: invalid syntax$`, nil),
	signOf(python("3.10"), `^\s*match \S.*:\s*(?:#.*)?\n[ ^]+\nSyntaxError: invalid syntax$|`+
		`unsupported operand type\(s\) for \|: '(?:type|types.GenericAlias)' and|dataclass\(\) got an unexpected keyword argument '(?:slots|kw_only)'`, nil),
	signOf(python("3.12"), `^\s*(?:type \w+(?:\[.*\])? =|(?:async def|def|class) \w+\[[A-Z])`+pythonSays+`SyntaxError|`+
		`SyntaxError: f-string(?:: unmatched '[(\[]'| expression part cannot include)|`+
		`\bf(?:"[^"\n]*\{[^}"\n]*"[^"\n]*"[^"\n]*\}|'[^'\n]*\{[^}'\n]*'[^'\n]*'[^'\n]*\})`+pythonSays+`SyntaxError: (?:invalid syntax|f-string: expecting '\}')$`, nil),
	signOf(python("3.14")+", where an annotation may name $1 before it is defined",
		`^\s*(?:def .*(?:->|: ).*:|\w+: .*)\n(?:[ ~^]+\n)?NameError: name '(\w+)' is not defined`, isNoClass),
	signOf("a newer Python, for $1", `(?:cannot import name|module '\w+' has no attribute) `+
		`'(Self|Never|override|TypeAlias|NotRequired|assert_never|StrEnum|UTC|pairwise|batched|TaskGroup)'`, nil),
	signOf("a newer Node", `SyntaxError: Unexpected token '(?:\?\?|\|\||&&)='|ReferenceError: (?:structuredClone|performance) is not defined|`+
		`(?:Object\.(?:groupBy|hasOwn)|Map\.groupBy|Promise\.withResolvers) is not a function|ERR_REQUIRE_ESM|`+
		`\.to(?:Sorted|Reversed|Spliced) is not a function(?s:.*)^Node\.js v1\d|`+
		`\.(?:keys|values|entries)\(\.\.\.\)\.(?:toArray|filter|map|forEach) is not a function(?s:.*)^Node\.js v(?:1\d|2[01])`, nil),
	signOf("a newer Java", `invalid (?:target|source) release|release version \d+ not supported|UnsupportedClassVersionError|`+
		`preview feature and (?:is|are) disabled|not supported in -source|`+
		`: : expected\n.*\bcase .*->|or enum expected\n.*\brecord \w|symbol: +class record$|`+
		`method (?:ofVirtual|startVirtualThread|newVirtualThreadPerTaskExecutor)\(|`+
		`method (?:get|remove|add)(?:First|Last)\(.*\n.* of type (?:(?:Array)?List|LinkedHashSet)<|`+
		`method (?:put(?:First|Last)|(?:first|last|pollFirst|pollLast)Entry|sequencedKeySet)\(.*\n.* of type LinkedHashMap<`, nil),
	signOf(newerRust, `error\[E0658\]|feature .edition\d+. is required|older than the .\d+. edition|lock file version .?\d|`+
		`.resolver. setting .\d. is not valid|requires rustc \d`, nil),
	signOf("a newer Go", `requires go >= |module requires Go \d|invalid go version '1\.\d|`+
		`package (?:slices|maps|cmp|iter|unique|log/slog|math/rand/v2|testing/synctest) is not in (?:GOROOT|std)`, nil),
}

func lackIn(output string, files func() []string) error {
	output = strings.ReplaceAll(output, "\r\n", "\n")
	for _, sign := range signs {
		for _, match := range sign.pattern.FindAllStringSubmatch(output, -1) {
			name := match[len(match)-1]
			if sign.isSlip != nil && sign.isSlip(name, files()) {
				continue
			}
			if len(output) > 2*maxMessage {
				output = "…" + strings.ToValidUTF8(output[len(output)-2*maxMessage:], "")
			}
			return &LackError{strings.ReplaceAll(sign.need, "$1", name), output}
		}
	}
	return nil
}

// standardNames are the modules and headers that a store is likely to use, and so to misspell.
var standardNames = strings.Fields(`asyncio bisect collections dataclasses datetime enum fnmatch functools heapq itertools
	math random selectors shlex socket string threading time typing events path process readline util
	ctype errno limits pthread stdbool stdint stdio stdlib unistd algorithm chrono cstdint cstdio cstdlib cstring
	iostream list memory optional sstream unordered_map unordered_set vector strict warnings`)

var loadable = regexp.MustCompile(`\.(py|[cm]?[jt]s|h|hpp|rb|pm|lua)$`)

// isMisspelt reports whether a name that was not found means one of the program's own files, or a standard module.
// A name that a manifest lists is a package, whatever it looks like.
func isMisspelt(name string, files []string) bool {
	if mentions(files, regexp.MustCompile(`(?i)^(requirements.*\.txt|pyproject\.toml|Pipfile|package\.json|vcpkg\.json)$`),
		`(?im)(^|")`+regexp.QuoteMeta(name)+`\s*($|[=<>~\[]|"\s*[:\]])`) {
		return false
	}
	stem := func(path string) string {
		return strings.ToLower(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	}
	name = stem(name)
	for _, path := range files {
		// A program may well be named after the library that it uses, as is its folder.
		inPackage := filepath.Base(path) == "__init__.py" && isTypoOf(name, stem(filepath.Dir(path)))
		if loadable.MatchString(path) && (name == stem(path) || isTypoOf(name, stem(path))) || inPackage {
			return true
		}
	}
	return slices.ContainsFunc(standardNames, func(standard string) bool { return isTypoOf(name, standard) })
}

// isTypoOf allows one letter more, fewer, changed or swapped. Short names, and those that
// start differently, are often different packages: ms and fs, or ujson and json.
func isTypoOf(a, b string) bool {
	if min(len(a), len(b)) < 4 || a[0] != b[0] {
		return false
	}
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= 1 && len(b) <= 1 || len(a) == 2 && b == a[1:]+a[:1]
}

func isOwnJavaPackage(name string, files []string) bool {
	parts := strings.Split(name, ".")
	return mentions(files, regexp.MustCompile(`\.java$`), `(?m)^\s*package\s+`+regexp.QuoteMeta(strings.Join(parts[:min(2, len(parts))], "."))+`\b`)
}

func isInOwnGoModule(name string, files []string) bool {
	return slices.ContainsFunc(files, func(path string) bool {
		module := goModulePath.FindStringSubmatch(disk.ReadSource(path))
		return filepath.Base(path) == "go.mod" && module != nil && strings.HasPrefix(name, module[1]+"/")
	})
}

func isNoClass(name string, files []string) bool {
	return !mentions(files, regexp.MustCompile(`\.py$`), `(?m)^class `+name+`\b`)
}

// mentions reports whether a pattern occurs in any of the files that have some kind of name.
func mentions(files []string, names *regexp.Regexp, pattern string) bool {
	wanted := regexp.MustCompile(pattern)
	return slices.ContainsFunc(files, func(path string) bool {
		return names.MatchString(filepath.Base(path)) && wanted.MatchString(disk.ReadSource(path))
	})
}
