package drivers

import (
	"cmp"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/cache"
	"github.com/mayfly-kv/mayfly/internal/grader/disk"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
)

// A C++ cache is built as one unit: the driver includes copies of its headers, and of the sources that define what they declare.
var cppKit = &kit{Language: cache.CPP, outline: outlineCPP, write: writeCPP, test: cppTest}

var (
	includeLine = regexp.MustCompile(`(?m)^([ \t]*#[ \t]*include)[ \t]*["<](.+?)[">]`)
	// Each of these names is changed wherever it stands, so a variable called time is still the same one. See runtime/mayfly_clock.hpp.
	cppClock = regexp.MustCompile(`\b((steady|system|high_resolution)_clock|time|clock_gettime|gettimeofday|sleep_for|sleep_until|u?sleep|` +
		`condition_variable(_any)?|j?thread|async|pthread_create)\b`)
	cppUnfaked = regexp.MustCompile(`\b(clock\(\)|nanosleep|clock_nanosleep|pthread_cond_timedwait|timespec_get|timerfd_create|setitimer|try_(lock|acquire)_(for|until)|` +
		`(shared_)?future\b|promise\b|GetTickCount|QueryPerformanceCounter|Sleep\(|(utc|file|tai|gps)_clock|boost|absl)`)
	unqualified = regexp.MustCompile(`(^|[^\w:.>])((unordered_)?(map|set)|list|vector|deque|(priority_)?queue|pair)\s*<|[^\w:.>]string[ &]`)
)

// cppHeaders holds the names for which LeetCode would have included a header. All headers at once take seconds to compile.
var cppHeaders = map[string]string{
	"algorithm": `min|max|find(_if)?|remove(_if)?|sort|reverse|m(in|ax)_element|rotate|fill`, "array": `array`, "atomic": `atomic`, "cassert": `assert`,
	"chrono": `chrono`, "climits": `\w+_(MAX|MIN)`, "cstdint": `u?int\d+_t`, "deque": `deque`, "functional": `function|greater`,
	"iostream": `cout|cin|cerr|ios|ios_base`, "limits": `numeric_limits`, "list": `list`, "map": `(multi)?map\s*<`, "memory": `(shared|unique|weak)_ptr`,
	"mutex": `mutex`, "queue": `(priority_)?queue`, "set": `(multi)?set\s*<`, "sstream": `[io]?stringstream`, "stack": `stack`, "stdexcept": `throw`,
	"tuple": `tuple|tie`, "unordered_map": `unordered_map`, "unordered_set": `unordered_set`, "vector": `vector`,
}

// cppUnit is the files of a cache.
type cppUnit struct {
	mayRead func(string) bool
	// paths starts with the entry. Including the roots includes them all.
	paths, roots []string
	// folders are searched for a header that is not beside the file which names it, and searched are those that had one.
	folders, searched []string
}

func readCPP(entry string, mayRead func(string) bool) *cppUnit {
	dir := filepath.Dir(entry)
	u := &cppUnit{mayRead: mayRead, roots: []string{entry}, folders: []string{dir, filepath.Join(dir, "include"), filepath.Join(dir, "..", "include"), filepath.Dir(dir)}}
	u.add(entry)
	for i := 0; i < len(u.paths); i++ { //nolint:intrange // the list grows
		header := u.paths[i]
		for _, folder := range []string{".", "src", "../src"} {
			for _, extension := range toolchain.LanguageNamed("cpp").Extensions {
				source := filepath.Join(filepath.Dir(header), folder, stem(header)+extension)
				if u.exists(source) && !slices.Contains(u.paths, source) && slices.Contains(u.includedBy(source), header) {
					// A header may have no guard against a second inclusion.
					u.roots = append(slices.DeleteFunc(u.roots, func(root string) bool { return root == header }), source)
					u.add(source)
				}
			}
		}
	}
	return u
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

func (u *cppUnit) exists(path string) bool { return disk.IsFile(path) && u.mayRead(path) }

func (u *cppUnit) add(path string) {
	if !slices.Contains(u.paths, path) {
		u.paths = append(u.paths, path)
		for _, included := range u.includedBy(path) {
			u.add(included)
		}
	}
}

func (u *cppUnit) includedBy(path string) (paths []string) {
	for _, line := range includeLine.FindAllString(disk.ReadSource(path), -1) {
		if found := u.find(path, line); found != "" {
			paths = append(paths, found)
		}
	}
	return paths
}

// find returns the user's file that a line of another includes, or nothing. A file called list may be a program that was built there.
func (u *cppUnit) find(from, line string) string {
	name, folders := includeLine.FindStringSubmatch(line)[2], u.folders[1:3]
	if strings.HasSuffix(line, `"`) {
		folders = append([]string{filepath.Dir(from)}, u.folders...)
	}
	for _, folder := range folders {
		if path := filepath.Join(folder, name); filepath.Ext(name) != "" && u.exists(path) {
			if (folder != filepath.Dir(from) || strings.HasSuffix(line, ">")) && !slices.Contains(u.searched, folder) {
				u.searched = append(u.searched, folder)
			}
			return path
		}
	}
	return ""
}

// copyName keeps apart the files of one name, and spells it as an #include can.
func (u *cppUnit) copyName(path string) string {
	return "sources/" + strconv.Itoa(slices.Index(u.paths, path)) + "/" + needsQuotes.ReplaceAllString(filepath.Base(path), "_")
}

func (u *cppUnit) code() (code string) {
	for _, path := range u.paths {
		code += blanked(blanked(disk.ReadSource(path), includeLine), notCode) + "\n"
	}
	return code
}

// loads returns the lines that include the cache, behind what LeetCode would have put before it. Its own main is never run.
func (u *cppUnit) loads(pathTo func(string) string) (lines string) {
	code := u.code()
	for _, header := range slices.Sorted(maps.Keys(cppHeaders)) {
		if regexp.MustCompile(`\b(` + cppHeaders[header] + `)(\b|\s)`).MatchString(code) {
			lines += "#include <" + header + ">\n"
		}
	}
	if unqualified.MatchString(code) || !strings.Contains(code, "std::") {
		lines += "using namespace std;\n"
	}
	lines += "#define main own_main\n"
	for _, root := range u.roots {
		lines += "#include " + strconv.Quote(pathTo(root)) + "\n"
	}
	return lines + "#undef main"
}

// fakeCPPClock returns a source whose clock is the faked one.
func fakeCPPClock(text string) string {
	return includeLine.ReplaceAllStringFunc(rewrite(text, cppClock, "faked_$1"), func(line string) string { return strings.ReplaceAll(line, "faked_", "") })
}

func outlineCPP(s *staging) (outlines []cache.Outline, err error) {
	u := readCPP(s.Entry, s.MayRead)
	s.unfaked = identifier.FindString(cppUnfaked.FindString(u.code()))
	var texts []string
	var own []*class
	// A header's aliases must be known before they are used.
	for _, path := range slices.Backward(u.paths) {
		text := disk.ReadSource(path)
		if texts = append(texts, text); stem(path) == stem(s.Entry) {
			own = append(own, classesIn(text, false)...)
		}
		err = cmp.Or(err, s.copy(path, u.copyName(path), includeLine.ReplaceAllStringFunc(fakeCPPClock(text), func(line string) string {
			if found := u.find(path, line); found != "" {
				return `#include "../../` + u.copyName(found) + `"`
			}
			return line
		})))
	}
	known := classesIn(strings.Join(texts, "\n"), false)
	for _, c := range known {
		if !c.hidden && declares(own, c.name) {
			outlines = append(outlines, cppOutline(c, known))
		}
	}
	return outlines, err
}

func writeCPP(s *staging, table cache.Table) (toolchain.Driver, error) {
	u := readCPP(s.Entry, s.MayRead)
	faked := cache.Table{}
	for call, code := range table {
		faked[call] = fakeCPPClock(code)
	}
	text, err := fill("driver.cpp", struct {
		cache.Table
		Loads     string
		UsesClock bool
	}{faked, u.loads(u.copyName), cppClock.MatchString(u.code() + table.String())})
	_, clockErr := s.unpack("mayfly_clock.hpp", "mayfly_clock.hpp")
	entry := filepath.Join(s.Dir, "mayfly_driver.cpp")
	return toolchain.Driver{Entry: entry}, cmp.Or(err, clockErr, disk.WriteFile(entry, []byte(text)))
}

func cppTest(t *savedTest) string {
	u, name := readCPP(t.original, t.wasBuilt), t.Name+"_test"
	t.template, t.Loads, t.Command = "test.cpp", u.loads(t.pathTo), "c++ -std=c++20 -pthread "
	for _, folder := range u.searched {
		t.Command += "-I " + shellWord(t.pathTo(folder)) + " "
	}
	t.Command += name + ".cpp -o " + name + " && ./" + name
	return name + ".cpp"
}
