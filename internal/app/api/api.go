// Package api is Mayfly's HTTP API, the same in the Worker and in `mayfly play`.
// It keeps no state and starts no process.
//
// A Worker starts a new Go program for every request, so this package and all that it imports
// must do next to nothing at initialisation.
package api

import (
	_ "embed"
	"errors"
	"log"
	"net"
	"net/http"
	"strconv"
	"strings"
)

const (
	jsonType = "application/json"
	textType = "text/plain; charset=utf-8"
)

//go:embed openapi.json
var description []byte

// answer is a whole response. Routes build it before any byte is sent, so that a late refusal
// or a panic still gets its own status.
type answer struct {
	contentType string
	body        net.Buffers
}

func (a answer) size() (size int) {
	for _, piece := range a.body {
		size += len(piece)
	}
	return size
}

type route struct {
	method, path string
	serve        func(*http.Request) (answer, error)
}

var routes = []route{
	{http.MethodPost, "/api/run", run},
	{http.MethodPost, "/api/check", check},
	{http.MethodGet, "/api/lessons", listLessons},
	{http.MethodGet, "/api/openapi.json", describe},
}

// ConstantPaths returns the routes whose answer never changes. The API has no state, so those are all that take GET.
func ConstantPaths() (paths []string) {
	for _, route := range routes {
		if route.method == http.MethodGet {
			paths = append(paths, route.path)
		}
	}
	return paths
}

func describe(*http.Request) (answer, error) { return answer{jsonType, net.Buffers{description}}, nil }

// Handler serves every path under /api/.
func Handler() http.Handler { return router(routes) }

// router stands in for http.ServeMux, whose 404 and 405 are not JSON.
type router []route

func (routes router) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	if r.Method == http.MethodOptions {
		header.Set("Access-Control-Allow-Origin", "*")
		header.Set("Access-Control-Allow-Methods", "GET, HEAD, POST")
		header.Set("Access-Control-Allow-Headers", "Content-Type, *")
		header.Set("Access-Control-Max-Age", "86400")
		w.WriteHeader(http.StatusNoContent)
		return
	}
	response, err := routes.dispatch(header, r)
	respond(w, r, response, err)
}

// respond sends an answer, or else the error.
func respond(w http.ResponseWriter, r *http.Request, response answer, err error) {
	status := http.StatusOK
	if err != nil {
		status, response = explain(err)
		dropBody(r)
	}
	header := w.Header()
	header.Set("Access-Control-Allow-Origin", "*")
	header.Set("Content-Type", response.contentType)
	header.Set("Content-Length", strconv.Itoa(response.size()))
	// The bare output is a user's text: a browser must never take it for a page.
	header.Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(status)
	_, _ = response.body.WriteTo(w) // fails only if the client has left
}

func (routes router) dispatch(header http.Header, r *http.Request) (response answer, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			log.Printf("mayfly: panic in %q: %v", r.URL.Path, cause)
			err = errors.New("a bug in Mayfly stopped this request; please report it with the request")
		}
	}()
	for _, route := range routes {
		if route.path != r.URL.Path {
			continue
		}
		if r.Method != route.method && (r.Method != http.MethodHead || route.method != http.MethodGet) {
			header.Set("Allow", route.method+", OPTIONS")
			return answer{}, &refusal{http.StatusMethodNotAllowed, route.path + " takes " + route.method + ", not " + r.Method}
		}
		return route.serve(r)
	}
	return answer{}, &refusal{http.StatusNotFound, "no such route; the routes are " + routes.list()}
}

func (routes router) list() string {
	names := make([]string, len(routes))
	for i, route := range routes {
		names[i] = route.method + " " + route.path
	}
	return strings.Join(names, ", ")
}

// refusal is an error that the request is to blame for.
type refusal struct {
	status  int
	message string
}

func (r *refusal) Error() string { return r.message }

func badRequest(message string) error { return &refusal{http.StatusBadRequest, message} }

func explain(err error) (int, answer) {
	status := http.StatusInternalServerError
	if refused, ok := errors.AsType[*refusal](err); ok {
		status = refused.status
	}
	response, _ := jsonAnswer(map[string]string{"error": http.StatusText(status), "message": err.Error()})
	return status, response
}
