package api

import (
	"net/http"
	"time"
)

const (
	// maxAtOnce bounds memory: each answer may take 16 MiB until its client has read it.
	maxAtOnce = 4
	maxWait   = 30 * time.Second
)

var errBusy = &refusal{http.StatusServiceUnavailable, "the server answers 4 requests at once, and this one waited 30 s for its turn; try again"}

// LimitedHandler is Handler for a process that all requests share. They take turns.
func LimitedHandler() http.Handler { return limited(Handler()) }

func limited(handler http.Handler) http.Handler {
	busy := make(chan struct{}, maxAtOnce)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case busy <- struct{}{}:
			defer func() { <-busy }()
			handler.ServeHTTP(w, r)
		case <-time.After(maxWait):
			respond(w, r, answer{}, errBusy)
		}
	})
}
