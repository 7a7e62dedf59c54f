package cache

import (
	"regexp"
	"strings"
	"unicode"
)

// Language says how a script is written as code.
type Language struct {
	Name string
	// Compiled is set if a driver holds its table, so that it takes a build to change it.
	Compiled bool
	// Unit is the placeholder of the usual unit of a ttl.
	Unit string
	// declare and wait are whole lines. end ends any other, and comment starts one that does nothing.
	declare, wait, end, comment string
	yes, no                     string
}

// The languages of caches. TypeScript is written as JavaScript is.
var (
	Python = &Language{
		Name: "python", Unit: "{seconds}", declare: "cache = $1", wait: "time.sleep({seconds})", comment: "#", yes: "True", no: "False",
	}
	JavaScript = &Language{
		Name: "javascript", Unit: "{milliseconds}", declare: "const cache = $1;", wait: "await new Promise(r => setTimeout(r, {milliseconds}));",
		end: ";", comment: "//", yes: "true", no: "false",
	}
	Go = &Language{
		Name: "go", Compiled: true, Unit: "{seconds}", declare: "cache := $1", wait: "time.Sleep({seconds} * time.Second)", comment: "//", yes: "true", no: "false",
	}
	Java = &Language{
		Name: "java", Compiled: true, Unit: "{milliseconds}", declare: "var cache = $1;", wait: "Thread.sleep({milliseconds});",
		end: ";", comment: "//", yes: "true", no: "false",
	}
	CPP = &Language{
		Name: "cpp", Compiled: true, Unit: "{seconds}", declare: "auto cache = $1;", wait: "std::this_thread::sleep_for(std::chrono::seconds({seconds}));",
		end: ";", comment: "//", yes: "true", no: "false",
	}
)

// isPublic reports whether a method's name leaves it to the cache's users. An outline of Java or C++ has no others.
func (l *Language) isPublic(name string) bool {
	if l == Go {
		return unicode.IsUpper([]rune(name)[0])
	}
	return !strings.HasPrefix(name, "_") || strings.HasSuffix(name, "__")
}

// needlessCast matches a conversion that Go needs for a variable, and not for a number.
var needlessCast = regexp.MustCompile(`\b(?:u?int\d*|float64|time\.Duration)\((\d+)\)`)

// tidy drops what a line needs only in a driver.
func (l *Language) tidy(code string) string {
	if l == Go && !strings.Contains(code, "any(") {
		return needlessCast.ReplaceAllString(code, "$1")
	}
	return code
}
