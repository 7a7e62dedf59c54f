package grade

import (
	"strconv"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
	"github.com/mayfly-kv/mayfly/internal/lesson/lru"
)

// BenchmarkOwnWork shows what grading costs when the program costs next to nothing.
func BenchmarkOwnWork(b *testing.B) {
	for _, l := range lessons.All {
		for name, model := range map[string]catalog.Model{"correct": {}, "wrong": catalog.Mistakes(l)[0].Model()} {
			b.Run(l.String()+"/"+name, func(b *testing.B) {
				program := acting(l, model)
				for b.Loop() {
					if _, err := Grade(b.Context(), program, Options{Lesson: l, Seed: DefaultSeed}); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(float64(program.runs.Load())/float64(b.N), "runs/op")
			})
		}
	}
}

// BenchmarkTranscript shows how the work of /api/check grows with a script that is full of ties.
func BenchmarkTranscript(b *testing.B) {
	for _, length := range []int{200, 2000} {
		script := dialect.Words("MAXKEYS 10")
		for i := range length - 1 {
			key := strconv.Itoa(i * 7 % 31)
			script = append(script, [][]string{{"SET", key, "v"}, {"SET", key, "w"}, {"GET", key}, {"DBSIZE"}}[i%4])
		}
		right := outputOf(catalog.Model{}, lru.Lesson, script)
		wrong := outputOf(catalog.Model{}, lru.Lesson, script[:length-1]) + ":99\r\n"
		for name, output := range map[string]string{"right": right, "wrong": wrong} {
			b.Run(name+"/"+strconv.Itoa(length), func(b *testing.B) {
				for b.Loop() {
					// A right output whose ties cannot all be followed is refused, and that is timed too.
					if graded, err := Transcript(lru.Lesson, text(script), output); err == nil && (len(graded.Findings) == 0) != (name == "right") {
						b.Fatal(describe(graded))
					}
				}
			})
		}
	}
}
