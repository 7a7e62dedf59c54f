package drivers

import (
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/cache"
	"github.com/mayfly-kv/mayfly/internal/grader/disk"
)

// This file holds what the kits of Java and C++ share, beside the scanner of members.go.

func declares(classes []*class, name string) bool {
	return slices.ContainsFunc(classes, func(c *class) bool { return c.name == name })
}

// madeOr returns a class's outline if there is a way to make one. If there is none, its static methods may
// be the cache, and else the user is asked for the way.
func madeOr(o, statics cache.Outline, c *class, constructor string) cache.Outline {
	switch {
	case len(o.Makers) > 0:
	case c.abstract || statics.IsCache():
		return statics
	default:
		o.Makers = []cache.Function{{Name: c.name, Form: constructor + "($*)", Params: []cache.Param{{Type: cache.OtherType}}}}
	}
	return o
}

func angled(arguments []string) string {
	if len(arguments) == 0 {
		return ""
	}
	return "<" + strings.Join(arguments, ", ") + ">"
}

// wasBuilt reports whether one of the user's files went into the driver.
func (s *staging) wasBuilt(source string) bool {
	return slices.Contains(slices.Collect(maps.Values(s.originals)), source)
}

// pathTo returns the way from the test's folder to one of the user's files or folders.
func (t *savedTest) pathTo(source string) string {
	return path.Join(path.Dir(t.Source), disk.Relative(filepath.Dir(t.original), source))
}

var needsQuotes = regexp.MustCompile(`[^\w./-]`)

// shellWord spells a path for a command that stands in a comment of one line.
func shellWord(path string) string {
	if !needsQuotes.MatchString(path) {
		return path
	}
	return "'" + strings.NewReplacer("'", `'\''`, "\n", "'?'", "\r", "'?'").Replace(path) + "'"
}
