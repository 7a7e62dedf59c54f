package api

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"

	"github.com/mayfly-kv/mayfly/internal/textfile"
)

const maxRequest = 256 << 10

var errRequestTooLarge = &refusal{http.StatusRequestEntityTooLarge,
	"the request is over the limit of 256 KiB; `mayfly run` takes scripts of any size"}

// readBody returns the request's body as text, whichever way an editor saved it.
func readBody(r *http.Request) (string, error) {
	if r.ContentLength > maxRequest {
		return "", errRequestTooLarge
	}
	body, err := io.ReadAll(io.LimitReader(r.Body, maxRequest+1))
	if err != nil {
		return "", badRequest("the request's body could not be read: " + err.Error())
	}
	if len(body) > maxRequest {
		return "", errRequestTooLarge
	}
	return textfile.String(body), nil
}

func decodeJSON(body string, into any) error {
	err := json.Unmarshal([]byte(body), into)
	if err == nil {
		return nil
	}
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !ok:
		return badRequest("the body is not valid JSON: " + err.Error())
	case mismatch.Field == "":
		return badRequest("the body must be a JSON object, and is a JSON " + mismatch.Value)
	default:
		return badRequest(`"` + mismatch.Field + `" must be a ` + mismatch.Type.String() + ", and is a JSON " + mismatch.Value)
	}
}

func missingField(name string) error { return badRequest(`the JSON body has no "` + name + `"`) }
