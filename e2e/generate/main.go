// Generate prints seeded scripts with the native engine's replies, as one JSON array,
// for tests of other hosts to compare with.
package main

import (
	"encoding/json"
	"flag"
	"log"
	"os"

	"github.com/mayfly-kv/mayfly/e2e/internal/scriptgen"
)

func main() {
	n := flag.Int("n", 1000, "the number of scripts")
	seed := flag.Uint64("seed", 1, "the same seed gives the same scripts")
	flag.Parse()
	if err := json.NewEncoder(os.Stdout).Encode(scriptgen.Generate(*seed, *n)); err != nil {
		log.Fatal(err)
	}
}
