package playground

import "github.com/mayfly-kv/mayfly/internal/grader/report"

// These are what the page asks and is answered. web/src/messages/playground.ts is generated from them.
// Times and users' words are sent already spelled.

// Source is a script and how to run it.
type Source struct {
	Script string `json:"script"`
	// Lesson is found from the script if it names none.
	Lesson   string            `json:"lesson,omitempty"`
	Readings map[string]string `json:"readings,omitempty"`
	// Mistake and Output are what to compare the run with: a mistake's id, and a program's own replies.
	Mistake string  `json:"mistake,omitempty"`
	Output  *string `json:"output,omitempty"`
	// Held is what the program's store was seen to hold.
	Held []report.Held `json:"held,omitempty"`
	// Code is as in a link's scene.
	Code map[string]string `json:"code,omitempty"`
	// Setup, if set, lets only that many commands run, and never the last, so that the user can predict its reply.
	Setup *int `json:"setup,omitempty"`
}

// Request says what is in view.
type Request struct {
	// Line, if above 0, selects the step at that line. Otherwise Step does; if it is below 0, the
	// first difference of a comparison is selected, or else the last step.
	Line    int       `json:"line"`
	Step    int       `json:"step"`
	Lines   Range     `json:"lines"`
	Correct RunWindow `json:"correct"`
	Wrong   RunWindow `json:"wrong"`
	Seen    RunWindow `json:"seen"`
}

// RunWindow is the part of one run that is in view.
type RunWindow struct {
	Steps Range `json:"steps"`
	Lanes Range `json:"lanes"`
	Keys  Range `json:"keys"`
}

// Range runs from From up to, but not including, To.
type Range struct {
	From int `json:"from"`
	To   int `json:"to"`
}

// View answers a Request.
type View struct {
	Lesson  string `json:"lesson"`
	Problem string `json:"problem"`
	Steps   int    `json:"steps"`
	// Step is the selected one. At 0, before the first command, there is no Current.
	Step    int     `json:"step"`
	Current *Step   `json:"current,omitempty"`
	Clock   string  `json:"clock"`
	Lines   []Step  `json:"lines"`
	Points  []Point `json:"points"`
	Correct Run     `json:"correct"`
	// Wrong is a named mistake, acted out.
	Wrong      *Run        `json:"wrong,omitempty"`
	Seen       *Seen       `json:"seen,omitempty"`
	Comparison *Comparison `json:"comparison,omitempty"`
	Withheld   *Withheld   `json:"withheld,omitempty"`
}

// Step is a command with its reply, and in a comparison the other reply.
type Step struct {
	Step int `json:"step"`
	Line int `json:"line"`
	// Command is empty in a View's Lines, which stand beside their commands.
	Command string `json:"command"`
	// Code is the command as a cache's call, if the source spells it. Silent is set if that gives no result.
	Code    string `json:"code,omitempty"`
	Silent  bool   `json:"silent,omitempty"`
	Reply   Reply  `json:"reply"`
	Failed  bool   `json:"failed"`
	Other   *Reply `json:"other,omitempty"`
	Differs bool   `json:"differs"`
}

// Reply is one reply in its two forms. Value has a line for each item.
type Reply struct {
	Value string `json:"value"`
	Wire  string `json:"wire"`
}

// Point is a question that the lesson leaves open.
type Point struct {
	ID       string   `json:"id"`
	Question string   `json:"question"`
	Options  []Option `json:"options"`
	Chosen   string   `json:"chosen"`
	// Met says that the selected step depends on it.
	Met bool `json:"met"`
}

// Option is one reading of a Point.
type Option struct {
	ID   string `json:"id"`
	Text string `json:"text"`
}

// Comparison says what the correct run is compared with, and where the two first part.
type Comparison struct {
	FromProgram bool   `json:"fromProgram"`
	Mistake     string `json:"mistake,omitempty"`
	First       *Step  `json:"first,omitempty"`
}

// Withheld is the command whose reply is to be predicted.
type Withheld struct {
	Line    int    `json:"line"`
	Command string `json:"command"`
}

// Outcome is how a script ends, with the verdict on a guess at its last reply.
type Outcome struct {
	// Last is absent if the script has no command, or did not run to its end.
	Last     *Step   `json:"last,omitempty"`
	Sentence string  `json:"sentence"`
	Verdict  Verdict `json:"verdict"`
}

// Verdict says how a guess stands to a reply.
type Verdict string

const (
	rightGuess Verdict = "right"
	// allowedGuess is not the engine's reply, but one that the grader accepts.
	allowedGuess Verdict = "allowed"
	wrongGuess   Verdict = "wrong"
)

// Run is one way through the script, at the selected step.
type Run struct {
	Sentence string `json:"sentence"`
	// Lane is that of the step's first event, or else of the key that it names, or -1.
	Lane     int      `json:"lane"`
	Timeline Timeline `json:"timeline"`
	Keyspace Keyspace `json:"keyspace"`
}

// Seen is what reads showed of a program's store. Unlike a Run, it knows nothing of the steps between them.
type Seen struct {
	// Sentence and Lane are as in a Run.
	Sentence string   `json:"sentence"`
	Lane     int      `json:"lane"`
	Timeline Timeline `json:"timeline"`
	// Observed says that the store was read after the selected step. Keys holds the first of the Count found then.
	Observed bool             `json:"observed"`
	Count    int              `json:"count"`
	Keys     []report.HeldKey `json:"keys"`
}

// Timeline counts all its steps and keys, and holds those in view.
type Timeline struct {
	Steps   int      `json:"steps"`
	Keys    int      `json:"keys"`
	Columns []Column `json:"columns"`
	Lanes   []Lane   `json:"lanes"`
}

// Column heads one step.
type Column struct {
	Step    int    `json:"step"`
	Command string `json:"command"`
	Clock   string `json:"clock"`
	Moved   bool   `json:"moved"`
	// Unobserved marks, in what was Seen, a step after which the store was not read.
	Unobserved bool `json:"unobserved"`
}

// Lane is the life of one key. Positions along it count steps: the command of step n acts at n,
// and the time that it lets pass lies between n-1 and n.
type Lane struct {
	Index int    `json:"index"`
	Name  string `json:"name"`
	Spans []Span `json:"spans"`
	Marks []Mark `json:"marks"`
}

// Span is a stretch in which a key is stored.
type Span struct {
	From  float64  `json:"from"`
	To    float64  `json:"to"`
	State KeyState `json:"state"`
}

// KeyState tells a live key from one that is dead but still stored.
type KeyState string

const (
	live KeyState = "live"
	dead KeyState = "dead"
)

// Mark is an event of the engine, or of the kind "deadline" where the clock crossed one.
// In what was Seen, its kind is "found" or "not-found".
type Mark struct {
	X     float64 `json:"x"`
	Kind  string  `json:"kind"`
	Cause string  `json:"cause"`
	Label string  `json:"label"`
}

// Keyspace counts the stored keys, and holds the rows in view.
type Keyspace struct {
	Count int `json:"count"`
	Dead  int `json:"dead"`
	Limit int `json:"limit"`
	// Ranked says that the rows are in the order of eviction.
	Ranked       bool   `json:"ranked"`
	Rows         []Key  `json:"rows"`
	Policy       string `json:"policy"`
	CountsUses   bool   `json:"countsUses"`
	ActiveExpire bool   `json:"activeExpire"`
	Bytes        int    `json:"bytes"`
	MaxBytes     int    `json:"maxBytes"`
}

// Key is a row of a Keyspace.
type Key struct {
	Index int    `json:"index"`
	Name  string `json:"name"`
	Type  string `json:"type"`
	Value string `json:"value"`
	// Left is empty for a key with no deadline.
	Left      string `json:"left"`
	Access    string `json:"access"`
	Frequency int    `json:"frequency"`
	Dead      bool   `json:"dead"`
	Protected bool   `json:"protected"`
	Next      bool   `json:"next"`
	Touched   bool   `json:"touched"`
}
