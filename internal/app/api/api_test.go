package api

import (
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// formType is what curl sends unless told otherwise.
const formType = "application/x-www-form-urlencoded"

func wantRefusal(t *testing.T, response *httptest.ResponseRecorder, status int, cause string) {
	t.Helper()
	refused := decode[map[string]string](t, response, status)
	if !strings.Contains(refused["message"], cause) || refused["error"] != http.StatusText(status) ||
		response.Header().Get("Content-Type") != jsonType {
		t.Errorf("got %q, want a JSON error about %q", refused, cause)
	}
}

func TestRefusalsNameTheirCause(t *testing.T) {
	for _, c := range []struct {
		method, target, contentType, body string
		status                            int
		cause                             string
	}{
		{"GET", "/api/nope", "", "", 404, "POST /api/run"},
		{"GET", "/api/run", "", "", 405, "takes POST"},
		{"POST", "/api/openapi.json", "", "", 405, "takes GET"},
		{"POST", "/api/run?lesson=lfu", formType, "PING", 400, "unknown lesson lfu"},
		{"POST", "/api/run", jsonType, `{"lesson":"lfu","script":""}`, 400, "ttl, expiry, lru and cache"},
		{"POST", "/api/check", jsonType, `{"lesson":"cache","script":"GET a","output":""}`, 400, "only from a cache's source"},
		{"POST", "/api/check", jsonType, `{"script":"NEW 1 0","output":""}`, 400, "only from a cache's source"},
		{"POST", "/api/run", jsonType, `{"script":"PING"`, 400, "not valid JSON"},
		{"POST", "/api/run", jsonType, `{"script":""} {}`, 400, "not valid JSON"},
		{"POST", "/api/run", jsonType, "", 400, "not valid JSON"},
		{"POST", "/api/run", jsonType, strings.Repeat("[", 100_000), 400, "not valid JSON"},
		{"POST", "/api/run", jsonType, `["PING"]`, 400, "must be a JSON object"},
		{"POST", "/api/run", jsonType, `null`, 400, `no "script"`},
		{"POST", "/api/run", jsonType, `{"commands":"PING"}`, 400, `no "script"`},
		{"POST", "/api/run", jsonType, `{"script":["PING"]}`, 400, `"script" must be a string`},
		{"POST", "/api/run", jsonType, `{"script":"","trace":"yes"}`, 400, `"trace" must be a bool`},
		{"POST", "/api/run", formType, strings.Repeat("#", maxRequest+1), 413, "256 KiB"},
	} {
		t.Run(c.cause, func(t *testing.T) {
			wantRefusal(t, send(t, c.method, c.target, c.contentType, c.body), c.status, c.cause)
		})
	}
}

func TestAWrongMethodIsToldTheRightOne(t *testing.T) {
	if allow := send(t, http.MethodPut, "/api/run", "", "").Header().Get("Allow"); allow != "POST, OPTIONS" {
		t.Errorf("Allow is %q", allow)
	}
}

func TestPreflight(t *testing.T) {
	response := send(t, http.MethodOptions, "/api/run", "", "")
	header := response.Header()
	if response.Code != http.StatusNoContent || !strings.Contains(header.Get("Access-Control-Allow-Methods"), "POST") ||
		!strings.Contains(header.Get("Access-Control-Allow-Headers"), "Content-Type") {
		t.Errorf("status %d, headers %v", response.Code, header)
	}
}

// endless is a body of unknown length that never ends.
type endless struct{ read int }

func (e *endless) Read(p []byte) (int, error) {
	e.read += len(p)
	return len(p), nil
}

func TestAnEndlessBodyIsRefused(t *testing.T) {
	body, response := &endless{}, httptest.NewRecorder()
	Handler().ServeHTTP(response, httptest.NewRequest(http.MethodPost, "/api/run", body))
	wantRefusal(t, response, http.StatusRequestEntityTooLarge, "256 KiB")
	if body.read > maxRequest+1+maxDropped {
		t.Errorf("read %d bytes", body.read)
	}
}

func TestAClaimOfGigabytesIsRefusedUnread(t *testing.T) {
	body, response := &endless{}, httptest.NewRecorder()
	request := httptest.NewRequest(http.MethodPost, "/api/run", body)
	request.ContentLength = 4 << 30
	Handler().ServeHTTP(response, request)
	wantRefusal(t, response, http.StatusRequestEntityTooLarge, "256 KiB")
	if body.read > 0 {
		t.Errorf("read %d bytes", body.read)
	}
}

func TestAPanicBecomesAJSONError(t *testing.T) {
	defer log.SetOutput(log.Writer())
	log.SetOutput(io.Discard)
	broken := router{{http.MethodGet, "/api/broken", func(*http.Request) (answer, error) { panic("oops") }}}
	response := httptest.NewRecorder()
	broken.ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/api/broken", nil))
	wantRefusal(t, response, http.StatusInternalServerError, "a bug in Mayfly")
}
