package link

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"io"
	"strings"
	"testing"
)

func TestEncode(t *testing.T) {
	nothing := ""
	for want, state := range map[string]State{
		`{"script":"GET é\n"}`: {Script: "GET é\n"},
		`{"lesson":"ttl","script":"NOW 1","step":1,"mistake":"silent-now","output":""}`: {
			Lesson: "ttl", Script: "NOW 1", Step: 1, Mistake: "silent-now", Output: &nothing,
		},
	} {
		url := Encode("https://example.org/play/#learn", state)
		payload, ok := strings.CutPrefix(url, "https://example.org/play/#v1.")
		if !ok {
			t.Fatalf("link %q does not start with the base and the version", url)
		}
		packed, err := base64.RawURLEncoding.DecodeString(payload)
		if err != nil {
			t.Fatal(err)
		}
		got, err := io.ReadAll(flate.NewReader(bytes.NewReader(packed)))
		if err != nil || string(got) != want+"\n" {
			t.Errorf("link holds %q (error %v), want %q", got, err, want)
		}
	}
}
