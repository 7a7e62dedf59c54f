package cli

import (
	"errors"
	"fmt"
	"net"
	"net/http"

	"github.com/pkg/browser"

	"github.com/mayfly-kv/mayfly/internal/app/course"
	"github.com/mayfly-kv/mayfly/internal/app/debug"
	"github.com/mayfly-kv/mayfly/internal/app/link"
	"github.com/mayfly-kv/mayfly/internal/app/pagegrade"
	"github.com/mayfly-kv/mayfly/internal/app/site"
	"github.com/mayfly-kv/mayfly/internal/grader/grade"
	"github.com/mayfly-kv/mayfly/internal/grader/render"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
)

// openFinding shows the first finding in the browser. Unless another playground is named, it serves
// its own until the command's context ends. It writes to standard error, since standard output may hold a report.
func (g *gradeCommand) openFinding(target *course.Target, result *report.Report) error {
	first := render.FirstLinked(result)
	if first < 0 {
		return errors.New("there is no wrong reply to open")
	}
	finding := result.Findings[first]
	if g.playground != "" {
		browser.Stdout = g.cmd.ErrOrStderr()
		return browser.OpenURL(finding.Link)
	}
	playground, err := playHandler()
	if err != nil {
		return err
	}
	traced, err := g.trace(target, result, finding)
	if err != nil {
		return err
	}
	mux := http.NewServeMux()
	mux.Handle("/", playground)
	scene := link.SceneOf(result, finding)
	// With no source to show, the finding opens beside the correct run alone.
	if len(traced.Sources) > 0 {
		private, err := site.NewPrivate(pagegrade.Opened{Finding: finding, Trace: traced})
		if err != nil {
			return err
		}
		mux.Handle("GET /traces/"+private.Name, private)
		scene.Trace = private.Name
	}
	listener, err := net.Listen("tcp", defaultPlayAddress)
	if err != nil {
		if listener, err = net.Listen("tcp", "127.0.0.1:0"); err != nil {
			return err
		}
	}
	url := link.Encode(baseURL(listener), scene)
	fmt.Fprintf(g.cmd.ErrOrStderr(), "Opening %s\nPress Ctrl-C to stop.\n", url)
	openBrowser(url)
	return site.Serve(g.cmd.Context(), listener, mux)
}

// trace follows the program through a finding's script, as `mayfly debug` does. Most commands have no source to follow.
func (g *gradeCommand) trace(target *course.Target, result *report.Report, finding report.Finding) (pagegrade.Trace, error) {
	commands := debug.ScriptOf(lessons.Named(result.Lesson), finding)
	if target.Entry() == "" || len(commands) == 0 {
		return pagegrade.Trace{}, nil
	}
	progress := newProgress(g.cmd.ErrOrStderr())
	progress.say("Tracing…")
	defer progress.clear()
	ctx, options := g.cmd.Context(), grade.Options{Lesson: lessons.Named(result.Lesson), Timeout: g.options.Timeout}
	sandbox, err := g.sandboxIfAsked(g.cmd)
	if err != nil {
		return pagegrade.Trace{}, err
	}
	subject, err := target.Open(ctx, options, sandbox)
	if err != nil {
		return pagegrade.Trace{}, err
	}
	defer subject.Close()
	session, err := debug.Run(ctx, subject.Followed(ctx), subject.Suited(options).Lesson, commands, options.Timeout)
	if err != nil {
		return pagegrade.Trace{}, err
	}
	return pagegrade.TraceOf(session), nil
}
