package play

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/script"
)

const maxClauses = 4

// NothingChanged is the sentence of a step that has nothing to tell.
const NothingChanged = "No key changed."

// Sentence says in plain words what a step did and why. It needs the step's events, and must be asked for
// before the next step is played. Users' words in it are quoted, so it holds no control characters.
// It also describes machines that act out a mistake, so it states no rule that the events do not show.
func (s *Step) Sentence() string {
	if s.Problem != "" {
		return "Line " + strconv.Itoa(s.Line) + " could not be read, so nothing changed."
	}
	clauses, more := s.eventClauses()
	for _, name := range s.missingKeys() {
		if len(clauses) < maxClauses {
			clauses = append(clauses, s.past.whyMissing(name))
		} else {
			more++
		}
	}
	if more > 0 {
		clauses = append(clauses, "and "+strconv.Itoa(more)+" more")
	}
	if made := s.newCacheClause(); made != "" {
		clauses = append(clauses, made)
	}
	if condition := s.conditionClause(); condition != "" {
		clauses = append(clauses, condition)
	}
	if room := s.roomClause(); room != "" {
		clauses = append(clauses, room)
	}
	if len(clauses) == 0 {
		return s.quietSentence() + "."
	}
	sentence := strings.Join(clauses, "; ") + "."
	// Most clauses start with a key's name, which keeps its case. No name starts so, since one with a space is quoted.
	for _, start := range []string{"no key named ", "the policy cannot ", "the cache starts "} {
		if strings.HasPrefix(sentence, start) {
			return strings.ToUpper(sentence[:1]) + sentence[1:]
		}
	}
	return sentence
}

// RemovalSentence says why a key was removed between commands, where no step can.
func RemovalSentence(event engine.Event) string {
	return KeyName(event.Key) + " " + removalClause(event, false) + "."
}

// eventClauses describes the first events, and counts the others.
func (s *Step) eventClauses() (clauses []string, more int) {
	events := s.Events
	for len(events) > 0 && len(clauses) < maxClauses {
		event := events[0]
		events = events[1:]
		if event.Kind == engine.Untouched && s.refused() {
			continue
		}
		changesNext := len(events) > 0 && events[0].Key == event.Key && changes(events[0])
		clause := s.describe(event, changesNext)
		if changesNext && events[0].Kind != engine.Removed && event.Kind != engine.Removed {
			clause += ", and " + deadlineClause(events[0])
			events = events[1:]
		}
		clauses = append(clauses, clause)
	}
	return clauses, len(events)
}

// changes reports whether an event makes what was said of a key's deadline out of date.
func changes(event engine.Event) bool {
	return event.Kind == engine.DeadlineSet || event.Kind == engine.DeadlineCleared || event.Kind == engine.Removed
}

func (s *Step) describe(event engine.Event, changesNext bool) string {
	key, at := KeyName(event.Key), Seconds(event.At)
	switch event.Kind {
	case engine.Created:
		return key + " was created at " + at
	case engine.Read:
		if changesNext {
			return key + " was read at " + at + counter(event)
		}
		return key + " was read at " + at + counter(event) + s.whyReadable(event)
	case engine.Written:
		return key + " was written at " + at + counter(event)
	case engine.Untouched:
		return s.describeUntouched(event, changesNext)
	case engine.SeenDead:
		return key + " " + death(event.Deadline, event.At) + ", but " + event.Command + " leaves it stored"
	case engine.Removed:
		return key + " " + removalClause(event, s.inCache())
	default:
		return key + " changed: " + deadlineClause(event)
	}
}

// whyReadable says why neither a deadline nor an eviction has taken a key that was read.
func (s *Step) whyReadable(event engine.Event) string {
	var standing string
	switch deadline := Seconds(event.Deadline); {
	case !event.Expires:
		standing = ": it has no deadline"
	case event.At < event.Deadline:
		standing = ", before its deadline at " + deadline
	case event.At == event.Deadline:
		standing = ", at the very instant of its deadline"
	default:
		standing = ", in spite of its deadline at " + deadline
	}
	if s.store == nil || s.changedKey(event.Key) {
		return standing
	}
	return standing + s.past.deadlineChange(event.Key) + s.past.survival(event.Key, s.limited() && !s.has(engine.Evicted))
}

// limited reports whether the store has a limit. Without one, the order of eviction is of no account.
func (s *Step) limited() bool {
	return s.store != nil && (s.store.Limit() > 0 || s.store.Mechanisms().MaxBytes > 0)
}

func (s *Step) describeUntouched(event engine.Event, changesNext bool) string {
	key := KeyName(event.Key)
	var clause string
	switch {
	case s.Reply.Kind == engine.Error && (!s.limited() || s.inCache()):
		return event.Command + " failed on " + key
	case s.Reply.Kind == engine.Error:
		return event.Command + " failed, so " + key + " still counts as last used at " + Seconds(event.Access)
	case changesNext && s.inCache():
		return key + " keeps its place in the order"
	case changesNext:
		return key + " still counts as last used at " + Seconds(event.Access)
	case !event.Expires:
		clause = key + " is live, with no deadline"
	case event.At <= event.Deadline:
		clause = key + " is live until its deadline at " + Seconds(event.Deadline)
	default:
		clause = key + " is taken for live, in spite of its deadline at " + Seconds(event.Deadline)
	}
	if !s.changedKey(event.Key) {
		clause += s.past.deadlineChange(event.Key)
	}
	if s.limited() {
		clause += ", and this " + event.Command + " is no access"
	}
	return clause
}

// changedKey reports whether this step has overtaken what the past knows of a key.
func (s *Step) changedKey(name string) bool {
	return slices.ContainsFunc(s.Events, func(event engine.Event) bool { return event.Key == name && changes(event) })
}

func (s *Step) has(cause engine.Cause) bool {
	return slices.ContainsFunc(s.Events, func(event engine.Event) bool { return event.Cause == cause })
}

func counter(event engine.Event) string {
	if !event.Counted {
		return ""
	}
	return " (LFU counter " + strconv.Itoa(event.Frequency) + ")"
}

func deadlineClause(event engine.Event) string {
	switch {
	case event.Kind == engine.DeadlineCleared:
		return "its old deadline was cleared"
	case event.Deadline <= event.At:
		return "its deadline at " + Seconds(event.Deadline) + " has come already"
	}
	return "it will die at " + Seconds(event.Deadline)
}

// death describes a key that was found dead at some time.
func death(deadline, found int64) string {
	if found < deadline {
		return "was taken for dead before its deadline at " + Seconds(deadline)
	}
	return "died at " + Seconds(deadline)
}

func removalClause(event engine.Event, inCache bool) string {
	died := death(event.Deadline, event.At)
	switch event.Cause {
	case engine.FoundDead:
		return died + ", and " + event.Command + " found it dead and removed it"
	case engine.Swept:
		return died + ", and the sweep removed it"
	case engine.Sampled:
		return died + ", and the expiry cycle at " + Seconds(event.At) + " sampled and removed it"
	case engine.DeadFirst:
		return died + ", so it went first when room was needed"
	case engine.Evicted:
		if event.Policy != "" {
			return "was evicted by " + event.Policy + ": it was " + event.Reason + counter(event)
		}
		return "was evicted: " + evictionReason(event, inCache)
	case engine.Overwritten:
		return "was replaced"
	case engine.Emptied:
		return "lost its last item, so it was removed"
	case engine.Renamed:
		return "gave up its name"
	}
	if strings.Contains(event.Command, "DEL") || event.Command == "FLUSHALL" || event.Command == "NEW" {
		return "was deleted"
	}
	return "was deleted, since its new deadline has come already"
}

// missingKeys returns the keys that the command looked for in vain.
func (s *Step) missingKeys() (missing []string) {
	if len(s.Args) < 2 || s.Reply.Kind == engine.Error && s.Reply.Text != "ERR no such key" {
		return nil
	}
	var named []string
	switch command, _ := engine.FindCommand(s.Args[0]); {
	case command.Usage == "key [key ...]":
		named = s.Args[1:]
	case command.Name == "OBJECT":
		named = s.Args[2:]
	case command.Name == "SET" && s.Reply.Kind == engine.Status:
		// It did not need the key to be there.
	case strings.HasPrefix(command.Usage, "key"):
		named = s.Args[1:2]
	}
	told := map[string]bool{}
	for _, event := range s.Events {
		told[event.Key] = true
	}
	for _, name := range named {
		if !told[name] && !s.isStored(name) {
			missing = append(missing, name)
		}
		told[name] = true
	}
	return missing
}

func (s *Step) isStored(name string) bool {
	if s.store == nil {
		return false
	}
	_, stored := s.store.Key(name)
	return stored
}

func (s *Step) mechanisms() engine.Mechanisms {
	if s.store == nil {
		return engine.Mechanisms{}
	}
	return s.store.Mechanisms()
}

// quietSentence describes a step in which nothing happened to any key.
func (s *Step) quietSentence() string {
	command, known := engine.FindCommand(s.Args[0])
	movesClock := command.Name == "NOW" || command.Name == "WAIT"
	switch {
	case !known:
		return "Line " + strconv.Itoa(s.Line) + " has no known command, so nothing changed"
	case s.Reply.Kind == engine.Error:
		return "Line " + strconv.Itoa(s.Line) + " failed, so nothing changed. Usage: " + strings.TrimSpace(command.Name+" "+command.Usage)
	case movesClock && s.mechanisms().ActiveExpire:
		return "The clock now reads " + Seconds(s.Now) + "; no expiry cycle on the way found a dead key"
	case movesClock:
		return "The clock now reads " + Seconds(s.Now) + "; moving it visits no key"
	case command.Name == "MAXKEYS" && s.Args[1] == "0":
		return "There is no limit on the number of keys now"
	case command.Name == "MAXKEYS":
		return "The limit is now " + s.Args[1] + "; it is checked when a key is created"
	case command.Name == "SIZE":
		return "Counting the keys changes none of them, and is no access"
	case command.Name == "CONFIG" && s.Reply.Kind == engine.Status:
		return script.Excerpt(s.Args[2]) + " is now " + script.Excerpt(s.Args[3]) + "; a setting removes no key by itself"
	case command.Name == "EXPIRE-COUNT" && s.Reply.Int == 0:
		return "The sweep found no dead key to remove"
	case command.Name == "SET" && s.Reply.Kind == engine.Status && !s.isStored(s.Args[1]):
		return "The deadline has passed already, so " + KeyName(s.Args[1]) + " was not stored"
	}
	return strings.TrimSuffix(NothingChanged, ".")
}
