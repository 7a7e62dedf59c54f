package api

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
)

func TestRequestsTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		finish := make(chan struct{})
		defer close(finish)
		handler := limited(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { <-finish }))
		responses := make(chan *httptest.ResponseRecorder, maxAtOnce+2)
		ask := func() {
			response := httptest.NewRecorder()
			handler.ServeHTTP(response, httptest.NewRequest(http.MethodPost, "/api/run", nil))
			responses <- response
		}
		for range maxAtOnce + 1 {
			go ask()
		}
		wantRefusal(t, <-responses, http.StatusServiceUnavailable, "4 requests at once")

		go ask()
		for range maxAtOnce + 1 {
			finish <- struct{}{}
			if response := <-responses; response.Code != http.StatusOK {
				t.Errorf("a request whose turn came got %d", response.Code)
			}
		}
	})
}
