// Constants lets a built Worker answer the API's constant routes without starting Go, which alone
// takes most of the CPU time that Cloudflare's free plan allows a request. `make worker` runs it.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/app/api"
)

// front takes the place of the default export that workers-assets-gen wrote, and calls it for every other request.
const front = `
const constants = new Map(Object.entries(%s));

export default {
  fetch(request, env, context) {
    const constant = constants.get(new URL(request.url).pathname);
    if (!constant || !["GET", "HEAD"].includes(request.method)) return goWorker.fetch(request, env, context);
    return new Response(constant.body, { headers: constant.headers });
  },
};
`

type constant struct {
	Headers map[string]string `json:"headers"`
	Body    string            `json:"body"`
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: constants WORKER.mjs")
	}
	if err := addFront(os.Args[1]); err != nil {
		log.Fatal("constants: ", err)
	}
}

func addFront(path string) error {
	module, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	before, after, found := strings.Cut(string(module), "export default ")
	if !found {
		return fmt.Errorf("%s has no default export", path)
	}
	constants := map[string]constant{}
	for _, route := range api.ConstantPaths() {
		if constants[route], err = record(route); err != nil {
			return err
		}
	}
	table, err := json.Marshal(constants)
	if err != nil {
		return err
	}
	return os.WriteFile(path, fmt.Appendf(nil, "%sconst goWorker = %s"+front, before, after, table), 0o644)
}

func record(route string) (constant, error) {
	response := httptest.NewRecorder()
	api.Handler().ServeHTTP(response, httptest.NewRequest(http.MethodGet, route, nil))
	if response.Code != http.StatusOK {
		return constant{}, fmt.Errorf("%s answered %s", route, response.Body)
	}
	recorded := constant{Headers: map[string]string{}, Body: response.Body.String()}
	for name := range response.Header() {
		recorded.Headers[name] = response.Header().Get(name)
	}
	return recorded, nil
}
