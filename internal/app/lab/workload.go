package lab

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/mayfly-kv/mayfly/internal/app/lab/own"
)

// Own is the workload that comes from Spec.Text.
const Own = "own"

// Workload describes one pattern of requests.
type Workload struct {
	Name    string `json:"name"`
	Label   string `json:"label"`
	Summary string `json:"summary"`
	// Finding is what the eviction experiment shows on it.
	Finding string `json:"finding"`

	// start returns the function that gives each request's key, as a number below keys.
	start func(spec Spec, keys int, random *rand.Rand) func(request int) int
}

// Workloads returns every workload.
func Workloads() []Workload {
	return []Workload{
		{"zipf", "Zipf", "A few keys get most of the requests, as on the web.", "LFU leads, and a few samples come so close to exact LRU that their lines overlap.", zipf},
		{"uniform", "Uniform", "Every key is as likely as any other.", "The past predicts nothing, so no real policy beats another.", uniform},
		{"loop", "Loop", "The same keys in the same order, over and over.", "Exact LRU always evicts the key that is needed soonest.", loop},
		{"scan", "Scan through a hot set", "A fifth of the keys are hot, and now and then a scan reads all the others once.", "Each scan flushes LRU.", scan},
		{"shift", "Shifting hot set", "Nine requests in ten go to a tenth of the keys, and that tenth moves nine times.", "LFU clings to what used to be hot.", shift},
		{Own, "Your own trace", "A list of keys, a CSV or TSV table, a script, or the output of Redis’s MONITOR.", "", nil},
	}
}

// WorkloadNames returns the names of the Workloads.
func WorkloadNames() []string {
	var names []string
	for _, workload := range Workloads() {
		names = append(names, workload.Name)
	}
	return names
}

// Trace returns the key of each request that a Spec makes, in order.
func Trace(spec Spec) ([]string, error) {
	spec, err := spec.complete()
	if err != nil {
		return nil, err
	}
	requests, err := spec.requests()
	return requests.Keys, err
}

// requests reads or generates the workload of a complete Spec.
func (s Spec) requests() (own.Workload, error) {
	if s.Workload == Own {
		return own.Read(s.Text, s.choices())
	}
	return own.Workload{Keys: generate(s)}, nil
}

func generate(spec Spec) []string {
	names := make([]string, spec.whole("keys"))
	for i := range names {
		names[i] = "key:" + strconv.Itoa(i)
	}
	workload := Workloads()[slices.Index(WorkloadNames(), spec.Workload)]
	// The second half of the seed keeps this stream apart from the engine's.
	keyOf := workload.start(spec, len(names), rand.New(rand.NewPCG(spec.seed(), 1)))
	trace := make([]string, spec.whole("requests"))
	for i := range trace {
		trace[i] = names[keyOf(i)]
	}
	return trace
}

// zipf is not rand.Zipf, which takes only exponents above 1.
func zipf(spec Spec, keys int, random *rand.Rand) func(int) int {
	sums, total := make([]float64, keys), 0.0
	for i := range sums {
		total += math.Pow(float64(i+1), -spec.Numbers["skew"])
		sums[i] = total
	}
	return func(int) int {
		key, _ := slices.BinarySearch(sums, random.Float64()*total)
		return key
	}
}

func uniform(_ Spec, keys int, random *rand.Rand) func(int) int {
	return func(int) int { return random.IntN(keys) }
}

func loop(_ Spec, keys int, _ *rand.Rand) func(int) int {
	return func(request int) int { return request % keys }
}

// scan makes three requests for each hot key, at random, and then one for each cold key, in order.
func scan(_ Spec, keys int, random *rand.Rand) func(int) int {
	hot := keys / 5
	return func(request int) int {
		if place := request % (keys + 2*hot); place >= 3*hot {
			return place - 2*hot
		}
		return random.IntN(hot)
	}
}

func shift(spec Spec, keys int, random *rand.Rand) func(int) int {
	hot, requests := keys/10, spec.whole("requests")
	return func(request int) int {
		if random.IntN(10) == 0 {
			return random.IntN(keys)
		}
		return request*10/requests*hot + random.IntN(hot)
	}
}
