package drivers

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/cache"
	"github.com/mayfly-kv/mayfly/internal/grader/disk"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
)

// A Java cache is built from copies of the files that it names, with a driver in its own package.
var javaKit = &kit{Language: cache.Java, outline: outlineJava, write: writeJava, test: javaTest}

// javaImports are those that a solution on LeetCode may use without naming them.
const javaImports = "import java.time.*; import java.util.*; import java.util.concurrent.*; import java.util.function.*; "

type javaFile struct {
	path, text, code, packageName string
	classes                       []*class
}

var (
	javaPackage = regexp.MustCompile(`\bpackage\s+([\w.]+)\s*;`)
	javaImport  = regexp.MustCompile(`\bimport\s+(?:static\s+)?([a-z_][\w.]*?)\.([A-Z]\w*|\*)`)
	// A folder of exercises may have its own class of such a name, which a solution does not mean.
	javaCollection = regexp.MustCompile(`\b((Linked|Array)?List|(Linked)?(Hash|Tree)?(Map|Set)|(Array)?Deque|(Priority)?Queue|Stack|Iterator)\b`)
	javaUnfaked    = regexp.MustCompile(`\b(wait\(\s*[^)\s]|(await|poll|tryAcquire|awaitTermination)\(\s*[^)\s]|sleep\(|awaitNanos|awaitUntil|parkNanos|parkUntil|` +
		`delayedExecutor|orTimeout|completeOnTimeout|GregorianCalendar|Scheduled\b)|::now\b|Clock\.tick|import static java\.time\.\w+\.(now|\*)`)
	fakedSleep = regexp.MustCompile(`Faked\.(in\([\w.]+\)\.)?sleep\(`)
)

// javaClocks holds each way to use the clock, and what takes its place. Faked is runtime/Faked.java.
var javaClocks = []struct {
	pattern *regexp.Regexp
	faked   string
}{
	{regexp.MustCompile(`(?:java\.lang\.)?\bSystem(\s*(\.|::)\s*(currentTimeMillis|nanoTime))`), "Faked$1"},
	{regexp.MustCompile(`\b((?:Instant|Local(?:Date|Time|DateTime)|(?:Zoned|Offset)DateTime)\s*\.\s*now)\(((?:[^()]|\([^()]*\))*)\)`), "$1(Faked.clock($2))"},
	{regexp.MustCompile(`(?:java\.time\.)?\bInstant::now`), "Faked::now"},
	{regexp.MustCompile(`\b(new\s+(?:java\.util\.)?Date)\(\)`), "$1(Faked.currentTimeMillis())"},
	{regexp.MustCompile(`(?:java\.util\.)?\bCalendar\.getInstance\(\)`), "Faked.calendar()"},
	{regexp.MustCompile(`(?:java\.time\.)?\b(?:Clock|InstantSource)\.system(?:UTC|DefaultZone)?\(`), "Faked.clock("},
	{regexp.MustCompile(`(?:java\.lang\.)?\bThread(?:\.currentThread\(\))?\.sleep\b`), "Faked.sleep"},
	{regexp.MustCompile(`([\w.]*(?:SECONDS|MINUTES|HOURS|DAYS|[uU]nit))\.sleep\(`), "Faked.in($1).sleep("},
	{regexp.MustCompile(`(?:java\.util\.concurrent\.)?\bExecutors(\s*)\.new(?:ScheduledThreadPool|SingleThreadScheduledExecutor)\(`), "new ${1}Faked.Scheduler("},
	{regexp.MustCompile(`\bnew(\s+)(?:java\.util\.concurrent\.)?(?:ScheduledThreadPoolExecutor)\(`), "new${1}Faked.Scheduler("},
}

func readJava(path string) *javaFile {
	f := &javaFile{path: path, text: disk.ReadSource(path)}
	f.code, f.classes = blanked(f.text, notCode), classesIn(f.text, true)
	if clause := javaPackage.FindStringSubmatch(f.code); clause != nil {
		f.packageName = clause[1]
	}
	return f
}

// mainClass returns the class after which javac wants the file named.
func (f *javaFile) mainClass() string {
	name := strings.TrimSuffix(filepath.Base(f.path), filepath.Ext(f.path))
	for _, c := range slices.Backward(f.classes) {
		if c.outer.outer == nil && slices.Contains(c.modifiers, "public") {
			return c.name
		}
	}
	if len(f.classes) > 0 && !declares(f.classes, name) {
		return f.classes[0].name
	}
	return name
}

func packageFolder(name string) string { return filepath.Join(strings.Split(name, ".")...) }

// javaFiles returns an entry, and the files of the classes that it needs.
func javaFiles(entry string, mayRead func(string) bool) []*javaFile {
	files := []*javaFile{readJava(entry)}
	root := strings.TrimSuffix(filepath.Dir(entry), packageFolder(files[0].packageName))
	for i := 0; i < len(files); i++ {
		f, imports := files[i], javaImport.FindAllStringSubmatch(files[i].code, -1)
		for _, name := range slices.Compact(slices.Sorted(slices.Values(identifier.FindAllString(f.code, -1)))) {
			if declares(f.classes, name) || f.packageName == "" && javaCollection.FindString(name) == name {
				continue
			}
			folders := map[string]string{f.packageName: filepath.Dir(f.path)}
			for _, imported := range imports {
				if folder := filepath.Join(root, packageFolder(imported[1])); imported[2] == name {
					folders = map[string]string{imported[1]: folder}
					break
				} else if imported[2] == "*" {
					folders[imported[1]] = folder
				}
			}
			for packageName, folder := range folders {
				path := filepath.Join(folder, name+".java")
				if disk.IsFile(path) && mayRead(path) && !slices.ContainsFunc(files, func(known *javaFile) bool { return known.path == path }) {
					if other := readJava(path); other.packageName == packageName && declares(other.classes, name) {
						files = append(files, other)
					}
				}
			}
		}
	}
	return files
}

// fakeJavaClock returns a source whose clock is the faked one.
func fakeJavaClock(text string, known []*class) string {
	for _, clock := range javaClocks {
		text = rewrite(text, clock.pattern, strings.Replace(clock.faked, "Faked", "mayflydriver.Faked", 1))
	}
	for _, name := range []string{"Timer", "TimerTask", "DelayQueue"} {
		if !declares(known, name) {
			text = rewrite(text, regexp.MustCompile(`(java\.util\.(concurrent\.)?)?\b`+name+`\b`), "mayflydriver.Faked."+name)
		}
	}
	return text
}

func outlineJava(s *staging) (outlines []cache.Outline, err error) {
	files := javaFiles(s.Entry, s.MayRead)
	s.packageName = files[0].packageName
	var known []*class
	for _, f := range files {
		known = append(known, f.classes...)
	}
	for _, f := range files {
		text := fakeJavaClock(f.text, known)
		s.unfaked = cmp.Or(s.unfaked, identifier.FindString(javaUnfaked.FindString(blanked(blanked(text, notCode), fakedSleep))))
		if f.packageName == "" {
			text = javaImports + text
		}
		err = cmp.Or(err, s.copy(f.path, filepath.Join(packageFolder(f.packageName), f.mainClass()+".java"), text))
	}
	for _, c := range files[0].classes {
		if !c.hidden {
			outlines = append(outlines, javaOutline(c, known))
		}
	}
	return outlines, err
}

func writeJava(s *staging, table cache.Table) (toolchain.Driver, error) {
	source := readJava(s.Entry)
	text, err := fill("driver.java", struct {
		cache.Table
		Package, Class string
	}{table, s.packageName, source.mainClass()})
	_, clockErr := s.unpack("Faked.java", filepath.Join("mayflydriver", "Faked.java"))
	entry := filepath.Join(s.Dir, packageFolder(s.packageName), "MayflyDriver.java")
	return toolchain.Driver{Entry: entry}, cmp.Or(err, clockErr, disk.WriteFile(entry, []byte(fakeJavaClock(text, source.classes))))
}

func javaTest(t *savedTest) string {
	t.template = "test.java"
	files, class := javaFiles(t.original, t.wasBuilt), t.Title+"Test"
	var prepare, sources string
	for _, f := range files {
		source, name := shellWord(t.pathTo(f.path)), f.mainClass()+".java"
		// As LeetCode saves it, a file lacks its imports or its class's name.
		if f.lacksImports() {
			prepare, source = prepare+"(printf '"+javaImports+"'; cat "+source+") > build/"+name+" && ", "build/"+name
		} else if filepath.Base(f.path) != name {
			prepare, source = prepare+"cp "+source+" build/"+name+" && ", "build/"+name
		}
		sources += source + " "
	}
	if prepare != "" {
		prepare = "mkdir -p build && " + prepare
	}
	t.Command = prepare + "javac -d build " + sources + class + ".java && java -cp build " + strings.TrimPrefix(t.Package+"."+class, ".")
	// Even in a comment, javac reads \u as an escape.
	t.Command, t.Message = strings.ReplaceAll(t.Command, `\u`, `\''u`), strings.ReplaceAll(t.Message, `\u`, `\ u`)
	return class + ".java"
}

func (f *javaFile) lacksImports() bool {
	return f.packageName == "" && (!javaImport.MatchString(f.code) || slices.ContainsFunc(javaCollection.FindAllString(f.code, -1), func(name string) bool {
		return !declares(f.classes, name) && !regexp.MustCompile(`java\.util\.(\*|`+name+`\b)`).MatchString(f.code)
	}))
}
