package jsontext

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/app/playground"
)

func FuzzOf(f *testing.F) {
	f.Add("")
	f.Add("a \"b\"\\\r\n\x00é\xff,")
	f.Fuzz(func(t *testing.T, text string) {
		written := Of(struct {
			Texts   []string  `json:"texts"`
			Numbers []float64 `json:"numbers"`
			None    []int     `json:"none"`
			Present *int      `json:"present,omitempty"`
			Absent  *int      `json:"absent,omitempty"`
			Hidden  bool      `json:"-"`
			Plain   bool
		}{Texts: []string{text}, Numbers: []float64{-3, 1.65}, Present: new(0)})

		// Bytes that are not UTF-8 are read as U+FFFD.
		want := map[string]any{
			"texts": []any{string([]rune(text))}, "numbers": []any{-3.0, 1.65}, "none": []any{}, "present": 0.0, "Plain": false,
		}
		var got any
		if err := json.Unmarshal([]byte(written), &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s reads as %v (error %v), want %v", written, got, err, want)
		}
	})
}

// fill leaves no field of v zero.
func fill(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem())
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(v.Index(0))
	case reflect.Struct:
		for _, f := range Fields(v.Type()) {
			fill(v.FieldByIndex(f.Index))
		}
	case reflect.String:
		v.SetString("x")
	case reflect.Bool:
		v.SetBool(true)
	default:
		v.Set(reflect.ValueOf(1).Convert(v.Type()))
	}
}

func TestEveryFieldOfThePlaygroundsAnswersIsWritten(t *testing.T) {
	for _, message := range []any{new(playground.View), new(playground.Outcome), new(playground.Reference)} {
		fill(reflect.ValueOf(message).Elem())
		want, err := json.Marshal(message)
		if got := Of(message); err != nil || got != string(want) {
			t.Errorf("got %s, want %s (error %v)", got, want, err)
		}
	}
}
