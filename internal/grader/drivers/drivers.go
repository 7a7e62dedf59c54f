// Package drivers builds the program that drives a cache: for each language, it outlines the source,
// fakes the clock, and makes the calls of a table. Package cache says what such a driver reads and prints.
//
// The user's folder is only read. A driver is written into the folder of its build, with copies of the
// sources that must be changed, whose lines keep their numbers.
package drivers

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"text/template"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/cache"
	"github.com/mayfly-kv/mayfly/internal/grader/disk"
	"github.com/mayfly-kv/mayfly/internal/grader/record"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
)

//go:embed runtime
var runtimeFiles embed.FS

// kit is what Mayfly needs to drive the caches of one language.
type kit struct {
	*cache.Language
	// outline reads the source of a compiled language. An interpreted one's driver makes the outlines itself.
	outline func(*staging) ([]cache.Outline, error)
	// write writes the driver. Only a compiled language's gets a table.
	write func(*staging, cache.Table) (toolchain.Driver, error)
	// repeats is set if the driver can serve a process.Repeater.
	repeats bool
	// test completes a test that is to be saved, and returns the name of its file.
	test func(*savedTest) string
}

var kits = map[string]*kit{"python": pythonKit, "javascript": nodeKit, "typescript": nodeKit, "go": goKit, "java": javaKit, "cpp": cppKit}

// staging is a driver that is being written.
type staging struct {
	toolchain.Stage
	// original is the user's own path of Entry.
	original string
	// originals holds the user's path of each source, by the path under which it is built.
	originals map[string]string
	// packageName is the name of the entry's package, if its language has those.
	packageName string
	// exposure is the code that lets a driver under Node reach the entry's names.
	exposure string
	// unfaked names a use of the clock that the driver does not fake, if the sources seem to have one.
	unfaked string
}

// use notes that a source is built where it is.
func (s *staging) use(path string) { s.originals[path] = s.usersPath(path) }

func (s *staging) usersPath(path string) string {
	if path == s.Entry {
		return s.original
	}
	return path
}

// copy writes what is built in the place of a source, under a name in the stage's folder.
func (s *staging) copy(path, name, text string) error {
	s.originals[filepath.Join(s.Dir, name)] = s.usersPath(path)
	return disk.WriteFile(filepath.Join(s.Dir, name), []byte(text))
}

// unpack writes one of the runtime's files under a name in the stage's folder, and returns its path.
func (s *staging) unpack(file, name string) (string, error) {
	text, err := runtimeFiles.ReadFile("runtime/" + file)
	return filepath.Join(s.Dir, name), cmp.Or(err, disk.WriteFile(filepath.Join(s.Dir, name), text))
}

// fill expands one of the runtime's templates, which may use the others.
func fill(name string, data any) (string, error) {
	templates, err := template.New("").Delims("<%", "%>").Funcs(template.FuncMap{
		// A driver prints the results of the reads alone.
		"writes": func() []string { return []string{cache.Set, cache.SetWithTTL, cache.Delete} },
		"reads":  func() []string { return []string{cache.Get, cache.Has, cache.Peek, cache.Size} },
	}).ParseFS(runtimeFiles, "runtime/*.tmpl")
	var text strings.Builder
	if err == nil {
		err = templates.ExecuteTemplate(&text, name+".tmpl", data)
	}
	return text.String(), err
}

// Request says which cache to drive.
type Request struct {
	Source toolchain.Source
	// Name picks one of several. Table, if set, is a user's, and nothing is guessed.
	Name  string
	Table cache.Table
	Limit time.Duration
}

// Driven is a cache that is ready to be graded. Close removes what was built.
type Driven struct {
	*cache.Cache
	kit    *kit
	driver *driver
}

// Close ends the driver's processes, and removes its build.
func (d *Driven) Close() error { return d.driver.Close() }

// Open builds the driver of a cache, and fits its table to it. The error is a *toolchain.BuildError only if the source is surely at fault.
func Open(ctx context.Context, request Request) (*Driven, error) {
	language := LanguageOf(request.Source.Entry)
	if language == nil || kits[language.Name] == nil {
		return nil, fmt.Errorf("cannot drive a cache in %s: the languages are Python, JavaScript, TypeScript, Go, Java and C++", request.Source.Entry)
	}
	o := &opening{Request: request, kit: kits[language.Name]}
	built, err := o.build(ctx)
	if err != nil {
		return nil, o.explain(err)
	}
	d := o.driverOf(built)
	fitted, err := o.fit(ctx, d)
	if err != nil {
		_ = d.Close() // what is left is in the system's temporary folder
		return nil, o.explain(err)
	}
	return &Driven{fitted, o.kit, d}, nil
}

// opening is a cache that is being opened.
type opening struct {
	Request
	kit     *kit
	staging *staging
	plan    cache.Plan
}

func (o *opening) build(ctx context.Context) (*record.Built, error) {
	original, err := filepath.Abs(o.Source.Entry)
	if err != nil {
		return nil, err
	}
	source := o.Source
	source.Language = toolchain.LanguageNamed(o.kit.Name)
	source.Driver = func(stage toolchain.Stage) (toolchain.Driver, error) {
		o.staging = &staging{Stage: stage, original: original, originals: map[string]string{}}
		if o.kit.Compiled {
			outlines, err := o.kit.outline(o.staging)
			if err == nil {
				err = o.choose(outlines)
			}
			if err != nil {
				return toolchain.Driver{}, err
			}
		}
		written, err := o.kit.write(o.staging, o.plan.Table)
		return written, cmp.Or(err, o.staging.checkUnguarded())
	}
	built, err := record.Build(ctx, source)
	if failure, unbuilt := errors.AsType[*toolchain.BuildError](err); unbuilt && o.staging != nil {
		failure.Message = o.staging.inUsersNames(failure.Message)
	}
	if failure, unbuilt := errors.AsType[*toolchain.BuildError](err); unbuilt && o.plan.Table != nil && !o.plan.Given {
		return nil, &cache.UnclearError{Reason: o.plan.Name + " does not build with the calls that Mayfly makes of it.", Output: failure.Message, Table: o.plan.Table}
	} else if err != nil {
		return nil, err
	}
	built.StandFor(filepath.Dir(original), o.staging.originals)
	return built, nil
}

func (o *opening) fit(ctx context.Context, d *driver) (*cache.Cache, error) {
	if !o.kit.Compiled {
		outlines, err := o.survey(ctx, d)
		if err == nil {
			err = o.choose(outlines)
		}
		if err != nil {
			return nil, err
		}
	}
	return cache.Fit(ctx, d, o.plan, o.Limit)
}

func (o *opening) survey(ctx context.Context, d *driver) ([]cache.Outline, error) {
	outlines, err := o.wanted().Survey(ctx, d, o.kit.Language, disk.ReadSource(o.staging.original), o.Limit)
	if failure, unloaded := errors.AsType[*cache.LoadError](err); unloaded {
		return nil, &toolchain.BuildError{Message: failure.Message}
	}
	return outlines, err
}

// choose makes the plan.
func (o *opening) choose(outlines []cache.Outline) (err error) {
	source := cache.Source{Language: o.kit.Language, Place: filepath.Base(o.Source.Entry) + " " + o.staging.packageName, Text: o.staging.text(), Unfaked: o.staging.unfaked}
	o.plan, err = o.wanted().Plan(outlines, source)
	return err
}

func (o *opening) wanted() cache.Wanted {
	return cache.Wanted{File: o.Source.Entry, Name: o.Name, Table: o.Table}
}

// text returns the entry's source, and then that of the others which are known by now.
func (s *staging) text() string {
	texts := []string{disk.ReadSource(s.original)}
	for built, path := range s.originals {
		if built != path && path != s.original {
			texts = append(texts, disk.ReadSource(path))
		}
	}
	slices.Sort(texts[1:])
	return strings.Join(texts, "\n")
}
