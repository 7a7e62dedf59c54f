// Package link writes the playground's share links.
//
// A version 1 link is BASE#v1. followed by the unpadded base64url form of raw-deflated JSON.
// The state travels in the fragment, so it never reaches a server.
package link

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"encoding/json"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/report"
)

// DefaultBase is where `mayfly play` serves the playground unless told otherwise.
const DefaultBase = "http://127.0.0.1:7379/"

// Scene is what a link opens.
type Scene struct {
	// Lesson is empty when the playground should detect it from the script.
	Lesson string `json:"lesson,omitempty"`
	Script string `json:"script"`
	// Step is the command to select, counted from 1. With 0, a comparison opens on its first difference.
	Step int `json:"step,omitempty"`
	// Mistake is the id of a mistake to show beside the correct run.
	Mistake string `json:"mistake,omitempty"`
	// Output is what a program printed for Script. It is a pointer because printing nothing is an output too.
	Output *string `json:"output,omitempty"`
	// Held is what that program's store was seen to hold.
	Held []report.Held `json:"held,omitempty"`
	// Readings holds the choice to make at each open point, as in a report.
	Readings map[string]string `json:"readings,omitempty"`
	// Code spells a cache's calls in its own language, by their commands. It also spells some results, by
	// a command's name and the bytes of its reply. So it stays true when the script is edited.
	Code map[string]string `json:"code,omitempty"`
	// Trace names what the server of `mayfly grade --open` holds for this scene: the program's source, lines and variables.
	Trace string `json:"trace,omitempty"`
}

// Encode returns the link that opens s in the playground served at base.
func Encode(base string, s Scene) string {
	var packed bytes.Buffer
	// None of these can fail: the level is valid, a scene holds plain data and the sink is memory.
	deflater, _ := flate.NewWriter(&packed, flate.BestCompression)
	_ = json.NewEncoder(deflater).Encode(s)
	_ = deflater.Close()
	base, _, _ = strings.Cut(base, "#")
	return base + "#v1." + base64.RawURLEncoding.EncodeToString(packed.Bytes())
}
