// Worker serves Mayfly's API on Cloudflare. `make worker` builds it.
package main

import (
	"github.com/syumai/workers"

	"github.com/mayfly-kv/mayfly/internal/api"
)

func main() {
	workers.Serve(api.Handler())
}
